// Pictures to and from files. Each function throws `Error`, naming the file. A file that is
// written appears whole or not at all.
#pragma once

#include <bitsal/image.h>

#include <filesystem>

namespace bitsal {

/// PNG, JPEG, WebP, TGA or BMP.
Image read_image(const std::filesystem::path& path);

/// Radiance HDR or OpenEXR, as three channels.
FloatImage read_hdr_image(const std::filesystem::path& path);

void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace bitsal
