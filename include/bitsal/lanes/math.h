// Functions of one Float, named as in GLSL. The transcendental ones are minimax polynomials of our
// own, because the C library's differ from one system to the next.
#pragma once

#include <bitsal/lanes/lanes.h>

namespace bitsal::shading {

inline constexpr float pi = 3.14159265358979f;
inline constexpr float infinity = __builtin_inff();

/// NaN gives `low`.
inline Float clamp(Float x, Float low, Float high) { return min(max(x, low), high); }
inline Float saturate(Float x) { return clamp(x, 0.0f, 1.0f); }
inline Float square(Float x) { return x * x; }
inline Float ceil(Float x) { return -floor(-x); }
inline Float round(Float x) { return floor(x + 0.5f); }
inline Float fract(Float x) { return x - floor(x); }
inline Float mod(Float x, Float period) { return x - period * floor(x / period); }
inline Float sign(Float x) { return select(x > 0.0f, 1.0f, select(x < 0.0f, -1.0f, 0.0f)); }
inline Float mix(Float a, Float b, Float t) { return a + (b - a) * t; }
inline Float step(Float edge, Float x) { return select(x < edge, 0.0f, 1.0f); }
inline Mask is_finite(Float x) { return abs(x) < infinity; }

inline Float smoothstep(Float from, Float to, Float x) {
    const Float t = saturate((x - from) / (to - from));
    return t * t * (3.0f - 2.0f * t);
}

namespace simd {
/// For less than 2^22 either way; ties go to even. The sum has no bits left for a fraction.
inline Int round_to_int(Float x) { return bits_of(x + 0x1.8p23f) - bits_of(0x1.8p23f); }
}  // namespace simd

/// Rounds toward zero, and saturates.
inline Int to_int(Float x) { return simd::truncate(clamp(x, -2147483648.0f, 2147483520.0f)); }

/// c0 + c1 x + c2 x^2 + ..., two terms at a time: the pairs do not wait for each other.
template <class... Rest>
Float polynomial(Float x, float c0, float c1, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return c0 + x * c1;
    } else if constexpr (sizeof...(rest) == 1) {
        return (c0 + x * c1) + square(x) * (rest + ...);
    } else {
        return (c0 + x * c1) + square(x) * polynomial(x, rest...);
    }
}

/// Within 3 parts in 10^7. Below 2^-80 it gives 0, so that no slow denormal can follow.
inline Float exp2(Float x) {
    const Float bounded = clamp(x, -81.0f, 127.0f);
    const Float whole = floor(bounded);
    const Float power = simd::float_from_bits((simd::truncate(whole) + 127) << 23);
    const Float rest = polynomial(bounded - whole, 1.0f, 0.693151313f, 0.240164441f, 0.055799948f,
                                  0.00901698169f, 0.00186715301f);
    return select(bounded < -80.0f, 0.0f, power * rest);
}

/// Within 2 parts in 10^6. Zero, negative numbers and NaN give -126.
inline Float log2(Float x) {
    // Split x into 2^exponent * (1 + t), with 1 + t between sqrt(1/2) and sqrt(2).
    constexpr int bits_of_root_half = 0x3f3504f3;
    const Int bits = simd::bits_of(clamp(x, 0x1p-126f, 0x1p127f));
    const Int exponent = (bits - bits_of_root_half) >> 23;
    const Float t = simd::float_from_bits(bits - (exponent << 23)) - 1.0f;
    return to_float(exponent) + t * polynomial(t, 1.44269645f, -0.721363582f, 0.480626707f,
                                               -0.359371306f, 0.295700304f, -0.269324141f,
                                               0.171626614f);
}

inline Float exp(Float x) { return exp2(x * 1.44269504f); }
inline Float log(Float x) { return log2(x) * 0.693147181f; }

/// A base of zero or less gives 0.
inline Float pow(Float base, Float exponent) {
    return select(base > 0.0f, exp2(exponent * log2(base)), 0.0f);
}

/// sin(2 pi turns)
inline Float sin_of_turns(Float turns) {
    const Float half = turns - round(turns);
    const Float quarter = max(min(half, 0.5f - half), -0.5f - half);
    return quarter * polynomial(square(quarter), 6.28318516f, -41.341655f, 81.6010036f,
                                -76.5497707f, 39.5366123f);
}

inline Float sin(Float radians) { return sin_of_turns(radians * (0.5f / pi)); }
inline Float cos(Float radians) { return sin_of_turns(radians * (0.5f / pi) + 0.25f); }

/// The sRGB curve, clamped to [0, 1] and within a fiftieth of an 8-bit step.
inline Float srgb_from_linear(Float linear) {
    const Float x = saturate(linear);
    // A polynomial in sqrt(x). Its even and odd powers need not wait for the root.
    const Float curve = polynomial(x, -0.0437842491f, -2.42600286f, -11.8142407f, -7.55851234f) +
                        polynomial(x, 1.62395283f, 6.52909874f, 12.8453922f, 1.84416762f) * sqrt(x);
    return select(x <= 0.0031308f, x * 12.92f, min(curve, 1.0f));
}

inline Float linear_from_srgb(Float encoded) {
    const Float x = saturate(encoded);
    const Float curve = polynomial(x, 0.000916867791f, 0.0327465391f, 0.519379552f, 0.667164605f,
                                   -0.307378741f, 0.0872813242f);
    return select(x <= 0.04045f, x * (1 / 12.92f), curve);
}

}  // namespace bitsal::shading
