#include "frame/own_vertices.h"

#include <glm/matrix.hpp>

#include "pipeline/matrices.h"

namespace bitsal {
namespace {

/// Calls `visit(draw, first, end)` in parallel, on runs of at most `run` of each draw's `count`.
void for_each_run(std::span<OwnVertices* const> draws, Workers& workers, std::size_t run,
                  auto count, auto visit) {
    std::vector<std::pair<OwnVertices*, std::size_t>> runs;
    for (OwnVertices* draw : draws) {
        for (std::size_t first = 0; first < count(*draw); first += run) {
            runs.emplace_back(draw, first);
        }
    }
    workers.for_each_in_stretches(runs.size(), [&](std::size_t index, int /*worker*/) {
        const auto [draw, first] = runs[index];
        visit(*draw, first, std::min(first + run, count(*draw)));
    });
}

/// A multiple of every register, and small enough to stay in cache through a chain of deformers.
constexpr std::size_t vertex_run = 1024;

void make_room(OwnVertices& draw) {
    const std::size_t count = draw.prepared->vertex_count();
    draw.geometry = draw.rest().geometry;
    draw.bounds = draw.rest().bounds;
    shading::VertexBuffers& buffers = draw.geometry.vertices;
    if (const int rows = draw.pass->state.surface.program->varying_rows; rows > 0) {
        draw.varyings.resize((count + shading::max_lanes) * rows);
        buffers.varyings = draw.varyings.data();
    }
    if (!draw.moves()) {
        return;
    }
    const auto own = [&](auto& buffer, auto*& shared) {
        if (shared != nullptr) {
            buffer.resize(count);
            shared = buffer.data();
        }
    };
    own(draw.packed, buffers.packed);
    buffers.has_uvs |= !draw.pass->deformers.empty();  // A deformer may make them.
    if (draw.pose.mesh != nullptr) {
        own(draw.tangents, buffers.tangents);
        own(draw.smooth_normals, buffers.smooth_normals);
    }
    draw.shape.resize(draw.rest().layout);
    draw.geometry.meshlets = draw.shape.meshlets(draw.rest().layout);
}

}  // namespace

void move_run(const OwnVertices& draw, const VertexContext& context, std::size_t first,
              std::size_t end) {
    const shading::VertexBuffers& rest = draw.rest().geometry.vertices;
    if (draw.pose.mesh != nullptr) {
        pose_vertices(
            draw.pose, rest, first, end,
            {draw.packed.data(), rest.tangents == nullptr ? nullptr : draw.tangents.data(),
             rest.smooth_normals == nullptr ? nullptr : draw.smooth_normals.data()});
    } else {
        std::copy(rest.packed + first, rest.packed + end, draw.packed.data() + first);
    }
    const shading::VertexBatch batch = vertex_batch(draw, context, first, end);
    for (const auto& [program, params] : draw.pass->deformers) {
        program->deform(params, batch);
    }
}

shading::VertexBatch vertex_batch(const OwnVertices& draw, const VertexContext& context,
                                  std::size_t first, std::size_t end) {
    const glm::dmat3 linear(draw.world_from_local);
    return {
        .first = static_cast<int>(first),
        .count = static_cast<int>(end - first),
        .vertices = draw.geometry.vertices,
        .rest = draw.rest().geometry.vertices.packed,
        .world_from_local =
            pipeline::to_floats(pipeline::moved_by(draw.world_from_local, -context.origin)),
        .normal_matrix = pipeline::normal_matrix(draw.world_from_local, draw.mirrored),
        // A node that is scaled flat has no way back, so its vertices stay.
        .local_from_world = pipeline::to_floats(
            glm::determinant(linear) == 0 ? glm::dmat4(0) : glm::dmat4(glm::inverse(linear))),
        .inverse_normal_matrix = pipeline::to_floats(pipeline::unit_scaled(glm::transpose(linear))),
        .origin = pipeline::to_floats(glm::dvec3(draw.world_from_local[3]) - context.origin),
        .deformed = draw.packed.data(),
        .varyings = draw.varyings.data(),
        .material = &draw.pass->state.material,
        .scene = context.scene,
        .tracer = context.tracer};
}

void move_vertices(std::span<OwnVertices* const> draws, const VertexContext& context,
                   Workers& workers) {
    workers.for_each(draws.size(),
                     [&](std::size_t index, int /*worker*/) { make_room(*draws[index]); });
    for_each_run(
        draws, workers, vertex_run,
        [](const OwnVertices& draw) { return draw.moves() ? draw.prepared->vertex_count() : 0; },
        [&](const OwnVertices& draw, std::size_t first, std::size_t end) {
            move_run(draw, context, first, end);
        });
    for_each_run(
        draws, workers, 32,
        [](const OwnVertices& draw) { return draw.moves() ? draw.rest().layout.list.size() : 0; },
        [](OwnVertices& draw, std::size_t first, std::size_t end) {
            draw.shape.fit(draw.rest().layout, draw.packed.data(), first, end);
        });
    workers.for_each(draws.size(), [&](std::size_t index, int /*worker*/) {
        if (OwnVertices& draw = *draws[index]; draw.moves()) {
            draw.bounds = box_of(draw.geometry.meshlets);
        }
    });
}

void fill_varyings(std::span<OwnVertices* const> draws, const VertexContext& context,
                   Workers& workers) {
    for_each_run(
        draws, workers, vertex_run,
        [](const OwnVertices& draw) {
            return draw.pass->state.surface.program->vertex != nullptr
                       ? draw.prepared->vertex_count()
                       : 0;
        },
        [&](const OwnVertices& draw, std::size_t first, std::size_t end) {
            const auto& [program, params] = draw.pass->state.surface;
            shading::VertexBatch batch = vertex_batch(draw, context, first, end);
            batch.normal_matrix =
                draw.pass->state.normal_matrix(draw.world_from_local, draw.mirrored);
            program->vertex(params, batch);
        });
}

}  // namespace bitsal
