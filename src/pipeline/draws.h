// What the pipeline draws. It is plain data, laid out alike in every build, and knows nothing of
// scenes or files. Every array can be read `max_lanes` entries past its end.
#pragma once

#include <bitsal/shading/program.h>

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/matrices.h"

namespace bitsal::pipeline {

/// A patch of a mesh, small enough that its transformed vertices stay in the fastest cache.
struct Meshlet {
    static constexpr int max_vertices = 128;
    static constexpr int max_triangles = 128;

    std::int32_t first_vertex = 0;
    std::int32_t vertex_count = 0;
    std::int32_t first_triangle = 0;
    std::int32_t triangle_count = 0;
};

/// A box around a meshlet, and a cone around its triangles' normals.
struct MeshletBounds {
    shading::Float3 center;
    float radius = 0;       ///< The length of `reach`.
    shading::Float3 reach;  ///< Half the size of the box.
    float cone_sine = 1;    ///< Of the angle from the cone's axis to its side. 1 never culls.
    shading::Float3 cone_axis;
    float padding = 0;
};

struct Meshlets {
    std::span<const Meshlet> list;
    const MeshletBounds* bounds = nullptr;
    /// For each meshlet vertex: its position, and its number in the mesh.
    const float* position[3] = {};
    const std::int32_t* vertex_numbers = nullptr;
    /// For each meshlet triangle: its corners in the meshlet as a | b << 8 | c << 16, and its
    /// number in the mesh. A line or point is listed twice, once for each half of the quad that
    /// draws it, with `second_half` set the second time.
    const std::int32_t* corners = nullptr;
    const std::int32_t* triangle_numbers = nullptr;

    static constexpr std::int32_t second_half = 1 << 24;
};

/// A mesh as it is in this frame, after skinning and deforming.
struct Geometry {
    Topology topology = Topology::triangles;
    int primitive_count = 0;
    const std::int32_t* corners = nullptr;  ///< Three vertex numbers a primitive, in file order.
    shading::VertexBuffers vertices;
    Meshlets meshlets;
    float inverse_size = 1;
};

/// A shader and the values of its parameters.
struct BoundShader {
    const shading::Program* program = nullptr;
    const void* params = nullptr;
};

/// The three ways from a triangle to the picture.
enum class Route : std::uint8_t {
    solid,    ///< Into the visibility buffer, to be shaded later if it is still there.
    cutout,   ///< The same, but each fragment is first asked whether it exists.
    forward,  ///< Shaded and blended in order, as a textbook does it.
};
inline constexpr int route_count = 3;

struct PassState {
    BoundShader surface;
    BoundShader alpha_test;  ///< Its program is null if the material has no cutoff.
    BoundShader cutout;      ///< Its program is null if the shader has no `cutout`.
    shading::BaseMaterial material;
    Cull cull = Cull::back;
    std::optional<Cull> shadow_cull;  ///< Unset if the pass casts no shadow.
    Blend blend = Blend::opaque;
    DepthCompare depth_compare = DepthCompare::nearer;
    bool depth_write = true;
    float line_width = 1;
    float point_size = 1;
    /// Only a `Mistake` swaps it.
    decltype(&pipeline::normal_matrix) normal_matrix = pipeline::normal_matrix;

    bool cuts_out() const { return cutout.program != nullptr || alpha_test.program != nullptr; }
    /// Whether the order of its triangles can change the picture.
    bool draws_forward() const {
        return blend != Blend::opaque || !depth_write || depth_compare != DepthCompare::nearer;
    }
};

/// One pass of one mesh in one place.
struct Draw {
    glm::dmat4 world_from_local{1.0};
    const Geometry* geometry = nullptr;
    const PassState* pass = nullptr;
    /// A triangle's id is this plus its number in the mesh. Ids rise in drawing order.
    std::int32_t first_id = 0;
    std::int32_t first_meshlet = 0;  ///< Counting through all draws.
    std::uint32_t node = 0;
    bool mirrored = false;  ///< Front faces are clockwise.

    std::int32_t end_id() const { return first_id + geometry->primitive_count; }
};

struct DrawList {
    /// Each draw's ids start a new page of 2^page_bits, so that a small table finds its draw.
    static constexpr int page_bits = 6;

    std::vector<Draw> draws;
    std::vector<std::int32_t> draw_of_page;
    std::int32_t meshlet_count = 0;

    int index_of(std::int32_t id) const { return draw_of_page[id >> page_bits]; }
    const Draw& draw_of(std::int32_t id) const { return draws[index_of(id)]; }
};

}  // namespace bitsal::pipeline
