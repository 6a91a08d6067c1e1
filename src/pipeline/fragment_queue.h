// A triangle seldom fills a block, and a shader costs as much for one lane as for all. So fragments
// of one draw wait here, packed without gaps, and their results are spread back to their blocks.
#pragma once

#include "pipeline/tile.h"

namespace bitsal::pipeline {

class FragmentQueue {
public:
    static constexpr int max_pieces = 256;
    static constexpr int capacity = 1024;

    /// The fragments that one block put in the queue.
    struct Piece {
        Block block;
        int first;                           ///< Of its fragments.
        std::uint16_t lanes;                 ///< The pixels that have one.
        std::uint16_t covered[max_samples];  ///< For each sample, the pixels where it is covered.
    };

    bool empty() const { return piece_count_ == 0; }
    bool full() const { return piece_count_ == max_pieces || count_ > capacity - lane_count; }
    void clear() { piece_count_ = count_ = 0; }
    std::span<const Piece> pieces() const { return {pieces_, pieces_ + piece_count_}; }

    /// Adds one fragment for each pixel with a covered sample.
    template <int Samples>
    void push(const Tile& tile, Block block, const Mask (&covered)[Samples], Int triangle) {
        Piece& piece = pieces_[piece_count_++];
        Mask lanes = false;
        Int first_covered = 0;
#pragma GCC unroll 4
        for (int sample = Samples - 1; sample >= 0; --sample) {
            piece.covered[sample] = simd::lane_bits(covered[sample]);
            lanes = lanes || covered[sample];
            first_covered = select(covered[sample], sample, first_covered);
        }
        piece.block = block;
        piece.first = count_;
        piece.lanes = simd::lane_bits(lanes);
        const Int place = (block.pixel_x() + tile.rect.left) |
                          (block.pixel_y() + tile.rect.top) << place_bits |
                          first_covered << (2 * place_bits);
        simd::store_packed(place, lanes, place_ + count_);
        simd::store_packed(triangle, lanes, triangle_ + count_);
        count_ += count_lanes(lanes);
    }

    /// The arrays for a shader to read and write. The unused lanes of the last register repeat
    /// the first fragment, so that they read nothing that a real one would not.
    FragmentArrays arrays() {
        std::fill_n(place_ + count_, max_lanes, place_[0]);
        std::fill_n(triangle_ + count_, max_lanes, triangle_[0]);
        return {count_, place_, triangle_, {color_[0], color_[1], color_[2], color_[3]}, distance_};
    }

    std::int32_t triangle_of(const Piece& piece) const { return triangle_[piece.first]; }

    Vec4 color_of(const Piece& piece) const {
        return {spread(color_[0], piece), spread(color_[1], piece), spread(color_[2], piece),
                spread(color_[3], piece)};
    }

    /// One value for each fragment: 0 if a cutout discarded it, else 1.
    float* existence() { return existence_; }
    Mask exists(const Piece& piece) const { return spread(existence_, piece) > 0.0f; }

    /// Room for a piece's depths, for stages that write depth after the shader has run.
    Float& depth_of(const Piece& piece, int sample) { return depth_[sample][&piece - pieces_]; }

private:
    static constexpr int padded = capacity + max_lanes;

    static Float spread(const float* packed, const Piece& piece) {
        return simd::load_packed(packed + piece.first, simd::mask_from_bits(piece.lanes));
    }

    int count_ = 0;
    int piece_count_ = 0;
    Piece pieces_[max_pieces];
    alignas(64) std::int32_t place_[padded];
    alignas(64) std::int32_t triangle_[padded];
    alignas(64) float color_[4][padded];
    alignas(64) float distance_[padded];
    alignas(64) float existence_[padded];
    Float depth_[max_samples][max_pieces];
};

}  // namespace bitsal::pipeline
