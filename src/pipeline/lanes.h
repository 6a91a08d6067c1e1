// The stages use the same lane types and math as shaders do.
#pragma once

#include <bitsal/shading/screen.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace bitsal::pipeline {

using namespace shading;

inline constexpr unsigned all_lanes = (1U << lane_count) - 1;

constexpr int log2_of(unsigned power_of_two) { return std::countr_zero(power_of_two); }

/// The lanes of a register that are in use when `count` values are left.
inline Mask first_lanes(int count) { return simd::lane_index() < count; }

inline int count_lanes(Mask mask) { return std::popcount(simd::lane_bits(mask)); }

/// A register's values in memory, so that one lane at a time can be read.
template <class T>
struct alignas(sizeof(Float)) Spilled {
    T of[lane_count];
};

inline Spilled<float> spill(Float lanes) { return __builtin_bit_cast(Spilled<float>, lanes); }
inline Spilled<std::int32_t> spill(Int lanes) {
    return __builtin_bit_cast(Spilled<std::int32_t>, lanes);
}

/// A struct of Floats and Ints in memory, so that one lane of it at a time can go to all lanes.
template <class T>
class LaneByLane {
public:
    explicit LaneByLane(const T& value) {
        std::memcpy(words_, static_cast<const void*>(&value), sizeof value);
    }

    T spread(std::size_t lane) const {
        Int members[count];
#pragma GCC unroll 32
        for (std::size_t member = 0; member < count; ++member) {
            members[member] = words_[member][lane];
        }
        return __builtin_bit_cast(T, members);
    }

private:
    static constexpr std::size_t count = sizeof(T) / sizeof(Int);

    alignas(T) std::int32_t words_[count][lane_count];
};

/// Stores no more than `count` lanes, where the memory after them is another thread's.
inline void store_first(Float value, int count, float* to) {
    if (count >= lane_count) {
        simd::store(value, to);
    } else {
        std::copy_n(spill(value).of, count, to);
    }
}

}  // namespace bitsal::pipeline
