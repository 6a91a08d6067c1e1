// A triangle seldom fills a block, and a shader costs as much for one lane as for all. So fragments
// of one draw wait here, packed without gaps, and their results are spread back to their blocks.
#pragma once

#include "pipeline/pieces.h"

namespace bitsal::pipeline {

/// The triangles of some fragments. Neighbors mostly share one, which is then listed once.
struct TriangleRuns {
    const std::int32_t* ids = nullptr;
    const std::int32_t* run_of_fragment = nullptr;  ///< Rises by 0 or 1 from each to the next.
};

/// Where a piece's fragments are in the queue.
struct Packed {
    int first;
    unsigned lanes;

    Float spread(const float* values) const { return simd::load_packed(values + first, lanes); }
};

class FragmentQueue {
public:
    static constexpr int capacity = 1024;

    /// Starts afresh with the first of `pieces`, as far as they fit and have ids from `first_id`
    /// to `end_id`, and returns the rest. A pixel with a covered sample becomes one fragment.
    template <int Samples>
    BITSAL_HOT_LOOP [[gnu::noinline]] std::span<const Piece> fill(const Tile& tile,
                                                                  std::span<const Piece> pieces,
                                                                  std::int32_t first_id,
                                                                  std::int32_t end_id) {
        const Int tile_corner = tile.rect.left | tile.rect.top << place_bits;
        std::size_t count = 0;
        int run = 0;
        std::int32_t last_id = end_id;
        auto piece = pieces.begin();
        for (; piece != pieces.end() && piece->id >= first_id && piece->id < end_id &&
               count <= capacity - lane_count;
             ++piece) {
            const Piece next = *piece;
            run += static_cast<int>(next.id != last_id);
            ids_[run] = last_id = next.id;
            const unsigned lanes = next.lanes<Samples>();
            simd::store_packed(place_of<Samples>(next) + tile_corner, lanes, place_ + count);
            simd::store(Int(run), run_ + count);
            count += std::popcount(lanes);
        }
        pieces_ = {pieces.begin(), piece};
        count_ = static_cast<int>(count);
        // The unused lanes of the last register repeat the last fragment, so that they read
        // nothing that a real one would not.
        std::fill_n(place_ + count, max_lanes, place_[count - 1]);
        std::fill_n(run_ + count, max_lanes, run);
        std::fill_n(ids_ + run + 1, lane_count, last_id);
        return {piece, pieces.end()};
    }

    /// For a shader to read and write.
    FragmentArrays arrays() {
        return {count_, place_, {color_[0], color_[1], color_[2], color_[3]}, distance_};
    }
    TriangleRuns triangles() const { return {ids_, run_}; }
    std::int32_t first_id() const { return pieces_.front().id; }
    /// One value for each fragment: 0 if a cutout discarded it, else 1.
    float* existence() { return existence_; }

    /// Calls `visit(piece, packed)`.
    template <int Samples>
    void for_each_piece(auto visit) const {
        int first = 0;
        for (const Piece& piece : pieces_) {
            const unsigned lanes = piece.lanes<Samples>();
            visit(piece, Packed{first, lanes});
            first += std::popcount(lanes);
        }
    }

    Vec4 color_of(Packed at) const {
        return {at.spread(color_[0]), at.spread(color_[1]), at.spread(color_[2]),
                at.spread(color_[3])};
    }
    Mask exists(Packed at) const { return at.spread(existence_) > 0.0f; }

private:
    static constexpr int padded = capacity + max_lanes;

    /// Within the tile.
    template <int Samples>
    static Int place_of(const Piece& piece) {
        Int first_covered = Samples - 1;
#pragma GCC unroll 4
        for (int sample = Samples - 2; sample >= 0; --sample) {
            first_covered =
                select(simd::mask_from_bits(piece.covered[sample]), sample, first_covered);
        }
        return piece.block.pixel_x() | piece.block.pixel_y() << place_bits |
               first_covered << (2 * place_bits);
    }

    std::span<const Piece> pieces_;
    int count_ = 0;
    std::int32_t ids_[1 + padded];  ///< Runs count from 1.
    alignas(64) std::int32_t place_[padded];
    alignas(64) std::int32_t run_[padded];
    alignas(64) float color_[4][padded];
    alignas(64) float distance_[padded];
    alignas(64) float existence_[padded];
};

}  // namespace bitsal::pipeline
