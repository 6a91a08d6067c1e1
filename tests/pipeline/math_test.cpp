#include <cmath>
#include <limits>

#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

/// The worst of |ours - exact| / max(|exact|, floor) from `low` to `high`.
double worst_error(Float (*ours)(Float), auto exact, double low, double high, double floor) {
    Seeded random(6);
    double worst = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        const auto x = static_cast<float>(random.between(low, high));
        const double want = exact(static_cast<double>(x));
        const double error =
            std::abs(static_cast<double>(ours(x)) - want) / std::max(std::abs(want), floor);
        worst = error <= worst ? worst : error;
    }
    return worst;
}

TEST_CASE("The lane math agrees with the C library") {
    const auto exact_log2 = [](double x) { return std::log2(x); };
    CHECK(worst_error(
              shading::exp2, [](double x) { return std::exp2(x); }, -79, 126, 0) < 3e-7);
    CHECK(worst_error(
              shading::exp, [](double x) { return std::exp(x); }, -20, 20, 0) < 3e-6);
    CHECK(worst_error(shading::log2, exact_log2, 1e-6, 4, 1) < 2e-6);
    CHECK(worst_error(shading::log2, exact_log2, 4, 1e30, 1) < 2e-6);
    CHECK(worst_error(
              shading::log, [](double x) { return std::log(x); }, 1e-6, 100, 1) < 2e-6);
    CHECK(worst_error(
              shading::sin, [](double x) { return std::sin(x); }, -7, 7, 1) < 2e-6);
    CHECK(worst_error(
              shading::cos, [](double x) { return std::cos(x); }, -100, 100, 1) < 2e-5);
    CHECK(worst_error([](Float x) { return shading::pow(x, 32.0f); },
                      [](double x) { return std::pow(x, 32); }, 0, 1, 1) < 5e-5);
}

TEST_CASE("The sRGB curves are within a tenth of an 8-bit step") {
    const auto encode = [](double x) {
        return x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
    };
    CHECK(worst_error(shading::srgb_from_linear, encode, 0, 1, 1) < 0.1 / 255);
    CHECK(worst_error(shading::srgb_from_linear, encode, 0, 0.02, 1) < 0.1 / 255);
    for (int byte = 0; byte < 256; ++byte) {
        const Float linear = shading::linear_from_srgb(to_float(byte) / 255);
        REQUIRE_THAT(encode(static_cast<double>(linear)) * 255, WithinAbs(byte, 0.1));
    }
}

TEST_CASE("The lane math has a defined answer outside its domain") {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    CHECK(shading::exp2(0.0f) == 1);
    CHECK(shading::exp2(-infinity) == 0);
    CHECK(shading::log2(1.0f) == 0);
    CHECK(shading::log2(-1.0f) == -126);
    CHECK(shading::pow(-2.0f, 2.0f) == 0);
    CHECK(saturate(not_a_number) == 0);
    CHECK(to_int(-2.7f) == -2);
    CHECK(to_int(infinity) > 2'000'000'000);
    CHECK(shading::mod(-1.0f, 4.0f) == 3);
    CHECK(length(normalize(Vec3())) == 0);
}

}  // namespace
}  // namespace bitsal::pipeline
