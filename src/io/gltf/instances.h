// EXT_mesh_gpu_instancing draws a node's mesh many times, from arrays of transforms.
#pragma once

#include "io/gltf/accessors.h"

namespace bitsal::io::gltf {

struct InstanceArrays {
    std::size_t count = 0;  ///< 0 for a node that is not instanced.
    std::optional<Accessor> translations;
    std::optional<Accessor> rotations;
    std::optional<Accessor> scales;
};

InstanceArrays find_instances(Asset& asset, Buffers& buffers, const Json& node);

/// As `Node::instances`.
std::vector<glm::dmat4> read_instances(ByteReader& reader, const InstanceArrays& arrays);

}  // namespace bitsal::io::gltf
