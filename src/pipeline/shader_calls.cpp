#include "pipeline/shader_calls.h"

#include <bitsal/shading/interpolate.h>

#include "passes/atmosphere.h"
#include "pipeline/matrices.h"

namespace bitsal::pipeline {
namespace {

FragmentBatch make_batch(const FragmentArrays& fragments, const Draw& draw, const View& view) {
    const Geometry& geometry = *draw.geometry;
    return {.fragments = fragments,
            .topology = geometry.topology,
            .corners = geometry.corners,
            .vertices = geometry.vertices,
            .pixel_from_local = to_floats(view.pixel_from_world * draw.world_from_local),
            .world_from_local = to_floats(moved_by(draw.world_from_local, -view.origin)),
            .normal_matrix = normal_matrix(draw.world_from_local, draw.mirrored),
            .inverse_size = geometry.inverse_size,
            .handedness = draw.mirrored ? -1.0f : 1.0f,
            .cull = view.cull_of(draw),
            .multisampled = view.samples > 1,
            .blended = draw.pass->blend != Blend::opaque,
            .material = &draw.pass->material,
            .scene = view.scene,
            .tracer = view.tracer};
}

BITSAL_HOT_LOOP void test_alpha(const FragmentBatch& batch, float* existence) {
    const float cutoff = batch.material->alpha_cutoff;
    for_each_fragment(batch, [&](const Fragment& at, int first) {
        const Float alpha = base_alpha(at.in);
        report("alpha_test", "alpha", alpha, "cutoff", cutoff, "exists", alpha >= cutoff);
        simd::store(select(alpha >= cutoff, 1.0f, 0.0f), existence + first);
    });
}

}  // namespace

void run_cutouts(FragmentQueue& queue, const Draw& draw, const View& view) {
    FragmentBatch batch = make_batch(queue.arrays(), draw, view);
    batch.fragments.color[3] = queue.existence();
    if (draw.pass->material.alpha_cutoff > 0) {
        test_alpha(batch, queue.existence());
    } else {
        std::fill_n(queue.existence(), batch.fragments.count, 1.0f);
    }
    if (const auto& [program, params] = draw.pass->cutout; program != nullptr) {
        program->cutout(params, batch);
    }
}

int run_fragment_shader(FragmentQueue& queue, const Draw& draw, const View& view,
                        const Picture& picture) {
    const auto& [program, params] = draw.pass->surface;
    const bool hazy = has_haze(picture) && !program->returns_data;
    FragmentBatch batch = make_batch(queue.arrays(), draw, view);
    if (!hazy) {
        batch.fragments.depth = nullptr;
    }
    program->fragment(params, batch);
    if (hazy) {
        apply_haze(batch.fragments, draw.pass->blend, picture, *view.scene);
    }
    return batch.fragments.count;
}

}  // namespace bitsal::pipeline
