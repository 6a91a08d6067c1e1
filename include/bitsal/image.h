#pragma once

#include <cstdint>
#include <vector>

namespace bitsal {

/// 8-bit RGBA with straight alpha, in rows from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;

    bool operator==(const Image&) const = default;
};

/// As `Image`, with values up to 65535.
struct Image16 {
    int width = 0;
    int height = 0;
    std::vector<std::uint16_t> rgba;
};

/// `channels` floats a pixel, in rows from the top. Colors are linear light.
struct FloatImage {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<float> values;
};

/// The sRGB transfer functions, on values from 0 to 1.
double linear_from_srgb(double encoded);
double srgb_from_linear(double linear);

}  // namespace bitsal
