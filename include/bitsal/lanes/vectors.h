// Vectors of Float, with GLSL's operators and functions. A Vec3 is one vector for each lane.
#pragma once

#include <bitsal/lanes/math.h>
#include <bitsal/lanes/uniform.h>

namespace bitsal::shading {

struct Vec2 {
    Float x = 0.0f, y = 0.0f;

    Vec2() = default;
    explicit Vec2(Float all) : x(all), y(all) {}
    Vec2(Float its_x, Float its_y) : x(its_x), y(its_y) {}
};

struct Vec3 {
    Float x = 0.0f, y = 0.0f, z = 0.0f;

    Vec3() = default;
    explicit Vec3(Float all) : x(all), y(all), z(all) {}
    Vec3(Float its_x, Float its_y, Float its_z) : x(its_x), y(its_y), z(its_z) {}
    Vec3(const Float3& uniform) : x(uniform.x), y(uniform.y), z(uniform.z) {}

    Vec2 xy() const { return {x, y}; }
    Vec2 xz() const { return {x, z}; }
};

struct Vec4 {
    Float x = 0.0f, y = 0.0f, z = 0.0f, w = 0.0f;

    Vec4() = default;
    explicit Vec4(Float all) : x(all), y(all), z(all), w(all) {}
    Vec4(Float its_x, Float its_y, Float its_z, Float its_w)
        : x(its_x), y(its_y), z(its_z), w(its_w) {}
    Vec4(const Vec3& xyz, Float its_w) : x(xyz.x), y(xyz.y), z(xyz.z), w(its_w) {}
    Vec4(const Float4& uniform) : x(uniform.x), y(uniform.y), z(uniform.z), w(uniform.w) {}
    explicit Vec4(const simd::Row& row) : x(row.x), y(row.y), z(row.z), w(row.w) {}

    Vec2 xy() const { return {x, y}; }
    Vec3 xyz() const { return {x, y, z}; }
    Vec3 rgb() const { return {x, y, z}; }
    Float alpha() const { return w; }
    simd::Row row() const { return {x, y, z, w}; }
};

/// Applies `f` to the x of every argument, then to each y, and so on.
Vec2 each(auto f, const Vec2& v, const auto&... rest) {
    return {f(v.x, rest.x...), f(v.y, rest.y...)};
}
Vec3 each(auto f, const Vec3& v, const auto&... rest) {
    return {f(v.x, rest.x...), f(v.y, rest.y...), f(v.z, rest.z...)};
}
Vec4 each(auto f, const Vec4& v, const auto&... rest) {
    return {f(v.x, rest.x...), f(v.y, rest.y...), f(v.z, rest.z...), f(v.w, rest.w...)};
}

inline Float dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
inline Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Float dot(const Vec4& a, const Vec4& b) { return dot(a.xyz(), b.xyz()) + a.w * b.w; }

// Macros rather than templates, so that literals and uniforms convert to these arguments.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BITSAL_OPERATOR(V, op)                                        \
    inline V operator op(const V& a, const V& b) {                    \
        return each([](Float x, Float y) { return x op y; }, a, b);   \
    }                                                                 \
    inline V operator op(const V& a, Float b) { return a op V(b); }   \
    inline V operator op(Float a, const V& b) { return V(a) op b; }   \
    inline V& operator op##=(V& a, const V& b) { return a = a op b; } \
    inline V& operator op##=(V& a, Float b) { return a = a op b; }

#define BITSAL_UNARY(V, name)                            \
    inline V name(const V& v) {                          \
        return each([](Float x) { return name(x); }, v); \
    }

#define BITSAL_BINARY(V, name)                                          \
    inline V name(const V& a, const V& b) {                             \
        return each([](Float x, Float y) { return name(x, y); }, a, b); \
    }                                                                   \
    inline V name(const V& a, Float b) { return name(a, V(b)); }

#define BITSAL_VECTOR_FUNCTIONS(V)                                                       \
    BITSAL_OPERATOR(V, +)                                                                \
    BITSAL_OPERATOR(V, -)                                                                \
    BITSAL_OPERATOR(V, *)                                                                \
    BITSAL_OPERATOR(V, /)                                                                \
    BITSAL_UNARY(V, abs)                                                                 \
    BITSAL_UNARY(V, floor)                                                               \
    BITSAL_UNARY(V, ceil)                                                                \
    BITSAL_UNARY(V, fract)                                                               \
    BITSAL_UNARY(V, sqrt)                                                                \
    BITSAL_UNARY(V, square)                                                              \
    BITSAL_UNARY(V, saturate)                                                            \
    BITSAL_UNARY(V, sin)                                                                 \
    BITSAL_UNARY(V, cos)                                                                 \
    BITSAL_UNARY(V, exp)                                                                 \
    BITSAL_UNARY(V, srgb_from_linear)                                                    \
    BITSAL_UNARY(V, linear_from_srgb)                                                    \
    BITSAL_BINARY(V, min)                                                                \
    BITSAL_BINARY(V, max)                                                                \
    BITSAL_BINARY(V, pow)                                                                \
    BITSAL_BINARY(V, mod)                                                                \
    inline V operator-(const V& v) {                                                     \
        return each([](Float x) { return -x; }, v);                                      \
    }                                                                                    \
    inline V select(Mask mask, const V& yes, const V& no) {                              \
        return each([&](Float x, Float y) { return select(mask, x, y); }, yes, no);      \
    }                                                                                    \
    inline V clamp(const V& v, Float low, Float high) { return min(max(v, low), high); } \
    inline V mix(const V& a, const V& b, Float t) { return a + (b - a) * t; }            \
    inline V mix(const V& a, const V& b, const V& t) { return a + (b - a) * t; }         \
    inline Float length(const V& v) { return sqrt(dot(v, v)); }                          \
    inline Float distance(const V& a, const V& b) { return length(a - b); }              \
    /* A zero vector stays zero. */                                                      \
    inline V normalize(const V& v) { return v * (1.0f / sqrt(max(dot(v, v), 0x1p-126f))); }
// NOLINTEND(bugprone-macro-parentheses)

BITSAL_VECTOR_FUNCTIONS(Vec2)
BITSAL_VECTOR_FUNCTIONS(Vec3)
BITSAL_VECTOR_FUNCTIONS(Vec4)

#undef BITSAL_VECTOR_FUNCTIONS
#undef BITSAL_BINARY
#undef BITSAL_UNARY
#undef BITSAL_OPERATOR

inline Float cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vec3 reflect(const Vec3& incoming, const Vec3& normal) {
    return incoming - 2.0f * dot(normal, incoming) * normal;
}

inline Float max_component(const Vec3& v) { return max(max(v.x, v.y), v.z); }
inline Float min_component(const Vec3& v) { return min(min(v.x, v.y), v.z); }
inline Float luminance(const Vec3& color) { return dot(color, Vec3(0.2126f, 0.7152f, 0.0722f)); }

/// matrix * (direction, 0)
inline Vec4 transform_direction(const Matrix& matrix, const Vec3& direction) {
    const auto row = [&](int i) { return dot(Vec4(matrix.rows[i]).xyz(), direction); };
    return {row(0), row(1), row(2), row(3)};
}

/// matrix * (point, 1)
inline Vec4 transform_point(const Matrix& matrix, const Vec3& point) {
    const auto& rows = matrix.rows;
    return transform_direction(matrix, point) + Vec4(rows[0].w, rows[1].w, rows[2].w, rows[3].w);
}

/// A branch: `compute()` where `mask` holds, and zero elsewhere. The work is skipped when no lane
/// needs it, so `compute` must not assign to anything outside itself.
auto when(Mask mask, auto compute) {
    using Result = decltype(compute());
    return simd::any(mask) ? select(mask, compute(), Result{}) : Result{};
}

}  // namespace bitsal::shading
