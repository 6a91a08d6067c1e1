// A piece is the part of one triangle that is in one block. The tile's stages pass lists of them.
#pragma once

#include <vector>

#include "pipeline/tile.h"

namespace bitsal::pipeline {

struct Piece {
    std::int32_t id;
    Block block;
    std::uint16_t covered[max_samples];  ///< For each sample, the lanes where it is covered.

    /// `covered_at(sample)` gives a bit for each lane. Returns whether any is set.
    template <int Samples>
    bool set(std::int32_t its_id, Block its_block, auto covered_at) {
        unsigned any = 0;
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            const unsigned bits = covered_at(sample);
            covered[sample] = bits;
            any |= bits;
        }
        id = its_id;
        block = its_block;
        return any != 0;
    }

    /// The pixels that have a fragment.
    template <int Samples>
    unsigned lanes() const {
        return Samples == 1 ? covered[0] : covered[0] | covered[1] | covered[2] | covered[3];
    }
};

class PieceList {
public:
    PieceList() = default;
    PieceList(const PieceList& other) { *this = other; }
    /// The room to spare is not copied.
    PieceList& operator=(const PieceList& other) {
        if (this != &other) {
            room_.resize(std::max(room_.size(), other.count_));
            count_ = other.count_;
            std::ranges::copy(other.all(), room_.begin());
        }
        return *this;
    }

    void clear() { count_ = 0; }
    std::span<const Piece> all() const { return {room_.data(), count_}; }

private:
    friend class PieceWriter;

    [[gnu::noinline]] void grow(std::size_t by) { room_.resize(count_ + count_ / 2 + by); }

    std::vector<Piece> room_;
    std::size_t count_ = 0;
};

/// Adds to a list. As a local variable it stays in a register, which the list's own count cannot.
class PieceWriter {
public:
    PieceWriter(PieceList& list, std::size_t at_most) : list_(list) {
        if (list.room_.size() < list.count_ + at_most) {
            list.grow(at_most);
        }
        next_ = list.room_.data() + list.count_;
    }
    PieceWriter(const PieceWriter&) = delete;
    PieceWriter& operator=(const PieceWriter&) = delete;
    ~PieceWriter() { list_.count_ = next_ - list_.room_.data(); }

    /// Whether a piece is empty is a coin toss to the CPU, and a wrong guess costs more than the
    /// piece does. So each piece is written, and only then counted or not.
    template <int Samples>
    void add(std::int32_t id, Block block, auto covered_at) {
        next_ += static_cast<int>(next_->set<Samples>(id, block, covered_at));
    }

private:
    PieceList& list_;
    Piece* next_;
};

}  // namespace bitsal::pipeline
