// Moving many lanes to and from memory. one_lane.h defines what each operation means.
#pragma once

#include <bitsal/lanes/wide.h>

namespace bitsal::shading::simd {

inline Float load(const float* from) {
    return BITSAL_EACH(Float, hn::LoadU(Floats{}, from + r * register_lanes));
}
inline Int load(const std::int32_t* from) {
    return BITSAL_EACH(Int, hn::LoadU(Ints{}, from + r * register_lanes));
}

template <class Register, class Word>
void store(const Lanes<Register>& value, Word* to) {
    hn::StoreU(value[0], hn::ScalableTag<Word>{}, to);
    if constexpr (register_count == 2) {
        hn::StoreU(value[1], hn::ScalableTag<Word>{}, to + register_lanes);
    }
}

inline Int lane_index() { return BITSAL_EACH(Int, hn::Iota(Ints{}, r * register_lanes)); }

inline Int gather(const std::int32_t* base, Int index) {
    return BITSAL_EACH(Int, hn::GatherIndex(Ints{}, base, index[r]));
}
inline Float gather(const float* base, Int index) {
    return BITSAL_EACH(Float, hn::GatherIndex(Floats{}, base, index[r]));
}

inline Int permute(Int value, Int from) {
    return BITSAL_EACH(Int, hn::TableLookupLanes(value[r], hn::IndicesFromVec(Ints{}, from[r])));
}

inline Float pick(const float* const* tables, int offset, Int from) {
    return float_from_bits(
        permute(bits_of(BITSAL_EACH(Float, hn::Load(Floats{}, tables[r] + offset))), from));
}

inline Int look_up(const std::int32_t* table, Int index) {
    const auto from = [&](int first, Int lane) {
        return permute(BITSAL_EACH(Int, hn::LoadU(Ints{}, table + first)), lane);
    };
    if constexpr (register_lanes == 16) {
        return from(0, index);
    } else if constexpr (register_lanes == 8) {
        return select(index < 8, from(0, index & 7), from(8, index & 7));
    } else {
        return gather(table, index);
    }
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
        return BITSAL_EACH(Float, load_every_fourth_row(Floats{}, static_cast<const float*>(base),
                                                        words + r * register_lanes + lane));
    };
    const auto lower = [](Float p, Float q) {
        return BITSAL_EACH(Float, hn::InterleaveLower(Floats{}, p[r], q[r]));
    };
    const auto upper = [](Float p, Float q) {
        return BITSAL_EACH(Float, hn::InterleaveUpper(Floats{}, p[r], q[r]));
    };
    const Float a = rows(0);
    const Float b = rows(1);
    const Float c = rows(2);
    const Float d = rows(3);
    return {lower(lower(a, c), lower(b, d)), upper(lower(a, c), lower(b, d)),
            lower(upper(a, c), upper(b, d)), upper(upper(a, c), upper(b, d))};
}

inline void store_rows(const Row& row, void* to) {
    for (int r = 0; r < register_count; ++r) {
        hn::StoreInterleaved4(row.x[r], row.y[r], row.z[r], row.w[r], Floats{},
                              static_cast<float*>(to) + 4 * r * register_lanes);
    }
}

#ifdef BITSAL_ONE_REGISTER

inline int first_lane(Int value) { return hn::GetLane(value[0]); }
inline float least_lane(Float value) { return hn::GetLane(hn::MinOfLanes(Floats{}, value[0])); }

inline unsigned lane_bits(Mask mask) {
    hwy::UnsignedFromSize<(lane_count + 7) / 8> bits[8] = {};
    hn::StoreMaskBits(Floats{}, mask[0], reinterpret_cast<std::uint8_t*>(bits));
    return bits[0];
}

inline Mask mask_from_bits(unsigned bits) {
    const std::uint64_t bytes = bits;
    return BITSAL_EACH(Mask,
                       hn::LoadMaskBits(Floats{}, reinterpret_cast<const std::uint8_t*>(&bytes)));
}

#if HWY_MAX_BYTES == 64

inline void store_packed(Int value, unsigned lanes, std::int32_t* to) {
    const Mask mask = mask_from_bits(lanes);
    store(BITSAL_EACH(Int, hn::Compress(value[r], hn::RebindMask(Ints{}, mask[r]))), to);
}

inline Float load_packed(const float* from, unsigned lanes) {
    const Mask mask = mask_from_bits(lanes);
    return BITSAL_EACH(Float,
                       hn::Vec<Floats>{_mm512_maskz_expand_ps(mask[r].raw, load(from)[r].raw)});
}

#else

/// Narrower registers have no instruction for packing, so each mask has a permutation each way.
struct Packing {
    std::int32_t lane_of_value[1 << lane_count][lane_count] = {};
    std::int32_t value_of_lane[1 << lane_count][lane_count] = {};
};

alignas(64) inline constexpr Packing packing = [] {
    Packing table;
    for (unsigned bits = 0; bits < 1U << lane_count; ++bits) {
        for (int lane = 0, value = 0; lane < lane_count; ++lane) {
            if (((bits >> lane) & 1) != 0) {
                table.lane_of_value[bits][value] = lane;
                table.value_of_lane[bits][lane] = value++;
            }
        }
    }
    return table;
}();

inline void store_packed(Int value, unsigned lanes, std::int32_t* to) {
    store(permute(value, load(packing.lane_of_value[lanes])), to);
}

inline Float load_packed(const float* from, unsigned lanes) {
    return float_from_bits(permute(bits_of(load(from)), load(packing.value_of_lane[lanes])));
}

#endif
#endif

}  // namespace bitsal::shading::simd
