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

/// Level 0 is the full picture, and each next one is half as wide. Below 0 it is magnified.
BITSAL_PURE Float mip_level(const Texture& map, Float du_dx, Float dv_dx, Float du_dy, Float dv_dy);
inline Float mip_level(const Texture& map, const Uv& uv) {
    return mip_level(map, uv.ddx.x, uv.ddx.y, uv.ddy.x, uv.ddy.y);
}

// A Float is passed in a register. A reference would force the whole Surface into memory.
BITSAL_PURE Vec3 sample_color(const Texture& map, Float u, Float v, Float level);
BITSAL_PURE Float sample_alpha(const Texture& map, Float u, Float v, Float level);

inline Vec4 texture_lod(const Texture& map, const Vec2& uv, Float level) {
    if (!map) {
        return Vec4(1.0f);
    }
    const Vec4 texel(sample_color(map, uv.x, uv.y, level), sample_alpha(map, uv.x, uv.y, level));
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
