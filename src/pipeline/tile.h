// A tile's buffers. They are stored block by block, where a block is as many pixels as a register
// has lanes: 4 x 4, 4 x 2, 2 x 2 or 1 x 1. A squarish block wastes the fewest lanes at the edges
// of triangles.
#pragma once

#include <cstring>

#include "pipeline/lanes.h"
#include "pipeline/view.h"

namespace bitsal::pipeline {

inline constexpr int block_width = lane_count >= 8 ? 4 : lane_count == 4 ? 2 : 1;
inline constexpr int block_height = lane_count / block_width;

inline constexpr std::int32_t no_triangle = -1;
inline constexpr float farthest = 0;

/// A block, by its top left pixel within the tile.
struct Block {
    int x, y;

    /// Where its first lane is in a tile's buffer.
    int offset() const { return y * tile_size + x * block_height; }
    Int pixel_x() const { return (simd::lane_index() & (block_width - 1)) + x; }
    Int pixel_y() const {
        return (simd::lane_index() >> std::countr_zero(unsigned{block_width})) + y;
    }
};

/// Where the pixel (x, y) of a tile is in its buffers.
inline Int pixel_offset(Int x, Int y) {
    const Int within_x = x & (block_width - 1);
    const Int within_y = y & (block_height - 1);
    return (y - within_y) * tile_size + (x - within_x) * block_height + within_y * block_width +
           within_x;
}

struct Tile {
    const View* view = nullptr;
    PixelRect rect;
    /// `tile_pixels` values for each sample in turn. Together they are the visibility buffer.
    float* depth = nullptr;
    std::int32_t* ids = nullptr;
    /// For each block and sample, four registers: linear red, green and blue times alpha, and
    /// alpha, which is how much of the background is hidden. A negative alpha marks `Data`.
    float* color = nullptr;

    float* depth_at(Block block, int sample) const {
        return depth + sample * tile_pixels + block.offset();
    }
    std::int32_t* ids_at(Block block, int sample) const {
        return ids + sample * tile_pixels + block.offset();
    }

    Vec4 load_color(Block block, int sample) const {
        const float* at = color_at(block, sample);
        return {simd::load(at), simd::load(at + lane_count), simd::load(at + 2 * lane_count),
                simd::load(at + 3 * lane_count)};
    }

    void store_color(Block block, int sample, const Vec4& value) const {
        float* at = color_at(block, sample);
        simd::store(value.x, at);
        simd::store(value.y, at + lane_count);
        simd::store(value.z, at + 2 * lane_count);
        simd::store(value.w, at + 3 * lane_count);
    }

    /// Visits the blocks that the scissor needs.
    void for_each_block(auto visit) const {
        const PixelRect& scissor = view->scissor;
        const int left = std::max(scissor.left - rect.left, 0) & -block_width;
        const int top = std::max(scissor.top - rect.top, 0) & -block_height;
        const int right = std::min(scissor.right, rect.right) - rect.left;
        const int bottom = std::min(scissor.bottom, rect.bottom) - rect.top;
        for (int y = top; y <= bottom; y += block_height) {
            for (int x = left; x <= right; x += block_width) {
                visit(Block{x, y});
            }
        }
    }

    /// Starts bringing in the memory that `copy_to_rows` will write, so that it need not wait.
    template <class T>
    void prefetch_rows(T* picture) const {
        for (int y = rect.top; y <= rect.bottom; ++y) {
            for (int x = rect.left; x <= rect.right; x += 64 / sizeof(T)) {
                __builtin_prefetch(picture + static_cast<std::ptrdiff_t>(y) * view->width + x, 1,
                                   2);
            }
        }
    }

    /// Copies one value a pixel from block order to its place in the whole picture's rows.
    template <class T>
    void copy_to_rows(const T* blocks, T* picture) const {
        const int whole = rect.width() & -block_width;
        for (int y = 0; y < rect.height(); ++y) {
            T* to = picture + static_cast<std::ptrdiff_t>(rect.top + y) * view->width + rect.left;
            const T* from =
                blocks + (y & -block_height) * tile_size + y % block_height * block_width;
            for (int x = 0; x < whole; x += block_width) {
                std::memcpy(to + x, from + x * block_height, block_width * sizeof(T));
            }
            for (int x = whole; x < rect.width(); ++x) {
                to[x] = from[whole * block_height + x - whole];
            }
        }
    }

private:
    float* color_at(Block block, int sample) const {
        return color + 4 * (sample * tile_pixels + block.offset());
    }
};

}  // namespace bitsal::pipeline
