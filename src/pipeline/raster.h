// Stage 7: rasterization. In: triangles, set up for a tile. Out: for each block of pixels that one
// may touch, which samples it covers and its depth at each.
//
// A sample is covered if it is on the inner side of all three edges.
#pragma once

#include "pipeline/bin.h"
#include "pipeline/setup.h"
#include "pipeline/tile.h"

namespace bitsal::pipeline {

/// The setups of a group, in memory. Setup works on a triangle a lane; from here on, a lane is a
/// pixel, and one triangle's numbers go to all of them.
template <int Samples>
struct GroupSetup {
    Spilled<std::int32_t> step_x[3], step_y[3], edge_at_origin[Samples][3];
    Spilled<float> depth_step_x, depth_step_y, depth_at_origin[Samples];
};

template <int Samples>
struct Coverage {
    Mask covered[Samples];
    Float depth[Samples];
};

template <int Samples>
Coverage<Samples> cover_block(const GroupSetup<Samples>& setup, int triangle, Block block) {
    const Int x = block.pixel_x();
    const Int y = block.pixel_y();
    const auto edge_function = [&](int edge, int sample) {
        return x * setup.step_x[edge].of[triangle] + y * setup.step_y[edge].of[triangle] +
               setup.edge_at_origin[sample][edge].of[triangle];
    };
    Coverage<Samples> coverage;
#pragma GCC unroll 4
    for (int sample = 0; sample < Samples; ++sample) {
        const Int edge0 = edge_function(0, sample);
        const Int edge1 = edge_function(1, sample);
        const Int edge2 = edge_function(2, sample);
        // The sign bit of the three together is set if any one is negative.
        const Mask inside = (edge0 | edge1 | edge2) > -1;
        const Float depth = to_float(x) * setup.depth_step_x.of[triangle] +
                            to_float(y) * setup.depth_step_y.of[triangle] +
                            setup.depth_at_origin[sample].of[triangle];
        report("raster", "sample", sample, "edge0", edge0, "edge1", edge1, "edge2", edge2, "inside",
               inside, "depth", depth);
        coverage.covered[sample] = inside;
        coverage.depth[sample] = depth;
    }
    return coverage;
}

/// An edge function at the sample of a block that is farthest to the inner side. Where that is
/// negative, the triangle misses the whole block.
struct BlockEdge {
    Int step_x, step_y, at_origin;

    Int at(Int x, Int y) const { return x * step_x + y * step_y + at_origin; }
};

/// Lists the blocks that a group's triangles may touch, so that the loop over them has no branches
/// for the CPU to mispredict.
class BlockFinder {
public:
    /// `box` is in the tile's pixels. Unless `in_order`, the triangles' blocks are interleaved.
    void find(const BlockEdge (&edges)[3], PixelBox box, Mask lanes, bool in_order) {
        count_ = 0;
        box.left = box.left & -block_width;
        box.top = box.top & -block_height;
        constexpr int few_blocks = 12;
        const Int area =
            (box.right - box.left + block_width) * (box.bottom - box.top + block_height);
        const Mask small = lanes && area <= few_blocks * lane_count && !in_order;
        walk_side_by_side(edges, box, small);
        if (simd::any(lanes && !small)) {
            walk_one_by_one(edges, box, lanes && !small);
        }
    }

    void for_each(auto visit) const {
        for (int index = 0; index < count_; ++index) {
            const std::int32_t found = found_[index];
            visit(found >> 16, Block{found & 255, (found >> 8) & 255});
        }
    }

private:
    void add(const BlockEdge (&edges)[3], Int triangle, Int x, Int y, Mask in_box) {
        const Mask touches =
            in_box && (edges[0].at(x, y) | edges[1].at(x, y) | edges[2].at(x, y)) > -1;
        simd::store_packed(triangle << 16 | y << 8 | x, touches, found_ + count_);
        count_ += count_lanes(touches);
    }

    /// Small triangles: each lane walks its own bounding box.
    void walk_side_by_side(const BlockEdge (&edges)[3], const PixelBox& box, Mask walking) {
        Int x = box.left;
        Int y = box.top;
        while (simd::any(walking)) {
            add(edges, simd::lane_index(), x, y, walking);
            const Mask row_ends = x + block_width > box.right;
            x = select(row_ends, box.left, x + block_width);
            y = select(row_ends, y + block_height, y);
            walking = walking && y <= box.bottom;
        }
    }

    /// Large triangles: the lanes are a row of one triangle's blocks.
    void walk_one_by_one(const BlockEdge (&edges)[3], const PixelBox& box, Mask triangles) {
        Spilled<std::int32_t> left;
        Spilled<std::int32_t> top;
        Spilled<std::int32_t> right;
        Spilled<std::int32_t> bottom;
        Spilled<std::int32_t> terms[3][3];
        left.set(box.left);
        top.set(box.top);
        right.set(box.right);
        bottom.set(box.bottom);
        for (int edge = 0; edge < 3; ++edge) {
            terms[edge][0].set(edges[edge].step_x);
            terms[edge][1].set(edges[edge].step_y);
            terms[edge][2].set(edges[edge].at_origin);
        }
        for (unsigned lanes = simd::lane_bits(triangles); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            const auto own = [&](int edge) {
                return BlockEdge{terms[edge][0].of[lane], terms[edge][1].of[lane],
                                 terms[edge][2].of[lane]};
            };
            const BlockEdge own_edges[3] = {own(0), own(1), own(2)};
            for (int first = left.of[lane]; first <= right.of[lane];
                 first += lane_count * block_width) {
                const Int x = simd::lane_index() * block_width + first;
                for (int y = top.of[lane]; y <= bottom.of[lane]; y += block_height) {
                    add(own_edges, lane, x, y, x <= right.of[lane]);
                }
            }
        }
    }

    int count_ = 0;
    std::int32_t found_[tile_pixels + lane_count];
};

/// Calls `visit(id, block, coverage)` for each block of each triangle of a bin entry.
template <int Samples>
void rasterize(const BinEntry& entry, const Tile& tile, bool in_order, auto visit) {
    const ScreenTriangle triangle = entry.group->load();
    const TriangleSetup setup =
        set_up_triangle(triangle, tile.rect.left * subpixels + subpixels / 2,
                        tile.rect.top * subpixels + subpixels / 2, tile.view->fill_rule);
    const PixelBox whole = pixel_box(triangle, *tile.view);
    const PixelBox box{max(whole.left - tile.rect.left, 0), max(whole.top - tile.rect.top, 0),
                       min(whole.right - tile.rect.left, tile_size - 1),
                       min(whole.bottom - tile.rect.top, tile_size - 1)};
    // In sixteenths of a pixel, from its center.
    const auto offset_x = [](int sample) { return Samples == 1 ? 0 : sample_x[sample] - 8; };
    const auto offset_y = [](int sample) { return Samples == 1 ? 0 : sample_y[sample] - 8; };

    GroupSetup<Samples> group;
    BlockEdge block_edges[3];
    Mask touches_tile = simd::mask_from_bits(entry.lanes);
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
        block_edges[index] = {edge.step_x, edge.step_y,
                              innermost + max(edge.step_x, 0) * (block_width - 1) +
                                  max(edge.step_y, 0) * (block_height - 1)};
        // A long diagonal triangle misses most tiles of its bounding box.
        touches_tile = touches_tile &&
                       innermost + (max(edge.step_x, 0) + max(edge.step_y, 0)) * tile_size > -1;
    }
    group.depth_step_x.set(setup.depth_step_x);
    group.depth_step_y.set(setup.depth_step_y);
    for (int sample = 0; sample < Samples; ++sample) {
        const Float moved = setup.depth_step_x * to_float(offset_x(sample)) +
                            setup.depth_step_y * to_float(offset_y(sample));
        group.depth_at_origin[sample].set(setup.depth_at_origin + moved * (1.0f / 16));
    }

    BlockFinder blocks;
    blocks.find(block_edges, box, touches_tile, in_order);
    blocks.for_each([&](int lane, Block block) {
        report("triangle", "id", entry.group->id(lane));
        visit(entry.group->id(lane), block, cover_block(group, lane, block));
    });
}

/// `rasterize` for a tile's whole list.
template <int Samples>
void rasterize_all(std::span<const BinEntry> entries, const Tile& tile, bool in_order, auto visit) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
        // Groups lie scattered in memory, where the CPU cannot guess which comes next.
        for (const auto& field : entries[std::min(index + 2, entries.size() - 1)].group->fields) {
            __builtin_prefetch(field);
        }
        rasterize<Samples>(entries[index], tile, in_order, visit);
    }
}

}  // namespace bitsal::pipeline
