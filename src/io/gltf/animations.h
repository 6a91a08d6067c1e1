#pragma once

#include "io/gltf/accessors.h"
#include "io/gltf/hierarchy.h"

namespace bitsal::io::gltf {

/// Keyframes for one property of one node, checked but not yet read.
struct Channel {
    std::size_t animation = 0;
    NodeId node = 0;
    Curve Track::*curve = nullptr;
    Interpolation interpolation = Interpolation::linear;
    Accessor times;
    Accessor values;
};

/// Finds the channels that move the scene's nodes, and claims their memory. `target_counts` holds
/// the number of morph targets of each node.
std::vector<Channel> plan_animations(Asset& asset, Buffers& buffers, const Hierarchy& hierarchy,
                                     std::span<const std::size_t> target_counts);

std::vector<Animation> read_animations(const Json& root, ByteReader& reader,
                                       const Hierarchy& hierarchy,
                                       const std::vector<Channel>& channels);

}  // namespace bitsal::io::gltf
