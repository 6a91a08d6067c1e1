// Coarse depth, or "hierarchical Z": the farthest depth in each small cell of a tile. Where a
// triangle is farther still, it is hidden, and need not be rasterized.
//
// Depths only ever come nearer, so an old value is safe, and it is enough to look now and then.
#pragma once

#include "pipeline/tile.h"

namespace bitsal::pipeline {

/// A cell is a square of as many blocks as a register has lanes.
inline constexpr int cell_size = lane_count;

class CoarseDepth {
public:
    /// It hides nothing until it is updated.
    CoarseDepth() { std::ranges::fill(cells_, -infinity); }

    float of_whole_tile() const { return of_whole_tile_; }

    /// For a row of cells, the first of which is at (x, y).
    Float of_row(int x, int y) const { return simd::load(cells_ + index(x, y)); }

    template <int Samples>
    BITSAL_HOT_LOOP [[gnu::noinline]] void update(const Tile& tile) {
        // With one lane it would only repeat the depth test, and hide fragments from `explain`.
        if (cell_size == 1) {
            return;
        }
        Float least = infinity;
        for (int top = 0; top < tile_size; top += cell_size) {
            for (int left = 0; left < tile_size; left += cell_size) {
                const Float in_cell = least_in_cell<Samples>(tile, left, top);
                least = min(least, in_cell);
                cells_[index(left, top)] = simd::least_lane(in_cell);
            }
        }
        of_whole_tile_ = simd::least_lane(least);
    }

private:
    static constexpr int cells_across = tile_size / cell_size;

    static std::size_t index(std::size_t x, std::size_t y) {
        return y / cell_size * cells_across + x / cell_size;
    }

    template <int Samples>
    static Float least_in_cell(const Tile& tile, int left, int top) {
        Float least = infinity;
        for (int sample = 0; sample < Samples; ++sample) {
            const float* first = tile.depth_at(Block::at(left, top), sample);
#pragma GCC unroll 16
            for (int block = 0; block < lane_count; ++block) {
                const int x = block % block_height * block_width;
                const int y = block / block_height * block_height;
                least = min(least, simd::load(first + Samples * Block::offset_of(x, y)));
            }
        }
        return least;
    }

    float of_whole_tile_ = -infinity;
    /// With room for reading a register past the last.
    float cells_[cells_across * cells_across + max_lanes];
};

}  // namespace bitsal::pipeline
