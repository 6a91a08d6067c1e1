#pragma once

#include <bitsal/load.h>
#include <bitsal/texture.h>

#include <string_view>

#include "io/files.h"

namespace bitsal::io {

/// PNG, JPEG, WebP, BMP or TGA. Throws `Error`, starting with `name`.
Image decode_image(std::string_view bytes, const std::string& name);

/// A source that reads and decodes the named file when a shader needs it. If the file is not
/// found the result is null, and `document.missing` says so.
std::shared_ptr<const TextureSource> texture_file(std::string_view name, const FileFinder& finder,
                                                  Document& document);

}  // namespace bitsal::io
