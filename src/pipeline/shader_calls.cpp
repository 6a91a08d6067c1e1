#include "pipeline/shader_calls.h"

#include "passes/atmosphere.h"
#include "pipeline/matrices.h"
#include "pipeline/triangle_table.h"

namespace bitsal::pipeline {
namespace {

FragmentBatch make_batch(const FragmentArrays& fragments, const Draw& draw, const View& view) {
    report("triangle", "id", draw.first_id + fragments.triangle[0]);
    const Geometry& geometry = *draw.geometry;
    return {.fragments = fragments,
            .topology = geometry.topology,
            .corners = geometry.corners,
            .vertices = geometry.vertices,
            .pixel_from_local = to_floats(view.pixel_from_world * draw.world_from_local),
            .world_from_local = to_floats(moved_by(draw.world_from_local, -view.origin)),
            .normal_matrix = draw.pass->normal_matrix(draw.world_from_local, draw.mirrored),
            .inverse_size = geometry.inverse_size,
            .handedness = draw.mirrored ? -1.0f : 1.0f,
            .cull = view.cull_of(draw),
            .multisampled = view.samples > 1,
            .blended = draw.pass->blend != Blend::opaque,
            .material = &draw.pass->material,
            .scene = view.scene,
            .tracer = view.tracer};
}

/// Calls `shade(part)` on parts of the batch whose triangles fit a table.
void for_each_part(FragmentBatch batch, const View& view, auto shade) {
    TriangleTable table;
    batch.triangles = &table;
    FragmentArrays& part = batch.fragments;
    for (int left = part.count; left > 0; left -= part.count) {
        part.count = left;
        part.count = fetch_triangles(batch, table);
        if (!view.perspective_correct) {
            drop_perspective(table, part.count);
        }
        shade(batch);
        part.place += part.count;
        part.triangle += part.count;
        for (float*& channel : part.color) {
            channel += part.count;
        }
        part.depth = part.depth == nullptr ? nullptr : part.depth + part.count;
    }
}

}  // namespace

void run_cutouts(FragmentQueue& queue, const Draw& draw, const View& view) {
    FragmentBatch batch = make_batch(queue.arrays(), draw, view);
    batch.fragments.color[3] = queue.existence();
    std::fill_n(queue.existence(), batch.fragments.count, 1.0f);
    for_each_part(batch, view, [&](const FragmentBatch& part) {
        for (const auto& [program, params] : {draw.pass->alpha_test, draw.pass->cutout}) {
            if (program != nullptr) {
                program->cutout(params, part);
            }
        }
    });
}

int run_fragment_shader(FragmentQueue& queue, const Draw& draw, const View& view,
                        const Picture& picture) {
    const BoundShader& shader = draw.pass->surface;
    const bool hazy = has_haze(picture) && !shader.program->returns_data;
    FragmentBatch batch = make_batch(queue.arrays(), draw, view);
    if (!hazy) {
        batch.fragments.depth = nullptr;
    }
    for_each_part(batch, view, [&](const FragmentBatch& part) {
        shader.program->fragment(shader.params, part);
    });
    if (hazy) {
        apply_haze(batch.fragments, draw.pass->blend, picture, *view.scene);
    }
    return batch.fragments.count;
}

}  // namespace bitsal::pipeline
