// Pictures to and from files. Each function throws `Error`, naming the file if it has one.
#pragma once

#include <bitsal/image.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace bitsal {

/// PNG, JPEG, WebP, TGA or BMP.
Image read_image(const std::filesystem::path& path);

/// As `read_image`, keeping every bit of a 16-bit PNG.
Image16 read_image16(const std::filesystem::path& path);

/// Radiance HDR or OpenEXR, as three channels.
FloatImage read_hdr_image(const std::filesystem::path& path);

/// OpenEXR as RGBA, with every value as it is stored. A lone channel is gray, and no alpha is 1.
FloatImage read_exr(const std::filesystem::path& path);

/// The file appears whole or not at all. A file that was there survives a failure, and passes on
/// its permissions. Links are followed, and devices and pipes are written in place. The folder
/// must exist.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws what `write_file` would for a bad path, and changes nothing.
void check_writable(const std::filesystem::path& path);

/// `write_file` of `encode_png`.
void write_png(const std::filesystem::path& path, const Image& image);

// Each encoder returns a file's bytes, which are the same for the same picture.

/// 8 bits a channel, without alpha if every pixel is opaque.
std::string encode_png(const Image& image);

/// 16 bits a channel from values of 0 to 1 that are already encoded, such as `Frame::display`.
std::string encode_png16(const FloatImage& image);

/// 16-bit gray whose values are the ids. Throws if one passes 65535.
std::string encode_png16(std::span<const std::uint32_t> ids, int width, int height);

/// OpenEXR with 32-bit channels Y, RGB or RGBA. The values are stored as given; by the format's
/// convention, color is premultiplied by alpha.
std::string encode_exr(const FloatImage& image);

/// A NumPy float32 array: height x width, and x channels if there is more than one.
std::string encode_npy(const FloatImage& image);

/// A NumPy uint32 array, height x width.
std::string encode_npy(std::span<const std::uint32_t> ids, int width, int height);

}  // namespace bitsal
