// Binary data stays in its file until it is needed, and then goes straight to where it is used.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace bitsal::io::gltf {

/// A range of a file, or of memory. Copies are cheap.
class Bytes {
public:
    static Bytes of_file(const std::filesystem::path& path);
    static Bytes of_memory(std::string memory);

    std::size_t size() const { return size_; }
    bool holds(std::size_t offset, std::size_t size) const {
        return offset <= size_ && size <= size_ - offset;
    }
    Bytes slice(std::size_t offset, std::size_t size) const;

private:
    friend class ByteReader;

    struct Storage {
        std::filesystem::path file;  ///< Empty for memory.
        std::filesystem::file_time_type saved;
        std::string memory;
    };

    std::shared_ptr<const Storage> storage_;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

/// Keeps the last file open. It throws `Error` if a file has changed since `Bytes::of_file`.
class ByteReader {
public:
    void copy(const Bytes& bytes, void* destination);
    /// The result is valid until the next call.
    std::string_view view(const Bytes& bytes);

private:
    std::shared_ptr<const Bytes::Storage> open_;
    std::ifstream stream_;
    std::string scratch_;
};

/// Runs `job` for each index below `count`, on all CPUs, with a reader that no other thread uses.
void read_in_parallel(std::size_t count,
                      const std::function<void(std::size_t index, ByteReader& reader)>& job);

}  // namespace bitsal::io::gltf
