#pragma once

#include <bitsal/mesh.h>

namespace bitsal::io::gltf {

/// Cuts meshes out of a large shared set of vertices, each in time that depends on its own size.
class MeshCutter {
public:
    explicit MeshCutter(const Mesh& vertices)
        : vertices_(vertices), new_numbers_(vertices.positions.size(), unused) {}

    /// A mesh of only the vertices that `indices` names, in the order that they had.
    Mesh used_part(std::vector<std::uint32_t> indices);

private:
    static constexpr std::uint32_t unused = ~0u;

    /// Rewrites `indices`, and returns the old number of each vertex that they use.
    std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& indices);

    const Mesh& vertices_;
    std::vector<std::uint32_t> new_numbers_;  ///< All `unused` between calls.
};

}  // namespace bitsal::io::gltf
