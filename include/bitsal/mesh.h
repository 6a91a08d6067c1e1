#pragma once

#include <bitsal/state.h>

#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace bitsal {

/// Offsets that are added to a mesh's vertices, scaled by a weight. Each is empty or one a vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

/// Vertex data in the mesh's own space. Every attribute is empty or has one entry a position.
/// Front faces are counter-clockwise. A renderer caches what it derives from a mesh, so make a
/// new mesh rather than changing one that has been drawn.
struct Mesh {
    Topology topology = Topology::triangles;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   ///< Without them, each triangle is shaded flat.
    std::vector<glm::vec4> tangents;  ///< w is the handedness. Without them, they follow the UVs.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> second_uvs;
    std::vector<glm::vec4> colors;  ///< Linear light.
    /// Indices into `Skin::joints` and their weights, four a vertex in each set.
    std::vector<std::vector<glm::u16vec4>> joint_sets;
    std::vector<std::vector<glm::vec4>> weight_sets;
    std::vector<MorphTarget> morph_targets;
    /// Three a triangle, two a line or one a point. Empty takes the vertices in order.
    std::vector<std::uint32_t> indices;

    std::size_t corners_per_primitive() const {
        return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1;
    }
    std::size_t primitive_count() const {
        return (indices.empty() ? positions.size() : indices.size()) / corners_per_primitive();
    }
};

}  // namespace bitsal
