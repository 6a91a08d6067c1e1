// Morph targets and skins: the two deformers that a file carries as data.
#pragma once

#include <bitsal/scene.h>
#include <bitsal/shading/data.h>

#include <span>

namespace bitsal {

/// How one mesh is posed.
struct MeshPose {
    const Mesh* mesh = nullptr;
    std::span<const float> morph_weights;
    std::span<const glm::mat4> joints;  ///< Each takes a vertex at rest to the draw's own space.
};

struct PosedSkin {
    /// Vertices are skinned into a space that stays near them, so that floats are precise enough.
    glm::dmat4 world_from_local{1.0};
    std::vector<glm::mat4> joints;
};

/// Throws `Error` if the skin is inconsistent.
PosedSkin pose_skin(const Skin& skin, const Pose& pose);

/// Where posed vertices go. Tangents and smooth normals are null if the mesh has none.
struct PosedVertices {
    shading::PackedVertex* packed = nullptr;
    shading::Float4* tangents = nullptr;
    shading::Float4* smooth_normals = nullptr;
};

void pose_vertices(const MeshPose& pose, const shading::VertexBuffers& rest, std::size_t first,
                   std::size_t end, const PosedVertices& posed);

}  // namespace bitsal
