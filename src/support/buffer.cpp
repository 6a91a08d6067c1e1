#include "support/buffer.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <new>

namespace bitsal {
namespace {

constexpr std::align_val_t cache_line{64};
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t huge_page = SIZE_MAX;  // The sanitizer guards only what `new` returns.
#else
constexpr std::size_t huge_page = 2 << 20;
#endif

}  // namespace

void* allocate_zeroed(std::size_t bytes) {
    if (bytes < huge_page) {
        return std::memset(operator new(bytes, cache_line), 0, bytes);
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr)
        throw std::bad_alloc();
    }
    // Textures and shadow maps are read all over, and small pages would miss the TLB at each read.
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void release_zeroed(void* memory, std::size_t bytes) {
    if (bytes < huge_page) {
        operator delete(memory, cache_line);
    } else {
        munmap(memory, bytes);
    }
}

}  // namespace bitsal
