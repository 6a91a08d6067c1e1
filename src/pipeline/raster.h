// Stage 7: rasterization. In: triangles, set up for a tile. Out: for each block of pixels that one
// may touch, which samples it covers and its depth at each.
//
// A sample is covered if it is on the inner side of all three edges.
#pragma once

#include "pipeline/bin.h"
#include "pipeline/block_finder.h"
#include "pipeline/setup.h"

namespace bitsal::pipeline {

/// The setups of a group, in memory. Setup works on a triangle a lane; from here on, a lane is a
/// pixel, and one triangle's numbers go to all of them.
template <int Samples>
struct GroupSetup {
    Spilled<std::int32_t> id, step_x[3], step_y[3], edge_at_origin[Samples][3];
    Spilled<float> depth_step_x, depth_step_y, depth_at_origin[Samples];

    DepthPlane depth_plane(std::size_t triangle, int sample) const {
        return {depth_step_x.of[triangle], depth_step_y.of[triangle],
                depth_at_origin[sample].of[triangle]};
    }
};

/// Each element is given a value: gcc would loop over the rest, and keep them all in memory.
struct Coverage {
    Mask covered[max_samples] = {false, false, false, false};
    Float depth[max_samples] = {farthest, farthest, farthest, farthest};
};

template <int Samples>
Coverage cover_block(const GroupSetup<Samples>& setup, std::size_t triangle, Block block) {
    const Int x = block.pixel_x();
    const Int y = block.pixel_y();
    const auto edge_function = [&](int edge, int sample) {
        return x * setup.step_x[edge].of[triangle] + y * setup.step_y[edge].of[triangle] +
               setup.edge_at_origin[sample][edge].of[triangle];
    };
    Coverage coverage;
#pragma GCC unroll 4
    for (int sample = 0; sample < Samples; ++sample) {
        const Int edge0 = edge_function(0, sample);
        const Int edge1 = edge_function(1, sample);
        const Int edge2 = edge_function(2, sample);
        // The sign bit of the three together is set if any one is negative.
        const Mask inside = (edge0 | edge1 | edge2) >= 0;
        const Float depth = setup.depth_plane(triangle, sample).at(x, y);
        report("raster", "sample", sample, "edge0", edge0, "edge1", edge1, "edge2", edge2, "inside",
               inside, "depth", depth);
        coverage.covered[sample] = inside;
        coverage.depth[sample] = depth;
    }
    return coverage;
}

/// Calls `visit(id, block, coverage)` for each block of each triangle of a bin entry, but for some
/// that are behind `coarse`. Returns how often.
template <int Samples>
int rasterize(const BinEntry& entry, const Tile& tile, const CoarseDepth& coarse, bool in_order,
              auto&& visit) {
    const ScreenTriangle triangle = entry.group->load();
    const TriangleSetup setup =
        set_up_triangle(triangle, tile.rect.left * subpixels + subpixels / 2,
                        tile.rect.top * subpixels + subpixels / 2, tile.view->fill_rule);
    const PixelBox whole = pixel_box(triangle, *tile.view);
    // In sixteenths of a pixel, from its center.
    const auto offset_x = [](int sample) { return Samples == 1 ? 0 : sample_x[sample] - 8; };
    const auto offset_y = [](int sample) { return Samples == 1 ? 0 : sample_y[sample] - 8; };

    GroupSetup<Samples> group;
    TriangleBounds bounds;
    bounds.box = {max(whole.left - tile.rect.left, 0), max(whole.top - tile.rect.top, 0),
                  min(whole.right - tile.rect.left, tile_size - 1),
                  min(whole.bottom - tile.rect.top, tile_size - 1)};
#pragma GCC unroll 3
    for (int index = 0; index < 3; ++index) {
        const Edge& edge = setup.edges[index];
        group.step_x[index].set(edge.step_x);
        group.step_y[index].set(edge.step_y);
        Int innermost = edge.at_origin;
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            const Int value = Samples == 1
                                  ? edge.at_origin
                                  : edge.moved(16 * offset_x(sample), 16 * offset_y(sample));
            group.edge_at_origin[sample][index].set(value);
            innermost = max(innermost, value);
        }
        bounds.edges.of[index] = {edge.step_x, edge.step_y, innermost};
    }
    group.id.set(triangle.id);
    group.depth_step_x.set(setup.depth_step_x);
    group.depth_step_y.set(setup.depth_step_y);
    bounds.depth = {setup.depth_step_x, setup.depth_step_y, -infinity};
#pragma GCC unroll 4
    for (int sample = 0; sample < Samples; ++sample) {
        const Float moved = setup.depth_step_x * to_float(offset_x(sample)) +
                            setup.depth_step_y * to_float(offset_y(sample));
        const Float depth = setup.depth_at_origin + (Samples == 1 ? 0.0f : moved * (1.0f / 16));
        group.depth_at_origin[sample].set(depth);
        bounds.depth.at_origin = max(depth, bounds.depth.at_origin);
    }

    FoundList::Room room;
    FoundList blocks(room);
    find_blocks(bounds, simd::mask_from_bits(entry.lanes), coarse, in_order, blocks);
    blocks.for_each([&](std::size_t lane, Block block) {
        const std::int32_t id = group.id.of[lane];
        report("triangle", "id", id);
        visit(id, block, cover_block(group, lane, block));
    });
    return blocks.count();
}

void for_each_entry(std::span<const BinEntry> entries, auto visit) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
        // Groups lie scattered in memory, where the CPU cannot guess which comes next.
        for (const auto& field : entries[std::min(index + 2, entries.size() - 1)].group->fields) {
            __builtin_prefetch(field);
        }
        visit(entries[index]);
    }
}

}  // namespace bitsal::pipeline
