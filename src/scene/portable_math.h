// The standard library leaves the last bit of `sin`, and all of its random distributions, to each
// implementation. These use only exactly rounded operations, so a scene is the same everywhere.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

namespace bitsal {

/// The cosine and the sine. Right angles are exact, so the seams of round shapes close.
inline glm::dvec2 unit_circle(double degrees) {
    const double within_turn = std::remainder(degrees, 360);
    const double quarters = std::round(within_turn / 90);
    const double x = glm::radians(within_turn - 90 * quarters);
    // Within 45 degrees of zero, Taylor's series reach full precision by the 18th power.
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * x * x / (power * (power - 1));
        sine = 1 - sine * x * x / (power * (power + 1));
    }
    sine *= x;
    if (std::abs(quarters) == 1) {
        return quarters * glm::dvec2(-sine, cosine);
    }
    return (quarters == 0 ? 1.0 : -1.0) * glm::dvec2(cosine, sine);
}

/// Steele, Lea and Flood's SplitMix64 generator.
class SeededRandom {
public:
    explicit SeededRandom(std::uint64_t seed) : state_(seed) {}

    double between(double low, double high) {
        state_ += 0x9e3779b97f4a7c15;
        std::uint64_t bits = state_;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        bits ^= bits >> 31;
        return low + (high - low) * (static_cast<double>(bits >> 11) * 0x1p-53);
    }

private:
    std::uint64_t state_;
};

}  // namespace bitsal
