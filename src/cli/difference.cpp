#include "cli/difference.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bitsal::cli {
namespace {

constexpr double steps_a_level = 257;
constexpr int region_side = 32;

struct PixelError {
    double largest = 0;
    double squared = 0;
};

/// `at` is the place of the pixel's first channel.
PixelError pixel_error(const Image16& a, const Image16& b, std::size_t at) {
    if (a.rgba[at + 3] == 0 && b.rgba[at + 3] == 0) {
        return {};
    }
    std::int64_t largest = 0;
    std::int64_t squared = 0;
    for (std::size_t channel = at; channel < at + 4; ++channel) {
        const std::int64_t steps = std::abs(a.rgba[channel] - b.rgba[channel]);
        largest = std::max(largest, steps);
        squared += steps * steps;
    }
    return {largest / steps_a_level, squared / (steps_a_level * steps_a_level)};
}

bool has_alpha(const Image16& image) {
    for (std::size_t at = 3; at < image.rgba.size(); at += 4) {
        if (image.rgba[at] != UINT16_MAX) {
            return true;
        }
    }
    return false;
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

Difference measure_difference(const Image16& a, const Image16& b, double tolerance) {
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

Image difference_picture(const Image16& a, const Image16& b, double tolerance) {
    Image picture{a.width, a.height, std::vector<std::uint8_t>(a.rgba.size())};
    for (std::size_t at = 0; at < a.rgba.size(); at += 4) {
        const double error = pixel_error(a, b, at).largest;
        const auto gray = static_cast<std::uint8_t>((a.rgba[at] + a.rgba[at + 1] + a.rgba[at + 2]) /
                                                    (9 * steps_a_level));
        using Color = std::array<std::uint8_t, 4>;
        const Color color = error > tolerance ? Color{255, static_cast<std::uint8_t>(error), 0, 255}
                                              : Color{gray, gray, gray, 255};
        std::ranges::copy(color, &picture.rgba[at]);
    }
    return picture;
}

}  // namespace bitsal::cli
