// A shader's own varyings: any struct of Float, Vec2, Vec3, Vec4 and Uv. Its `vertex` function
// fills one in for each vertex, and its `fragment` function receives them interpolated.
#pragma once

#include <bitsal/shading/interpolate.h>

namespace bitsal::shading {

/// A struct of varyings, seen as an array that is padded to whole rows.
template <class Varyings>
struct VaryingSlots {
    static_assert(std::is_trivially_copyable_v<Varyings> && sizeof(Varyings) % sizeof(Float) == 0,
                  "Varyings may hold only Float, Vec2, Vec3, Vec4 and Uv");
    static constexpr int count = sizeof(Varyings) / sizeof(Float);
    static constexpr int rows = (count + 3) / 4;

    Float values[4 * rows] = {};

    VaryingSlots() = default;
    explicit VaryingSlots(const Varyings& varyings) {
        __builtin_memcpy(static_cast<void*>(values), &varyings, sizeof varyings);
    }
    Varyings varyings() const {
        Varyings result;
        __builtin_memcpy(static_cast<void*>(&result), values, sizeof result);
        return result;
    }
};

/// Row r of vertex v is at `rows[v * Slots::rows + r]`.
template <class Varyings>
void store_varyings(const Varyings& varyings, Float4* rows, int first_vertex) {
    using Slots = VaryingSlots<Varyings>;
    const Slots slots(varyings);
    for (int row = 0; row < Slots::rows; ++row) {
        const Float* values = slots.values + 4 * row;
        Float4 by_lane[lane_count];
        simd::store_rows({values[0], values[1], values[2], values[3]}, by_lane);
        for (int lane = 0; lane < lane_count; ++lane) {
            rows[std::int64_t{first_vertex + lane} * Slots::rows + row] = by_lane[lane];
        }
    }
}

template <class Varyings>
Varyings interpolate_varyings(const Fragment& fragment, const Float4* rows) {
    using Slots = VaryingSlots<Varyings>;
    Attribute<Float> values[4 * Slots::rows];
    for (int row = 0; row < Slots::rows; ++row) {
        const auto [a, to_b, to_c] = fragment.triangles.fetch<Slots::rows>(rows + row);
        values[4 * row] = {a.x, to_b.x, to_c.x};
        values[4 * row + 1] = {a.y, to_b.y, to_c.y};
        values[4 * row + 2] = {a.z, to_b.z, to_c.z};
        values[4 * row + 3] = {a.w, to_b.w, to_c.w};
    }
    // C++ cannot list a struct's members, but a fresh Uv has negative zeros for derivatives.
    const Slots fresh{Varyings{}};
    const auto starts_uv = [&](int slot) {
        return slot + 6 <= Slots::count &&
               simd::all(simd::bits_of(fresh.values[slot + 2]) == simd::bits_of(-0.0f));
    };
    Slots slots;
    for (int slot = 0; slot < Slots::count;) {
        if (starts_uv(slot)) {
            const Attribute<Float>& u = values[slot];
            const Attribute<Float>& v = values[slot + 1];
            const Uv uv =
                interpolate_uv({{u.a, v.a}, {u.to_b, v.to_b}, {u.to_c, v.to_c}}, fragment.weights);
            report("own_varying", "slot", slot, "value", uv.x);
            report("own_varying", "slot", slot + 1, "value", uv.y);
            for (const Float& value : {uv.x, uv.y, uv.ddx.x, uv.ddx.y, uv.ddy.x, uv.ddy.y}) {
                slots.values[slot++] = value;
            }
        } else {
            slots.values[slot] = interpolate(values[slot], fragment.weights);
            report("own_varying", "slot", slot, "value", slots.values[slot]);
            ++slot;
        }
    }
    return slots.varyings();
}

}  // namespace bitsal::shading
