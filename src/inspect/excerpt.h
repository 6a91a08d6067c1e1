// A few triangles of a frame, as a draw list of their own. Each is a whole draw with one meshlet,
// so the stages never work on two at once, and its id tells which it is.
#pragma once

#include <deque>

#include "frame/renderer_state.h"

namespace bitsal::inspect {

class Excerpt {
public:
    /// `ids` are the frame's, in rising order. Shaders are taken from the build `simd`.
    Excerpt(const Renderer::State& frame, std::span<const std::int32_t> ids,
            const std::string& simd);
    Excerpt(const Excerpt&) = delete;
    Excerpt& operator=(const Excerpt&) = delete;

    int size() const { return static_cast<int>(triangles_.size()); }
    pipeline::PassState& pass(int triangle) { return triangles_[triangle].pass; }
    /// Replaces a corner with any vertex of the same mesh.
    void set_corner(int triangle, int corner, std::int32_t vertex);

    /// The frame's camera, looking at these triangles alone.
    pipeline::View view;

private:
    struct Triangle {
        pipeline::PassState pass;
        pipeline::Geometry geometry;
        pipeline::Meshlet meshlet;
        pipeline::MeshletBounds bounds[shading::max_lanes];
        float position[3][3 + shading::max_lanes] = {};
        std::int32_t corners[2 + shading::max_lanes] = {};
        std::int32_t numbers[2 + shading::max_lanes] = {};
    };

    std::deque<Triangle> triangles_;
    pipeline::DrawList list_;
};

}  // namespace bitsal::inspect
