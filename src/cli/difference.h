// How two pictures differ. A `Picture` is an `Image16`, or a `FloatImage` of premultiplied RGBA.
// Differences are in 8-bit levels: white, which in floats is 1, is 255 of them.
#pragma once

#include <bitsal/image.h>

#include <cstdint>

namespace bitsal::cli {

struct PixelRegion {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Difference {
    std::int64_t pixels = 0;  ///< Those with a channel that is off by more than the tolerance.
    double largest = 0;       ///< Of any channel.
    double psnr = 0;          ///< Decibels, over R, G, B and any alpha. Infinite if they are equal.
    /// Of the 32 x 32 squares, the one where those pixels are most wrong, shrunk to fit them.
    PixelRegion worst;
};

/// The pictures have the same size. With straight alpha, the colors of pixels that both leave
/// fully transparent are not compared.
template <class Picture>
Difference measure_difference(const Picture& a, const Picture& b, double tolerance);

/// `a` in dim gray, with the pixels that differ from red, for the least, to yellow.
template <class Picture>
Image difference_picture(const Picture& a, const Picture& b, double tolerance);

}  // namespace bitsal::cli
