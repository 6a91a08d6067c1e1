// The lane types as SIMD registers, on Highway. one_lane.h defines what each operation means.
// What would silently differ between the two, such as `if (mask)` or `x * 0.1`, does not compile.
#pragma once

#include <hwy/highway.h>

#include <concepts>
#include <cstdint>

#define BITSAL_HOT_LOOP [[gnu::flatten]]
// A call whose result is unused can be dropped.
#define BITSAL_PURE [[gnu::pure]]

namespace bitsal::shading {

namespace simd {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Ints = hn::ScalableTag<std::int32_t>;

inline constexpr int register_lanes = HWY_LANES(float);

// A shader is one long chain in which each step waits for the last, or for a texel from memory.
// With two registers a value, the CPU always has a second chain to get on with. The stages use
// one, because a small triangle cannot even fill that.
inline constexpr int shader_registers = 2;
#ifdef BITSAL_ONE_REGISTER
inline constexpr int register_count = 1;
#define BITSAL_EACH(Type, expression) \
    Type(Type::Registers{[&]([[maybe_unused]] int r) { return expression; }(0)})
#else
inline constexpr int register_count = shader_registers;
#define BITSAL_EACH(Type, expression)                                           \
    Type(Type::Registers{[&]([[maybe_unused]] int r) { return expression; }(0), \
                         [&]([[maybe_unused]] int r) { return expression; }(1)})
#endif

template <class Register>
struct Lanes {
    struct Registers {
        Register of[register_count];
    };
    /// Never changed in a const value. But gcc keeps a const struct in memory, instead of splitting
    /// it into registers, unless it has a mutable member.
    mutable Registers registers;

    const Register& operator[](int r) const { return registers.of[r]; }
};

}  // namespace simd

inline constexpr int lane_count = simd::register_count * simd::register_lanes;

// NOLINTBEGIN(google-explicit-constructor): a plain value converts by going to every lane.
struct Mask : simd::Lanes<simd::hn::Mask<simd::Floats>> {
    explicit Mask(const Registers& value) : Lanes{value} {}
    Mask() : Mask(false) {}
    Mask(std::same_as<bool> auto value)
        : Mask(BITSAL_EACH(Mask,
                           simd::hn::FirstN(simd::Floats{}, value ? simd::register_lanes : 0))) {}

    friend Mask operator&&(Mask a, Mask b) { return BITSAL_EACH(Mask, simd::hn::And(a[r], b[r])); }
    friend Mask operator||(Mask a, Mask b) { return BITSAL_EACH(Mask, simd::hn::Or(a[r], b[r])); }
    friend Mask operator!=(Mask a, Mask b) { return BITSAL_EACH(Mask, simd::hn::Xor(a[r], b[r])); }
    friend Mask operator!(Mask a) { return BITSAL_EACH(Mask, simd::hn::Not(a[r])); }
};

struct Float : simd::Lanes<simd::hn::Vec<simd::Floats>> {
    explicit Float(const Registers& value) : Lanes{value} {}
    Float() : Float(0.0f) {}
    Float(float value) : Float(BITSAL_EACH(Float, simd::hn::Set(simd::Floats{}, value))) {}
    Float(int value) : Float(static_cast<float>(value)) {}
    Float(double) = delete;  // Write 0.1f: one lane would compute `x * 0.1` in double.

    friend Float operator+(Float a, Float b) { return BITSAL_EACH(Float, a[r] + b[r]); }
    friend Float operator-(Float a, Float b) { return BITSAL_EACH(Float, a[r] - b[r]); }
    friend Float operator*(Float a, Float b) { return BITSAL_EACH(Float, a[r] * b[r]); }
    friend Float operator/(Float a, Float b) { return BITSAL_EACH(Float, a[r] / b[r]); }
    friend Float operator-(Float a) { return BITSAL_EACH(Float, simd::hn::Neg(a[r])); }
    friend Mask operator<(Float a, Float b) { return BITSAL_EACH(Mask, a[r] < b[r]); }
    friend Mask operator>(Float a, Float b) { return b < a; }
    friend Mask operator<=(Float a, Float b) { return BITSAL_EACH(Mask, a[r] <= b[r]); }
    friend Mask operator>=(Float a, Float b) { return b <= a; }
    friend Mask operator==(Float a, Float b) { return BITSAL_EACH(Mask, a[r] == b[r]); }
    friend Mask operator!=(Float a, Float b) { return !(a == b); }
    Float& operator+=(Float b) { return *this = *this + b; }
    Float& operator-=(Float b) { return *this = *this - b; }
    Float& operator*=(Float b) { return *this = *this * b; }
    Float& operator/=(Float b) { return *this = *this / b; }
};

struct Int : simd::Lanes<simd::hn::Vec<simd::Ints>> {
    explicit Int(const Registers& value) : Lanes{value} {}
    Int() : Int(0) {}
    Int(std::same_as<int> auto value) : Int(BITSAL_EACH(Int, simd::hn::Set(simd::Ints{}, value))) {}

    friend Int operator+(Int a, Int b) { return BITSAL_EACH(Int, a[r] + b[r]); }
    friend Int operator-(Int a, Int b) { return BITSAL_EACH(Int, a[r] - b[r]); }
    friend Int operator*(Int a, Int b) { return BITSAL_EACH(Int, a[r] * b[r]); }
    friend Int operator&(Int a, Int b) { return BITSAL_EACH(Int, a[r] & b[r]); }
    friend Int operator|(Int a, Int b) { return BITSAL_EACH(Int, a[r] | b[r]); }
    friend Int operator^(Int a, Int b) { return BITSAL_EACH(Int, a[r] ^ b[r]); }
    friend Int operator-(Int a) { return BITSAL_EACH(Int, simd::hn::Neg(a[r])); }
    friend Int operator<<(Int a, int bits) {
        return BITSAL_EACH(Int, simd::hn::ShiftLeftSame(a[r], bits));
    }
    friend Int operator>>(Int a, int bits) {
        return BITSAL_EACH(Int, simd::hn::ShiftRightSame(a[r], bits));
    }
    friend Int operator>>(Int a, Int bits) { return BITSAL_EACH(Int, a[r] >> bits[r]); }
    friend Mask operator<(Int a, Int b) {
        return BITSAL_EACH(Mask, simd::hn::RebindMask(simd::Floats{}, a[r] < b[r]));
    }
    friend Mask operator>(Int a, Int b) { return b < a; }
    friend Mask operator<=(Int a, Int b) { return !(b < a); }
    friend Mask operator>=(Int a, Int b) { return !(a < b); }
    friend Mask operator==(Int a, Int b) {
        return BITSAL_EACH(Mask, simd::hn::RebindMask(simd::Floats{}, a[r] == b[r]));
    }
    friend Mask operator!=(Int a, Int b) { return !(a == b); }
    Int& operator+=(Int b) { return *this = *this + b; }
    Int& operator-=(Int b) { return *this = *this - b; }
    Int& operator|=(Int b) { return *this = *this | b; }
};
// NOLINTEND(google-explicit-constructor)

template <class T>
concept Integer = std::same_as<T, Int> || std::same_as<T, int>;

inline Float select(Mask mask, Float yes, Float no) {
    return BITSAL_EACH(Float, simd::hn::IfThenElse(mask[r], yes[r], no[r]));
}

#if HWY_ARCH_X86
inline Float min(Float a, Float b) { return BITSAL_EACH(Float, simd::hn::Min(a[r], b[r])); }
inline Float max(Float a, Float b) { return BITSAL_EACH(Float, simd::hn::Max(a[r], b[r])); }
#else
// Arm's own instructions treat NaN and signed zeros differently.
inline Float min(Float a, Float b) { return select(a < b, a, b); }
inline Float max(Float a, Float b) { return select(a > b, a, b); }
#endif

inline Float abs(Float x) { return BITSAL_EACH(Float, simd::hn::Abs(x[r])); }
inline Float floor(Float x) { return BITSAL_EACH(Float, simd::hn::Floor(x[r])); }
inline Float sqrt(Float x) { return BITSAL_EACH(Float, simd::hn::Sqrt(x[r])); }
Float to_float(Integer auto x) {
    return BITSAL_EACH(Float, simd::hn::ConvertTo(simd::Floats{}, Int(x)[r]));
}

Int min(Integer auto a, Integer auto b) {
    return BITSAL_EACH(Int, simd::hn::Min(Int(a)[r], Int(b)[r]));
}
Int max(Integer auto a, Integer auto b) {
    return BITSAL_EACH(Int, simd::hn::Max(Int(a)[r], Int(b)[r]));
}

namespace simd {

inline Int bits_of(Float x) { return BITSAL_EACH(Int, hn::BitCast(Ints{}, x[r])); }
inline Float float_from_bits(Int bits) {
    return BITSAL_EACH(Float, hn::BitCast(Floats{}, bits[r]));
}

/// Highway's conversion also mends overflow, which costs four more instructions and cannot happen.
inline Int truncate(Float x) {
    using Words [[gnu::vector_size(4 * register_lanes)]] = std::int32_t;
    using Register = hn::Vec<Ints>;
    return BITSAL_EACH(Int, __builtin_bit_cast(Register, __builtin_convertvector(x[r].raw, Words)));
}

inline bool any(Mask mask) {
    return !hn::AllFalse(Floats{}, hn::Or(mask[0], mask[register_count - 1]));
}
inline bool all(Mask mask) {
    return hn::AllTrue(Floats{}, hn::And(mask[0], mask[register_count - 1]));
}

}  // namespace simd

/// As floats, since AVX2 would otherwise spread the mask to bytes first.
Int select(Mask mask, Integer auto yes, Integer auto no) {
    return simd::bits_of(select(mask, simd::float_from_bits(yes), simd::float_from_bits(no)));
}

}  // namespace bitsal::shading
