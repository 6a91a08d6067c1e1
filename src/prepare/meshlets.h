// Meshlets are made once for a mesh. Their shape is fitted again whenever its vertices move.
#pragma once

#include <bitsal/bounds.h>

#include <array>

#include "pipeline/draws.h"
#include "support/buffer.h"
#include "support/parallel.h"

namespace bitsal {

/// Which vertices and triangles each meshlet has. See `pipeline::Meshlets`.
struct MeshletLayout {
    std::vector<pipeline::Meshlet> list;
    std::vector<std::int32_t> vertex_numbers;
    Buffer<std::int32_t> corners;
    Buffer<std::int32_t> triangle_numbers;
};

struct MeshletRules {
    /// Otherwise nearby triangles are put together, so that more can be culled at once.
    bool in_file_order = false;
    /// Vertices in one place count as one. That is safe if they have nothing but a position.
    bool weld = false;
};

MeshletLayout make_meshlets(const pipeline::Geometry& geometry, std::size_t vertex_count,
                            MeshletRules rules, Workers& workers);

/// Where the meshlets of a layout are.
class MeshletShape {
public:
    void resize(const MeshletLayout& layout);
    /// Copies the positions of meshlets `first` to `end`, and boxes them.
    void fit(const MeshletLayout& layout, const shading::PackedVertex* vertices, std::size_t first,
             std::size_t end);
    /// After `fit`. Cones cost more than they save for a mesh that moves in every frame.
    void fit_cones(const MeshletLayout& layout, std::size_t first, std::size_t end);

    pipeline::Meshlets meshlets(const MeshletLayout& layout) const;

private:
    std::array<Buffer<float>, 3> position_;
    Buffer<pipeline::MeshletBounds> bounds_;
};

/// Empty if no vertex of the meshlet is finite.
Bounds box_of(const pipeline::MeshletBounds& bounds);
Bounds box_of(const pipeline::Meshlets& meshlets);

}  // namespace bitsal
