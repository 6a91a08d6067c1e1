#pragma once

#include <bitsal/mesh.h>

#include <optional>

#include "prepare/meshlets.h"

namespace bitsal {

/// A mesh in the form that the pipeline reads.
class PreparedMesh {
public:
    struct Variant {
        MeshletLayout layout;
        MeshletShape shape;
        pipeline::Geometry geometry;
        Bounds bounds;
    };

    /// What the frame's passes need of it.
    struct Needs {
        bool any_order = false;
        bool file_order = false;
        bool smooth_normals = false;
    };

    /// Makes what is needed and missing. Throws `Error` if the mesh is inconsistent.
    void prepare(const Mesh& mesh, const Needs& needs, Workers& workers);
    bool has(const Needs& needs) const;

    const Variant& variant(bool in_file_order) const { return *variants_[in_file_order ? 1 : 0]; }
    std::size_t vertex_count() const { return packed_.size(); }

private:
    void pack(const Mesh& mesh, Workers& workers);
    void make_variant(MeshletRules rules, Workers& workers);

    pipeline::Geometry geometry_;  ///< Without meshlets.
    Buffer<shading::PackedVertex> packed_;
    Buffer<std::int32_t> corners_;
    Buffer<shading::Float4> colors_;
    Buffer<shading::Float4> tangents_;
    Buffer<shading::Float4> second_uvs_;
    Buffer<shading::Float4> smooth_normals_;
    std::optional<Variant> variants_[2];
};

/// For each vertex, the mean normal of the triangles that meet at its position, weighted by their
/// angle there.
Buffer<shading::Float4> smooth_normals(const pipeline::Geometry& geometry,
                                       std::size_t vertex_count);

}  // namespace bitsal
