// Stage 7: rasterization. In: triangles, set up for a tile. Out: for each block of pixels that one
// may touch, which samples it covers and its depth at each.
//
// A sample is covered if it is on the inner side of all three edges.
#pragma once

#include "pipeline/bin.h"
#include "pipeline/group_setup.h"

namespace bitsal::pipeline {

/// Each element is given a value: gcc would loop over the rest, and keep them all in memory.
struct Coverage {
    Mask covered[max_samples] = {false, false, false, false};
    Float depth[max_samples] = {farthest, farthest, farthest, farthest};
};

template <int Samples>
Coverage cover_block(const GroupSetup<Samples>& setup, std::size_t triangle, Block block) {
    const Int x = block.pixel_x();
    const Int y = block.pixel_y();
    Coverage coverage;
#pragma GCC unroll 4
    for (int sample = 0; sample < Samples; ++sample) {
        const Int edge0 = setup.edge(0, triangle, sample).at(x, y);
        const Int edge1 = setup.edge(1, triangle, sample).at(x, y);
        const Int edge2 = setup.edge(2, triangle, sample).at(x, y);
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
    GroupSetup<Samples> group;
    const TriangleBounds bounds = set_up_group(entry.group->load(), tile, group);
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
