// Moving many lanes to and from memory. one_lane.h defines what each operation means.
#pragma once

#include <bitsal/lanes/wide.h>

namespace bitsal::shading::simd {

inline Float load(const float* from) { return Float(hn::LoadU(Floats{}, from)); }
inline Int load(const std::int32_t* from) { return Int(hn::LoadU(Ints{}, from)); }
inline void store(Float value, float* to) { hn::StoreU(value.lanes, Floats{}, to); }
inline void store(Int value, std::int32_t* to) { hn::StoreU(value.lanes, Ints{}, to); }

inline Int lane_index() {
    static constexpr std::int32_t indices[16] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    return load(indices);
}

inline Int gather(const std::int32_t* base, Int index) {
    return Int(hn::GatherIndex(Ints{}, base, index.lanes));
}
inline Float gather(const float* base, Int index) {
    return Float(hn::GatherIndex(Floats{}, base, index.lanes));
}

/// Lane i takes the value of lane `from[i]`.
inline Int permute(Int value, Int from) {
    return Int(hn::TableLookupLanes(value.lanes, hn::IndicesFromVec(Ints{}, from.lanes)));
}

inline Float permute(Float value, Int from) {
    return float_from_bits(permute(bits_of(value), from));
}

inline Int look_up(const std::int32_t* table, Int index) {
    if constexpr (lane_count == 16) {
        return permute(load(table), index);
    } else if constexpr (lane_count == 8) {
        const Int lane = index & 7;
        return select(index < 8, permute(load(table), lane), permute(load(table + 8), lane));
    } else {
        return gather(table, index);
    }
}

inline void store_packed(Int value, Mask mask, std::int32_t* to) {
    store(Int(hn::Compress(value.lanes, hn::RebindMask(Ints{}, mask.lanes))), to);
}

inline Float load_packed(const float* from, Mask mask) {
#if HWY_MAX_BYTES == 64
    return Float(hn::Vec<Floats>{_mm512_maskz_expand_ps(mask.lanes.raw, load(from).lanes.raw)});
#else
    // A lane's value sits after one value for each set lane below it.
    struct Ranks {
        std::int32_t of[1 << lane_count][lane_count] = {};
    };
    static constexpr Ranks ranks = [] {
        Ranks table;
        for (unsigned bits = 0; bits < 1U << lane_count; ++bits) {
            for (int lane = 0; lane < lane_count; ++lane) {
                table.of[bits][lane] = __builtin_popcount(bits & ((1U << lane) - 1));
            }
        }
        return table;
    }();
    return float_from_bits(permute(bits_of(load(from)), load(ranks.of[lane_bits(mask)])));
#endif
}

struct Row {
    Float x, y, z, w;
};

/// One register that holds the rows of lanes `lane`, `lane + 4`, `lane + 8`...
template <class Tag>
hn::Vec<Tag> load_every_fourth_row(Tag tag, const float* base, const std::uint32_t* lane) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, base + *lane);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_every_fourth_row(half, base, lane + hn::MaxLanes(half)),
                           load_every_fourth_row(half, base, lane));
    }
}

/// One load a lane and a 4 x 4 transpose cost less than a single gather instruction.
template <int Stride>
Row gather_rows(const void* base, Int index) {
    alignas(64) std::uint32_t words[lane_count];
    store(index * Stride, reinterpret_cast<std::int32_t*>(words));
    // Reloading the offsets is cheaper than the extract instructions that the compiler prefers.
    asm("" : "+m"(words));
    const auto rows = [&](int lane) {
        return load_every_fourth_row(Floats{}, static_cast<const float*>(base), words + lane);
    };
    const auto a = rows(0);
    const auto b = rows(1);
    const auto c = rows(2);
    const auto d = rows(3);
    const auto xy_ac = hn::InterleaveLower(Floats{}, a, c);
    const auto xy_bd = hn::InterleaveLower(Floats{}, b, d);
    const auto zw_ac = hn::InterleaveUpper(Floats{}, a, c);
    const auto zw_bd = hn::InterleaveUpper(Floats{}, b, d);
    return {Float(hn::InterleaveLower(Floats{}, xy_ac, xy_bd)),
            Float(hn::InterleaveUpper(Floats{}, xy_ac, xy_bd)),
            Float(hn::InterleaveLower(Floats{}, zw_ac, zw_bd)),
            Float(hn::InterleaveUpper(Floats{}, zw_ac, zw_bd))};
}

struct Pair {
    Float x, y;
};

inline Pair gather_pairs(const void* base, Int index) {
    const Row row = gather_rows<1>(base, index);
    return {row.x, row.y};
}

inline void store_rows(const Row& row, void* to) {
    hn::StoreInterleaved4(row.x.lanes, row.y.lanes, row.z.lanes, row.w.lanes, Floats{},
                          static_cast<float*>(to));
}

}  // namespace bitsal::shading::simd
