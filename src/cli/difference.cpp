#include "cli/difference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace bitsal::cli {
namespace {

constexpr int region_side = 32;

// The two kinds of picture differ in these three ways.

std::span<const std::uint16_t> values_of(const Image16& image) { return image.rgba; }
std::span<const float> values_of(const FloatImage& image) { return image.values; }

constexpr double white_of(const Image16& /*image*/) { return UINT16_MAX; }
constexpr double white_of(const FloatImage& /*image*/) { return 1; }

/// `at` is the place of the pixel's first channel. Premultiplied color shows whatever its alpha.
bool is_unseen(const Image16& image, std::size_t at) { return image.rgba[at + 3] == 0; }
bool is_unseen(const FloatImage& /*image*/, std::size_t /*at*/) { return false; }

/// NaN matches NaN, and is infinitely far from every number.
double distance_between(double a, double b) {
    if (a == b || (std::isnan(a) && std::isnan(b))) {
        return 0;
    }
    return std::isnan(a - b) ? std::numeric_limits<double>::infinity() : std::abs(a - b);
}

struct PixelError {
    double largest = 0;
    double squared = 0;
};

template <class Picture>
PixelError pixel_error(const Picture& a, const Picture& b, std::size_t at) {
    if (is_unseen(a, at) && is_unseen(b, at)) {
        return {};
    }
    PixelError error;
    for (std::size_t channel = at; channel < at + 4; ++channel) {
        const double levels =
            distance_between(values_of(a)[channel], values_of(b)[channel]) * 255 / white_of(a);
        error = {std::max(error.largest, levels), error.squared + levels * levels};
    }
    return error;
}

bool has_alpha(const auto& image) {
    for (std::size_t at = 3; at < values_of(image).size(); at += 4) {
        if (values_of(image)[at] != white_of(image)) {
            return true;
        }
    }
    return false;
}

/// NaN becomes 0.
std::uint8_t clamped_level(double level, double most) {
    return static_cast<std::uint8_t>(level > 0 ? std::min(level, most) : 0);
}

/// The differing pixels of one square.
struct Square {
    double squared = 0;
    int left = INT32_MAX;
    int top = INT32_MAX;
    int right = 0;
    int bottom = 0;

    void add(int x, int y, double error) {
        *this = {squared + error, std::min(left, x), std::min(top, y), std::max(right, x), y};
    }
};

}  // namespace

template <class Picture>
Difference measure_difference(const Picture& a, const Picture& b, double tolerance) {
    const std::size_t columns = a.width / region_side + 1;
    std::vector<Square> squares(columns * (a.height / region_side + 1));
    Difference difference;
    double squared = 0;
    std::size_t at = 0;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x, at += 4) {
            const PixelError error = pixel_error(a, b, at);
            squared += error.squared;
            difference.largest = std::max(difference.largest, error.largest);
            if (error.largest > tolerance) {
                ++difference.pixels;
                squares[y / region_side * columns + x / region_side].add(x, y, error.squared);
            }
        }
    }
    const double values = (has_alpha(a) || has_alpha(b) ? 4.0 : 3.0) * a.width * a.height;
    difference.psnr = 10 * std::log10(255.0 * 255.0 * values / squared);
    if (difference.pixels > 0) {
        const Square worst = std::ranges::max(squares, {}, &Square::squared);
        difference.worst = {worst.left, worst.top, worst.right - worst.left + 1,
                            worst.bottom - worst.top + 1};
    }
    return difference;
}

template <class Picture>
Image difference_picture(const Picture& a, const Picture& b, double tolerance) {
    const auto values = values_of(a);
    Image picture{a.width, a.height, std::vector<std::uint8_t>(values.size())};
    for (std::size_t at = 0; at < values.size(); at += 4) {
        const double error = pixel_error(a, b, at).largest;
        constexpr double dim_white = 85;
        const std::uint8_t gray = clamped_level(
            (values[at] + values[at + 1] + values[at + 2]) * dim_white / (3 * white_of(a)),
            dim_white);
        using Color = std::array<std::uint8_t, 4>;
        const Color color = error > tolerance ? Color{255, clamped_level(error, 255), 0, 255}
                                              : Color{gray, gray, gray, 255};
        std::ranges::copy(color, &picture.rgba[at]);
    }
    return picture;
}

template Difference measure_difference(const Image16&, const Image16&, double);
template Difference measure_difference(const FloatImage&, const FloatImage&, double);
template Image difference_picture(const Image16&, const Image16&, double);
template Image difference_picture(const FloatImage&, const FloatImage&, double);

}  // namespace bitsal::cli
