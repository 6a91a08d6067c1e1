#pragma once

#include <bitsal/animation.h>

#include "io/gltf/json.h"

namespace bitsal::io::gltf {

struct PlacedNode {
    Json json;
    std::size_t index = 0;  ///< In the file's "nodes".
    std::optional<NodeId> parent;
    bool shown = true;  ///< False for a node outside the scene that only carries a skin's joints.
};

/// The nodes of one of a file's scenes, depth first. A node's place in `nodes` is its `NodeId`.
struct Hierarchy {
    std::vector<PlacedNode> nodes;
    std::vector<std::optional<NodeId>> ids;  ///< By index in the file.
};

/// `scene` is a name, a number, or empty for the file's default. Fails unless the file's nodes
/// form trees, within the limits.
Hierarchy read_hierarchy(const Json& root, std::string_view scene);

/// A node's translation, rotation and scale, or those that make up its matrix.
Transform read_rest_transform(const Json& node);
glm::dmat4 read_local_matrix(const Json& node);

}  // namespace bitsal::io::gltf
