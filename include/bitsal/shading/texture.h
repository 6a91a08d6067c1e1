// Reading textures. Colors come back as linear light, with straight alpha.
#pragma once

#include <bitsal/shading/data.h>
#include <bitsal/shading/trace.h>

namespace bitsal::shading {

/// A texture coordinate that knows how much it changes from one pixel to the next, which decides
/// the mip level. Scaling and shifting keep that right: `texture(map, in.uv * 4 + scroll)`.
struct Uv : Vec2 {
    /// Negative zero marks derivatives that interpolation is to fill in: see varyings.h.
    Vec2 ddx{-0.0f, -0.0f};
    Vec2 ddy{-0.0f, -0.0f};

    Uv() = default;
    explicit Uv(const Vec2& at) : Vec2(at) {}
    Uv(const Vec2& at, const Vec2& its_ddx, const Vec2& its_ddy)
        : Vec2(at), ddx(its_ddx), ddy(its_ddy) {}

    Vec2 xy() const { return {x, y}; }
};

inline Uv operator+(const Uv& uv, const Vec2& shift) { return {uv.xy() + shift, uv.ddx, uv.ddy}; }
inline Uv operator-(const Uv& uv, const Vec2& shift) { return uv + -shift; }
inline Uv operator+(const Uv& uv, Float shift) { return uv + Vec2(shift); }
inline Uv operator-(const Uv& uv, Float shift) { return uv + Vec2(-shift); }
inline Uv operator*(const Uv& uv, const Vec2& scale) {
    return {uv.xy() * scale, uv.ddx * scale, uv.ddy * scale};
}
inline Uv operator*(const Uv& uv, Float scale) { return uv * Vec2(scale); }
inline Uv operator*(Float scale, const Uv& uv) { return uv * scale; }
inline Uv operator/(const Uv& uv, Float divisor) { return uv * (1.0f / divisor); }
inline Uv operator+(const Uv& a, const Uv& b) {
    return {a.xy() + b.xy(), a.ddx + b.ddx, a.ddy + b.ddy};
}
inline Uv operator-(const Uv& a, const Uv& b) { return a + b * -1.0f; }

namespace detail {

/// `w` is 1 for a place, and 0 for a step.
inline Vec2 transform_uv(const Texture& map, const Vec2& uv, float w) {
    const Vec3 at(uv.x, uv.y, w);
    return map.has_transform ? Vec2(dot(map.u_from_uv, at), dot(map.v_from_uv, at))
                             : Vec2(uv.x, uv.y);
}

}  // namespace detail

/// The level at which one step to the next pixel is one texel, along the screen axis that moves
/// most. Level 0 is the full picture, and each next one is half as wide. Below 0 it is magnified.
inline Float mip_level(const Texture& map, const Uv& uv) {
    const Vec2 size(map.mips->width[0], map.mips->height[0]);
    const Vec2 step_x = detail::transform_uv(map, uv.ddx, 0) * size;
    const Vec2 step_y = detail::transform_uv(map, uv.ddy, 0) * size;
    // A float's exponent is the whole part of its log2. A parabola gives the rest to within 0.008.
    const Int bits =
        simd::bits_of(clamp(max(dot(step_x, step_x), dot(step_y, step_y)), 0x1p-100f, 0x1p100f));
    const Float part = to_float(bits & 0x7fffff) * 0x1p-23f;
    return 0.5f * (to_float((bits >> 23) - 127) + part * (1.34375f - 0.34375f * part));
}

/// A copy for the sampler to read. A reference into a Surface would force all of that into memory.
struct SamplePoint {
    Float u, v, level;
};

BITSAL_PURE Vec3 sample_color(const Texture& map, const SamplePoint& point) noexcept;
BITSAL_PURE Float sample_alpha(const Texture& map, const SamplePoint& point) noexcept;

inline Vec4 texture_lod(const Texture& map, const Vec2& uv, Float level) {
    if (!map) {
        return Vec4(1.0f);
    }
    const SamplePoint at{uv.x, uv.y, level};
    const Vec4 texel(sample_color(map, at), sample_alpha(map, at));
    report("texture", "uv", uv, "mip_level", level, "value", texel);
    return texel;
}

inline Vec4 texture(const Texture& map, const Uv& uv) {
    return map ? texture_lod(map, uv, mip_level(map, uv)) : Vec4(1.0f);
}

inline Vec4 texture_grad(const Texture& map, const Vec2& uv, const Vec2& ddx, const Vec2& ddy) {
    return texture(map, Uv(uv, ddx, ddy));
}

}  // namespace bitsal::shading
