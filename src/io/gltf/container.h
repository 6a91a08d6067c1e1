#pragma once

#include <optional>

#include "io/gltf/bytes.h"

namespace bitsal::io::gltf {

/// A .gltf file is all JSON. A .glb file packs the JSON and one buffer as chunks.
struct Container {
    Bytes json;
    std::optional<Bytes> binary;
};

/// Tells the two apart by content.
Container open_container(const std::filesystem::path& path);

}  // namespace bitsal::io::gltf
