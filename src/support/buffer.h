#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace bitsal {

/// Zeroed memory, aligned to a cache line. Throws `std::bad_alloc`.
void* allocate_zeroed(std::size_t bytes);
void release_zeroed(void* memory, std::size_t bytes);

/// An array for lane code: it starts as zeros, and can be read and written a register past its end.
template <class T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) { resize(size); }

    /// What it held is lost if it has to grow.
    void resize(std::size_t size) {
        constexpr std::size_t padding = 32;
        const std::size_t bytes = (size + padding) * sizeof(T);
        if (!data_ || bytes > data_.get_deleter().bytes) {
            data_.reset();
            data_ = Pointer(static_cast<T*>(allocate_zeroed(bytes)), Release{bytes});
        }
        size_ = size;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    /// Null until it has been given a size.
    T* data() const { return data_.get(); }
    T& operator[](std::size_t index) const { return data()[index]; }

private:
    struct Release {
        std::size_t bytes;

        void operator()(T* memory) const { release_zeroed(memory, bytes); }
    };
    using Pointer = std::unique_ptr<T, Release>;

    Pointer data_{nullptr, Release{0}};
    std::size_t size_ = 0;
};

}  // namespace bitsal
