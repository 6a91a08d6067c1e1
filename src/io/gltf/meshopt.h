// EXT_meshopt_compression packs a buffer view. `extension` is the view's extension object.
#pragma once

#include "io/gltf/json.h"

namespace bitsal::io::gltf {

/// Fails if the stream is too short for its count, or the decoder could not take its layout.
std::size_t meshopt_decoded_size(const Json& extension);

std::string decode_meshopt(const Json& extension, std::string_view stream);

}  // namespace bitsal::io::gltf
