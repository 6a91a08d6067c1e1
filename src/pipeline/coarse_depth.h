// Coarse depth, or "hierarchical Z": the farthest depth in each small square of a tile. Where a
// triangle is farther still, it is hidden, and need not be rasterized.
//
// Depths only ever come nearer, so an old value is safe, and it is enough to look now and then.
#pragma once

#include "pipeline/tile.h"

namespace bitsal::pipeline {

/// A square has as many blocks as a register has lanes.
inline constexpr int square_size = lane_count;

class CoarseDepth {
public:
    /// With one lane it would only repeat the depth test, and hide fragments from `explain`.
    static constexpr bool is_used = lane_count > 1;

    /// It hides nothing until it is updated.
    CoarseDepth() { std::ranges::fill(squares_, -infinity); }

    float of_whole_tile() const { return of_whole_tile_; }

    /// For a row of squares, the first of which is at (x, y).
    Float of_row(int x, int y) const { return simd::load(squares_ + index(x, y)); }

    template <int Samples>
    BITSAL_HOT_LOOP [[gnu::noinline]] void update(const Tile& tile) {
        if (!is_used) {
            return;
        }
        Float least = infinity;
        for (int top = 0; top < tile_size; top += square_size) {
            for (int left = 0; left < tile_size; left += square_size) {
                const Float in_square = least_in_square<Samples>(tile, left, top);
                least = min(least, in_square);
                squares_[index(left, top)] = simd::least_lane(in_square);
            }
        }
        of_whole_tile_ = simd::least_lane(least);
    }

private:
    static constexpr int squares_across = tile_size / square_size;

    static std::size_t index(std::size_t x, std::size_t y) {
        return y / square_size * squares_across + x / square_size;
    }

    template <int Samples>
    static Float least_in_square(const Tile& tile, int left, int top) {
        Float least = infinity;
        for (int sample = 0; sample < Samples; ++sample) {
#pragma GCC unroll 16
            for (int block = 0; block < lane_count; ++block) {
                const int x = left + block % block_height * block_width;
                const int y = top + block / block_height * block_height;
                least = min(least, simd::load(tile.depth_at(Block::at(x, y), sample)));
            }
        }
        return least;
    }

    float of_whole_tile_ = -infinity;
    /// With room for reading a register past the last.
    float squares_[squares_across * squares_across + max_lanes];
};

}  // namespace bitsal::pipeline
