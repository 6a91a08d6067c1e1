// Environment lookup. In: a direction and a roughness. Out: the light from there, as the weighted
// mean of the four corners of a cell in each of the two nearest levels of blur.
#include <bitsal/shading/environment.h>

namespace bitsal::shading {
namespace {

/// Where a direction lies on the unfolded octahedron, from 0 to 1. See `Environment`.
Vec2 unfold_octahedron(const Vec3& direction) {
    const Vec3 size = abs(direction);
    const Vec2 upper = size.xz() * (0.5f / (size.x + size.y + size.z));
    const Vec2 from_center = select(direction.y < 0.0f, 0.5f - Vec2(upper.y, upper.x), upper);
    return saturate(0.5f + Vec2(select(direction.x < 0.0f, -from_center.x, from_center.x),
                                select(direction.z < 0.0f, -from_center.y, from_center.y)));
}

/// Masking a channel where it lies, without shifting it, only scales it; the caller undoes that.
Vec3 weigh_shared_exponent(Float word, Float weight) {
    const Int bits = simd::bits_of(word);
    const Float power_of_two = simd::float_from_bits(((bits >> 4) & (31 << 23)) + (127 << 23));
    return Vec3(to_float(bits & 511), to_float(bits & (511 << 9)), to_float(bits & (511 << 18))) *
           (power_of_two * weight);
}

Vec3 weigh_level(const Environment& environment, const Vec2& at, Int level, Float weight) {
    const Int size = simd::look_up(environment.size, level);
    const Vec2 place = at * to_float(size);
    const Int column = min(simd::truncate(place.x), size - 1);
    const Int row = min(simd::truncate(place.y), size - 1);
    const simd::Row corners = simd::gather_rows<4>(
        environment.cells, simd::look_up(environment.first_cell, level) + row * size + column);
    const Float right = place.x - to_float(column);
    const Float left = 1.0f - right;
    const Float bottom = weight * (place.y - to_float(row));
    const Float top = weight - bottom;
    return weigh_shared_exponent(corners.x, top * left) +
           weigh_shared_exponent(corners.y, top * right) +
           weigh_shared_exponent(corners.z, bottom * left) +
           weigh_shared_exponent(corners.w, bottom * right);
}

}  // namespace

BITSAL_HOT_LOOP Vec3 sample_environment(const Environment& environment,
                                        const Vec4& direction_and_roughness) noexcept {
    constexpr int last = Environment::level_count - 1;
    const Vec2 at = unfold_octahedron(direction_and_roughness.xyz());
    const Float level = saturate(direction_and_roughness.w) * float{last};
    const Int sharper = simd::truncate(level);
    const Float toward_rougher = level - to_float(sharper);
    Vec3 sum = weigh_level(environment, at, sharper, 1.0f - toward_rougher);
    if (simd::any(toward_rougher > 0.0f)) {
        sum += weigh_level(environment, at, min(sharper + 1, last), toward_rougher);
    }
    constexpr float unit = Environment::unit;
    return sum * Vec3(unit, unit * 0x1p-9f, unit * 0x1p-18f);
}

}  // namespace bitsal::shading
