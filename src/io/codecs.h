// One decoder an image format. Each throws `Error` with the cause alone; the caller adds the name.
#pragma once

#include <bitsal/image.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace bitsal::io {

Image decode_png(std::string_view bytes);
Image16 decode_png16(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_webp(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_tga(std::string_view bytes);
FloatImage decode_radiance(std::string_view bytes);
/// The values as they are stored: RGB, or RGBA.
FloatImage decode_exr(std::string_view bytes, bool with_alpha);

/// `encode_exr` of an image whose shape has been checked.
std::string exr_file(const FloatImage& image);

/// TGA has no signature, so this tells only whether the header's fields are plausible.
bool could_be_tga(std::string_view bytes);

/// The most bytes that one byte of a ZIP stream can stand for.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

/// Refuses a header's size if it passes the limit, or if it is large and far more than
/// `most_pixels`, which is what the rest of the file could hold.
void check_image_size(std::int64_t width, std::int64_t height, std::uint64_t most_pixels,
                      int channels = 4);

/// Transparent black, once `check_image_size` allows it.
Image blank_image(std::int64_t width, std::int64_t height, std::uint64_t most_pixels);

/// BMP and TGA writers often leave a fourth byte zero, and do not mean an invisible picture.
void make_opaque_if_invisible(Image& image);

inline const std::uint8_t* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

}  // namespace bitsal::io
