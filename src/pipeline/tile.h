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
inline constexpr int tile_blocks = tile_pixels / lane_count;

inline constexpr std::int32_t no_triangle = -1;
inline constexpr float farthest = 0;

/// The x of each lane for each column of blocks, and the y for each row. A load is one instruction.
struct alignas(64) LanePixels {
    std::int32_t x[tile_size * block_height];
    std::int32_t y[tile_size * block_width];
};

inline constexpr LanePixels lane_pixels = [] {
    LanePixels table{};
    for (int at = 0; at < tile_size * block_height; ++at) {
        table.x[at] = at / lane_count * block_width + at % block_width;
    }
    for (int at = 0; at < tile_size * block_width; ++at) {
        table.y[at] = at / block_width;
    }
    return table;
}();

struct Block {
    static constexpr std::size_t row_pixels = tile_size * block_height;

    std::uint16_t offset = 0;  ///< Where its first lane is in a tile's buffer.

    /// From its top left pixel within the tile.
    static auto offset_of(Integer auto x, Integer auto y) {
        return (y << tile_bits) + (x << log2_of(block_height));
    }
    static Block at(int x, int y) { return {static_cast<std::uint16_t>(offset_of(x, y))}; }
    int left() const { return static_cast<int>(offset % row_pixels / block_height); }
    int top() const { return static_cast<int>(offset / row_pixels * block_height); }
    Int pixel_x() const { return simd::load(lane_pixels.x + offset % row_pixels); }
    Int pixel_y() const { return simd::load(lane_pixels.y + offset / row_pixels * lane_count); }
};

struct Tile {
    const View* view = nullptr;
    PixelRect rect;
    std::size_t samples = 1;
    /// For each block, a register for each sample. Together they are the visibility buffer.
    float* depth = nullptr;
    std::int32_t* ids = nullptr;
    /// For each sample and block, four registers: linear red, green and blue times alpha, and
    /// alpha, which is how much of the background is hidden. A negative alpha marks `Data`.
    float* color = nullptr;

    float* depth_at(Block block, int sample) const {
        return depth + block.offset * samples + sample * lane_count;
    }
    std::int32_t* ids_at(Block block, int sample) const {
        return ids + block.offset * samples + sample * lane_count;
    }

    /// Of the first sample of any pixels.
    Float depth_of_pixels(Int x, Int y) const {
        const Int within_x = x & (block_width - 1);
        const Int within_y = y & (block_height - 1);
        const Int block = Block::offset_of(x - within_x, y - within_y) * static_cast<int>(samples);
        return simd::gather(depth, block + within_y * block_width + within_x);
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
                visit(Block::at(x, y));
            }
        }
    }

    /// Copies a block's values to their places in the whole picture's rows.
    template <class T>
    void copy_to_rows(Block block, const T* values, T* picture) const {
        const std::ptrdiff_t stride = view->width;
        T* to = picture + (rect.top + block.top()) * stride + rect.left + block.left();
        const int width = std::min(rect.width() - block.left(), block_width);
        const int height = std::min(rect.height() - block.top(), block_height);
        if (width == block_width && height == block_height) [[likely]] {
#pragma GCC unroll 4
            for (int y = 0; y < block_height; ++y) {
                std::memcpy(to + y * stride, values + y * block_width, block_width * sizeof(T));
            }
            // The rows below come soon, and the CPU cannot guess that.
            constexpr int rows_ahead = 8;
            __builtin_prefetch(
                to + (rows_ahead + block.left() / block_width % block_height) * stride, 1);
        } else {
            for (int y = 0; y < height; ++y) {
                std::copy_n(values + y * block_width, width, to + y * stride);
            }
        }
    }

    /// The same for the first sample of all of `depth` or `ids`.
    template <class T>
    void copy_to_rows(const T* blocks, T* picture) const {
        for_each_block([&](Block block) { copy_to_rows(block, blocks + block.offset * samples, picture); });
    }

private:
    float* color_at(Block block, int sample) const {
        return color + 4 * (sample * tile_pixels + block.offset);
    }
};

}  // namespace bitsal::pipeline
