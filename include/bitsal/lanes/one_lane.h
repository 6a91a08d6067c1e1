// The lane types with one lane. This file is the definition of each operation; wide.h and
// wide_memory.h give the same answers for many lanes.
#pragma once

#include <concepts>
#include <cstdint>

// Nothing is inlined or dropped in this build, so that a debugger can stop anywhere.
#define BITSAL_HOT_LOOP
#define BITSAL_PURE

namespace bitsal::shading {

inline constexpr int lane_count = 1;

using Float = float;
using Int = std::int32_t;  // Wraps on overflow: the build passes -fwrapv.
using Mask = bool;

template <class T>
concept Integer = std::same_as<T, Int>;

/// A NaN in either place gives `b`.
inline Float min(Float a, Float b) { return a < b ? a : b; }
inline Float max(Float a, Float b) { return a > b ? a : b; }
inline Float abs(Float x) { return __builtin_fabsf(x); }
inline Float floor(Float x) { return __builtin_floorf(x); }
inline Float sqrt(Float x) { return __builtin_sqrtf(x); }
inline Float select(Mask mask, Float yes, Float no) { return mask ? yes : no; }
inline Float to_float(Int x) { return static_cast<Float>(x); }

Int min(Integer auto a, Integer auto b) { return a < b ? a : b; }
Int max(Integer auto a, Integer auto b) { return a > b ? a : b; }
Int select(Mask mask, Integer auto yes, Integer auto no) { return mask ? yes : no; }

/// For the pipeline only. These let a lane see its neighbors or read any address, so a shader
/// that used them could give different pixels at different widths.
namespace simd {

inline constexpr int register_lanes = 1;
inline constexpr int shader_registers = 1;

inline Int lane_index() { return 0; }
inline Int bits_of(Float x) { return __builtin_bit_cast(Int, x); }
inline Float float_from_bits(Int bits) { return __builtin_bit_cast(Float, bits); }
/// The argument must fit an Int.
inline Int truncate(Float x) { return static_cast<Int>(x); }

inline bool any(Mask mask) { return mask; }
inline bool all(Mask mask) { return mask; }
inline int first_lane(Int value) { return value; }
inline float least_lane(Float value) { return value; }
/// Bit i is lane i.
inline unsigned lane_bits(Mask mask) { return mask ? 1 : 0; }
inline Mask mask_from_bits(unsigned bits) { return (bits & 1) != 0; }

inline Float load(const float* from) { return *from; }
inline Int load(const std::int32_t* from) { return *from; }
inline void store(Float value, float* to) { *to = value; }
inline void store(Int value, std::int32_t* to) { *to = value; }

/// Writes the lanes whose bits are set one after another. It may overwrite `lane_count` values.
inline void store_packed(Int value, unsigned /*lanes*/, std::int32_t* to) { *to = value; }
/// The reverse: consecutive values go to those lanes. The other lanes are undefined.
inline Float load_packed(const float* from, unsigned /*lanes*/) { return *from; }

inline Int gather(const std::int32_t* base, Int index) { return base[index]; }
inline Float gather(const float* base, Int index) { return base[index]; }
/// In each register, lane i takes the value of lane `from[i]`.
inline Int permute(Int value, Int /*from*/) { return value; }
/// In register r, lane i takes `tables[r][offset + from[i]]`, where `from` is below
/// `register_lanes`.
inline Float pick(const float* const* tables, int offset, Int from) {
    return tables[0][offset + from];
}
/// `gather` from a table of 16.
inline Int look_up(const std::int32_t* table, Int index) { return table[index]; }

/// Four consecutive 32-bit words for each lane.
struct Row {
    Float x, y, z, w;
};

/// Each lane reads the four words that start `Stride * index` words after `base`.
template <int Stride>
Row gather_rows(const void* base, Int index) {
    Row row{};
    const std::int64_t word = std::int64_t{Stride} * index;
    __builtin_memcpy(&row, static_cast<const std::int32_t*>(base) + word, sizeof row);
    return row;
}

/// Writes the lanes' rows one after another.
inline void store_rows(const Row& row, void* to) { __builtin_memcpy(to, &row, sizeof row); }

}  // namespace simd
}  // namespace bitsal::shading
