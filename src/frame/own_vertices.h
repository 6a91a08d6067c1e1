// Draws that cannot share their mesh's vertices: the skinned, the morphed, the deformed, and those
// whose shader has varyings. Their bounds are measured after they have moved, so culling and
// shadows stay right whatever a deformer does.
#pragma once

#include "frame/materials.h"
#include "frame/skinning.h"

namespace bitsal {

/// Its buffers are kept from frame to frame.
struct OwnVertices {
    const PreparedMesh* prepared = nullptr;
    const BoundPass* pass = nullptr;
    MeshPose pose;  ///< Its mesh is null if there is no skin or morph.
    glm::dmat4 world_from_local{1.0};
    bool mirrored = false;

    pipeline::Geometry geometry;
    Bounds bounds;
    Buffer<shading::PackedVertex> packed;
    Buffer<shading::Float4> tangents;
    Buffer<shading::Float4> smooth_normals;
    Buffer<shading::Float4> varyings;
    MeshletShape shape;

    const PreparedMesh::Variant& rest() const {
        return prepared->variant(pass->state.draws_forward());
    }
    bool moves() const { return pose.mesh != nullptr || !pass->deformers.empty(); }
};

/// What shaders need to know to work on vertices.
struct VertexContext {
    const shading::Lighting* scene = nullptr;
    glm::dvec3 origin{0.0};
    shading::Tracer* tracer = nullptr;
};

/// Fills in each one's `geometry` and `bounds`.
void move_vertices(std::span<OwnVertices* const> draws, const VertexContext& context,
                   Workers& workers);

/// Poses and deforms some of a draw's vertices, starting from the mesh's own.
void move_run(const OwnVertices& draw, const VertexContext& context, std::size_t first,
              std::size_t end);

/// Runs the `vertex` shaders. They may read shadow maps, so this comes after those are drawn.
void fill_varyings(std::span<OwnVertices* const> draws, const VertexContext& context,
                   Workers& workers);

/// The batch that a draw's `deform` or `vertex` function gets for these vertices.
shading::VertexBatch vertex_batch(const OwnVertices& draw, const VertexContext& context,
                                  std::size_t first, std::size_t end);

}  // namespace bitsal
