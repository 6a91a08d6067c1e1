#include "pipeline/queries.h"

#include "pipeline/raster.h"

namespace bitsal::pipeline {

std::vector<std::int32_t> list_triangles_over(const TileWork& work, int x, int y) {
    const Tile& tile = work.tile;
    const CoarseDepth no_depth;
    std::vector<std::int32_t> ids;
    const auto visit = [&](std::int32_t id, Block block, const auto& coverage) {
        const Mask here =
            block.pixel_x() == x - tile.rect.left && block.pixel_y() == y - tile.rect.top;
        for (const Mask covered : coverage.covered) {
            if (simd::any(covered && here)) {
                ids.push_back(id);
            }
        }
    };
    for (const std::vector<BinEntry>& entries : work.entries) {
        for (const BinEntry& entry : entries) {
            tile.view->samples == 1 ? rasterize<1>(entry, tile, no_depth, false, visit)
                                    : rasterize<4>(entry, tile, no_depth, false, visit);
        }
    }
    return ids;
}

std::vector<VisibleSample> list_visible_samples(TileWork& work) {
    if (std::ranges::all_of(work.entries, [](const auto& entries) { return entries.empty(); })) {
        return {};
    }
    const Tile& tile = work.tile;
    (tile.view->samples == 1 ? find_visible<1> : find_visible<4>)(work, true);
    const PixelRect needed = tile.rect.within(tile.view->scissor);
    std::vector<VisibleSample> samples;
    tile.for_each_block([&](Block block) {
        for (int lane = 0; lane < lane_count; ++lane) {
            const int x = tile.rect.left + block.left() + lane % block_width;
            const int y = tile.rect.top + block.top() + lane / block_width;
            const bool inside =
                x >= needed.left && x <= needed.right && y >= needed.top && y <= needed.bottom;
            for (int sample = 0; inside && sample < tile.view->samples; ++sample) {
                samples.push_back(
                    {x, y, tile.ids_at(block, sample)[lane], tile.depth_at(block, sample)[lane]});
            }
        }
    });
    return samples;
}

}  // namespace bitsal::pipeline
