#include "pipeline/shader_calls.h"

#include "passes/atmosphere.h"
#include "pipeline/blend.h"
#include "pipeline/matrices.h"
#include "pipeline/triangle_table.h"

namespace bitsal::pipeline {
namespace {

FragmentBatch make_batch(FragmentQueue& queue, const Draw& draw, const View& view) {
    report("triangle", "id", queue.first_id());
    const Geometry& geometry = *draw.geometry;
    // Where one side is culled, what is left of a sliver must not be mistaken for it.
    const auto side = [&, cull = view.cull_of(draw)](bool is_front) {
        const bool shows_back = cull == Cull::front || (cull == Cull::none && !is_front);
        return shows_back && geometry.topology == Topology::triangles ? -1.0f : 1.0f;
    };
    return {.fragments = queue.arrays(),
            .first_id = draw.first_id,
            .topology = geometry.topology,
            .corners = geometry.corners,
            .vertices = geometry.vertices,
            .pixel_from_local = to_floats(view.pixel_from_world * draw.world_from_local),
            .world_from_local = to_floats(moved_by(draw.world_from_local, -view.origin)),
            .normal_matrix = draw.pass->normal_matrix(draw.world_from_local, draw.mirrored),
            .inverse_size = geometry.inverse_size,
            .handedness = draw.mirrored ? -1.0f : 1.0f,
            .clockwise_side = side(draw.mirrored),
            .other_side = side(!draw.mirrored),
            .perspective_correct = view.perspective_correct,
            .multisampled = view.samples > 1,
            .blended = draw.pass->blend != Blend::opaque,
            .material = &draw.pass->material,
            .scene = view.scene,
            .tracer = view.tracer};
}

/// Calls `shade(part)` on parts of the batch whose triangles fit a table.
void for_each_part(FragmentBatch batch, TriangleRuns triangles, const View& view, auto shade) {
    TriangleTable table;
    batch.triangles = &table;
    FragmentArrays& part = batch.fragments;
    for (int left = part.count; left > 0; left -= part.count) {
        part.count = left;
        part.count = fetch_triangles(batch, triangles, view, table);
        shade(batch);
        part.place += part.count;
        triangles.run_of_fragment += part.count;
        for (float*& channel : part.color) {
            channel += part.count;
        }
        part.depth = part.depth == nullptr ? nullptr : part.depth + part.count;
    }
}

BITSAL_HOT_LOOP void decode_colors(const FragmentArrays& fragments) {
    for (float* channel : std::span(fragments.color, 3)) {
        for (int first = 0; first < fragments.count; first += lane_count) {
            simd::store(decode_data(simd::load(channel + first)), channel + first);
        }
    }
}

}  // namespace

[[gnu::noinline]] void run_cutouts(FragmentQueue& queue, const Draw& draw, const View& view) {
    FragmentBatch batch = make_batch(queue, draw, view);
    batch.fragments.color[3] = queue.existence();
    std::fill_n(queue.existence(), batch.fragments.count, 1.0f);
    for_each_part(batch, queue.triangles(), view, [&](const FragmentBatch& part) {
        for (const auto& [program, params] : {draw.pass->alpha_test, draw.pass->cutout}) {
            if (program != nullptr) {
                program->cutout(params, part);
            }
        }
    });
}

[[gnu::noinline]] int run_fragment_shader(FragmentQueue& queue, const Draw& draw, const View& view,
                                          const Picture& picture) {
    const BoundShader& shader = draw.pass->surface;
    const bool hazy = has_haze(picture) && !shader.program->returns_data;
    FragmentBatch batch = make_batch(queue, draw, view);
    if (!hazy) {
        batch.fragments.depth = nullptr;
    }
    for_each_part(batch, queue.triangles(), view, [&](const FragmentBatch& part) {
        shader.program->fragment(shader.params, part);
    });
    if (shader.program->returns_data) {
        decode_colors(batch.fragments);
    }
    if (hazy) {
        apply_haze(batch.fragments, draw.pass->blend, picture, *view.scene);
    }
    return batch.fragments.count;
}

}  // namespace bitsal::pipeline
