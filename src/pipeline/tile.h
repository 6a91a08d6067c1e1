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
        for_each_place([&](int x, int y) { visit(Block::at(x, y)); });
    }

    /// Writes `values_of(block)`, an array with one for each lane, to the whole picture's rows.
    template <class T>
    void write_rows(T* picture, auto values_of) const {
        const std::ptrdiff_t stride = view->width;
        const int width = rect.width();
        const int height = rect.height();
        T* const corner = picture + rect.top * stride + rect.left;
        for_each_place([&](int x, int y) {
            const auto values = values_of(Block::at(x, y));
            T* to = corner + y * stride + x;
            if (x + block_width <= width && y + block_height <= height) [[likely]] {
#pragma GCC unroll 4
                for (int row = 0; row < block_height; ++row) {
                    std::memcpy(to + row * stride, values.of + row * block_width,
                                block_width * sizeof(T));
                }
                // The rows below come soon, and the CPU cannot guess that.
                constexpr int rows_ahead = 8;
                __builtin_prefetch(
                    to + (rows_ahead + ((x >> log2_of(block_width)) & (block_height - 1))) * stride,
                    1);
            } else {
                for (int row = 0; row < std::min(height - y, block_height); ++row) {
                    std::copy_n(values.of + row * block_width, std::min(width - x, block_width),
                                to + row * stride);
                }
            }
        });
    }

private:
    void for_each_place(auto visit) const {
        const PixelRect& scissor = view->scissor;
        const int left = std::max(scissor.left - rect.left, 0) & -block_width;
        const int top = std::max(scissor.top - rect.top, 0) & -block_height;
        const int right = std::min(scissor.right, rect.right) - rect.left;
        const int bottom = std::min(scissor.bottom, rect.bottom) - rect.top;
        for (int y = top; y <= bottom; y += block_height) {
            for (int x = left; x <= right; x += block_width) {
                visit(x, y);
            }
        }
    }

    float* color_at(Block block, int sample) const {
        return color + 4 * (sample * tile_pixels + block.offset);
    }
};

}  // namespace bitsal::pipeline
