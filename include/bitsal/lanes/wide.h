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
}  // namespace simd

inline constexpr int lane_count = HWY_LANES(float);

// NOLINTBEGIN(google-explicit-constructor): a plain value converts by going to every lane.
struct Mask {
    simd::hn::Mask<simd::Floats> lanes;

    Mask() : Mask(false) {}
    Mask(std::same_as<bool> auto value)
        : lanes(simd::hn::FirstN(simd::Floats{}, value ? lane_count : 0)) {}
    explicit Mask(decltype(lanes) value) : lanes(value) {}

    friend Mask operator&&(Mask a, Mask b) { return Mask(simd::hn::And(a.lanes, b.lanes)); }
    friend Mask operator||(Mask a, Mask b) { return Mask(simd::hn::Or(a.lanes, b.lanes)); }
    friend Mask operator!=(Mask a, Mask b) { return Mask(simd::hn::Xor(a.lanes, b.lanes)); }
    friend Mask operator!(Mask a) { return Mask(simd::hn::Not(a.lanes)); }
};

struct Float {
    simd::hn::Vec<simd::Floats> lanes;

    Float() : Float(0.0f) {}
    Float(float value) : lanes(simd::hn::Set(simd::Floats{}, value)) {}
    Float(int value) : Float(static_cast<float>(value)) {}
    Float(double) = delete;  // Write 0.1f: one lane would compute `x * 0.1` in double.
    explicit Float(decltype(lanes) value) : lanes(value) {}

    friend Float operator+(Float a, Float b) { return Float(a.lanes + b.lanes); }
    friend Float operator-(Float a, Float b) { return Float(a.lanes - b.lanes); }
    friend Float operator*(Float a, Float b) { return Float(a.lanes * b.lanes); }
    friend Float operator/(Float a, Float b) { return Float(a.lanes / b.lanes); }
    friend Float operator-(Float a) { return Float(simd::hn::Neg(a.lanes)); }
    friend Mask operator<(Float a, Float b) { return Mask(a.lanes < b.lanes); }
    friend Mask operator>(Float a, Float b) { return b < a; }
    friend Mask operator<=(Float a, Float b) { return Mask(a.lanes <= b.lanes); }
    friend Mask operator>=(Float a, Float b) { return b <= a; }
    friend Mask operator==(Float a, Float b) { return Mask(a.lanes == b.lanes); }
    friend Mask operator!=(Float a, Float b) { return !(a == b); }
    Float& operator+=(Float b) { return *this = *this + b; }
    Float& operator-=(Float b) { return *this = *this - b; }
    Float& operator*=(Float b) { return *this = *this * b; }
    Float& operator/=(Float b) { return *this = *this / b; }
};

struct Int {
    simd::hn::Vec<simd::Ints> lanes;

    Int() : Int(0) {}
    Int(std::same_as<int> auto value) : lanes(simd::hn::Set(simd::Ints{}, value)) {}
    explicit Int(decltype(lanes) value) : lanes(value) {}

    friend Int operator+(Int a, Int b) { return Int(a.lanes + b.lanes); }
    friend Int operator-(Int a, Int b) { return Int(a.lanes - b.lanes); }
    friend Int operator*(Int a, Int b) { return Int(a.lanes * b.lanes); }
    friend Int operator&(Int a, Int b) { return Int(a.lanes & b.lanes); }
    friend Int operator|(Int a, Int b) { return Int(a.lanes | b.lanes); }
    friend Int operator^(Int a, Int b) { return Int(a.lanes ^ b.lanes); }
    friend Int operator-(Int a) { return Int(simd::hn::Neg(a.lanes)); }
    friend Int operator<<(Int a, int bits) { return Int(simd::hn::ShiftLeftSame(a.lanes, bits)); }
    friend Int operator>>(Int a, int bits) { return Int(simd::hn::ShiftRightSame(a.lanes, bits)); }
    friend Mask operator<(Int a, Int b) { return mask(a.lanes < b.lanes); }
    friend Mask operator>(Int a, Int b) { return b < a; }
    friend Mask operator<=(Int a, Int b) { return !(b < a); }
    friend Mask operator>=(Int a, Int b) { return !(a < b); }
    friend Mask operator==(Int a, Int b) { return mask(a.lanes == b.lanes); }
    friend Mask operator!=(Int a, Int b) { return !(a == b); }
    Int& operator+=(Int b) { return *this = *this + b; }
    Int& operator-=(Int b) { return *this = *this - b; }
    Int& operator|=(Int b) { return *this = *this | b; }

private:
    static Mask mask(simd::hn::Mask<simd::Ints> value) {
        return Mask(simd::hn::RebindMask(simd::Floats{}, value));
    }
};
// NOLINTEND(google-explicit-constructor)

template <class T>
concept Integer = std::same_as<T, Int> || std::same_as<T, int>;

inline Float select(Mask mask, Float yes, Float no) {
    return Float(simd::hn::IfThenElse(mask.lanes, yes.lanes, no.lanes));
}

#if HWY_ARCH_X86
inline Float min(Float a, Float b) { return Float(simd::hn::Min(a.lanes, b.lanes)); }
inline Float max(Float a, Float b) { return Float(simd::hn::Max(a.lanes, b.lanes)); }
#else
// Arm's own instructions treat NaN and signed zeros differently.
inline Float min(Float a, Float b) { return select(a < b, a, b); }
inline Float max(Float a, Float b) { return select(a > b, a, b); }
#endif

inline Float abs(Float x) { return Float(simd::hn::Abs(x.lanes)); }
inline Float floor(Float x) { return Float(simd::hn::Floor(x.lanes)); }
inline Float sqrt(Float x) { return Float(simd::hn::Sqrt(x.lanes)); }
Float to_float(Integer auto x) { return Float(simd::hn::ConvertTo(simd::Floats{}, Int(x).lanes)); }

Int min(Integer auto a, Integer auto b) { return Int(simd::hn::Min(Int(a).lanes, Int(b).lanes)); }
Int max(Integer auto a, Integer auto b) { return Int(simd::hn::Max(Int(a).lanes, Int(b).lanes)); }
Int select(Mask mask, Integer auto yes, Integer auto no) {
    const auto lanes = simd::hn::RebindMask(simd::Ints{}, mask.lanes);
    return Int(simd::hn::IfThenElse(lanes, Int(yes).lanes, Int(no).lanes));
}

namespace simd {

inline Int bits_of(Float x) { return Int(hn::BitCast(Ints{}, x.lanes)); }
inline Float float_from_bits(Int bits) { return Float(hn::BitCast(Floats{}, bits.lanes)); }
inline Int truncate(Float x) { return Int(hn::ConvertTo(Ints{}, x.lanes)); }
inline Int round_to_int(Float x) { return Int(hn::NearestInt(x.lanes)); }

inline bool any(Mask mask) { return !hn::AllFalse(Floats{}, mask.lanes); }
inline bool all(Mask mask) { return hn::AllTrue(Floats{}, mask.lanes); }

inline unsigned lane_bits(Mask mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Floats{}, mask.lanes, reinterpret_cast<std::uint8_t*>(&bits));
    return static_cast<unsigned>(bits);
}

inline Mask mask_from_bits(unsigned bits) {
    const std::uint64_t bytes = bits;
    return Mask(hn::LoadMaskBits(Floats{}, reinterpret_cast<const std::uint8_t*>(&bytes)));
}

}  // namespace simd
}  // namespace bitsal::shading
