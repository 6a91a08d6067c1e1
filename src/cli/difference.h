// How two pictures differ. Differences are in 8-bit levels, of which a 16-bit step is 1/257.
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

/// The pictures have the same size. The colors of pixels that both leave fully transparent are
/// not compared.
Difference measure_difference(const Image16& a, const Image16& b, double tolerance);

/// `a` in dim gray, with the pixels that differ from red, for the least, to yellow.
Image difference_picture(const Image16& a, const Image16& b, double tolerance);

}  // namespace bitsal::cli
