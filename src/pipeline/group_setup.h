// Between setup and rasterization. Setup works on a triangle a lane. From here on a lane is a
// pixel, and one triangle's numbers go to all of them, so they are put in memory.
#pragma once

#include "pipeline/block_finder.h"
#include "pipeline/setup.h"

namespace bitsal::pipeline {

template <int Samples>
struct GroupSetup {
    Spilled<std::int32_t> id, step_x[3], step_y[3], edge_at_origin[Samples][3];
    Spilled<float> depth_step_x, depth_step_y, depth_at_origin[Samples];

    EdgeFunction edge(int index, std::size_t triangle, int sample) const {
        return {step_x[index].of[triangle], step_y[index].of[triangle],
                edge_at_origin[sample][index].of[triangle]};
    }
    DepthPlane depth_plane(std::size_t triangle, int sample) const {
        return {depth_step_x.of[triangle], depth_step_y.of[triangle],
                depth_at_origin[sample].of[triangle]};
    }
};

/// Fills in `group`, with the functions moved to each sample, and returns their bounds.
template <int Samples>
TriangleBounds set_up_group(const ScreenTriangle& triangle, const Tile& tile,
                            GroupSetup<Samples>& group) {
    const TriangleSetup setup =
        set_up_triangle(triangle, tile.rect.left * subpixels + subpixels / 2,
                        tile.rect.top * subpixels + subpixels / 2, tile.view->fill_rule);
    const PixelBox whole = pixel_box(triangle, *tile.view);
    // In sixteenths of a pixel, from its center.
    const auto offset_x = [](int sample) { return sample_x[sample] - 8; };
    const auto offset_y = [](int sample) { return sample_y[sample] - 8; };

    TriangleBounds bounds;
    bounds.box = {max(whole.left - tile.rect.left, 0), max(whole.top - tile.rect.top, 0),
                  min(whole.right - tile.rect.left, tile_size - 1),
                  min(whole.bottom - tile.rect.top, tile_size - 1)};
#pragma GCC unroll 3
    for (int index = 0; index < 3; ++index) {
        const Edge& edge = setup.edges[index];
        group.step_x[index] = spill(edge.step_x);
        group.step_y[index] = spill(edge.step_y);
        Int innermost = edge.at_origin;
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            const Int value = Samples == 1
                                  ? edge.at_origin
                                  : edge.moved(16 * offset_x(sample), 16 * offset_y(sample));
            group.edge_at_origin[sample][index] = spill(value);
            innermost = max(innermost, value);
        }
        bounds.edges.of[index] = {edge.step_x, edge.step_y, innermost};
    }
    group.id = spill(triangle.id);
    group.depth_step_x = spill(setup.depth_step_x);
    group.depth_step_y = spill(setup.depth_step_y);
    bounds.depth = {setup.depth_step_x, setup.depth_step_y, -infinity};
#pragma GCC unroll 4
    for (int sample = 0; sample < Samples; ++sample) {
        const Float moved = setup.depth_step_x * to_float(offset_x(sample)) +
                            setup.depth_step_y * to_float(offset_y(sample));
        const Float depth = setup.depth_at_origin + (Samples == 1 ? 0.0f : moved * (1.0f / 16));
        group.depth_at_origin[sample] = spill(depth);
        bounds.depth.at_origin = max(depth, bounds.depth.at_origin);
    }
    return bounds;
}

}  // namespace bitsal::pipeline
