// People name a triangle by its node and its number. The pipeline knows only draws and ids.
#pragma once

#include "inspect/replay.h"

namespace bitsal::inspect {

struct DrawnVertex {
    int draw = 0;
    std::int32_t number = 0;  ///< In the draw's mesh.
};

/// These two throw `Error` if the frame has no such thing.
std::int32_t id_of_triangle(Replay& replay, const Element& triangle);
DrawnVertex find_vertex(const Replay& replay, const Element& vertex);

Element triangle_of_id(const Replay& replay, std::int32_t id);
/// The vertices of the node's parts that come before the draw's.
std::int64_t vertices_before(const Replay& replay, int draw);

/// Its name, with "#" and its id if the name alone would mean another node.
std::string node_label(const Scene& scene, NodeId node);

}  // namespace bitsal::inspect
