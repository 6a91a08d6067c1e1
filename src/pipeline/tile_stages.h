// The second half of the pipeline: what happens to one tile. `Samples` is 1 or 4.
#pragma once

#include <array>

#include "pipeline/bin.h"
#include "pipeline/fragment_queue.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

/// One worker's memory for the tile that it is on.
struct TileWork {
    /// Some of a block's pixels whose fragments belong to one draw.
    struct Visible {
        Block block;
        int sample;  ///< The first that each of these fragments covers.
        unsigned lanes;
        int next;  ///< Of the same draw, or -1.
    };

    Tile tile;
    std::array<std::vector<BinEntry>, route_count> entries;
    FragmentQueue queue;
    std::vector<Visible> visible;
    std::vector<int> visible_draws;
    std::vector<int> first_visible_of_draw;  ///< All -1 between tiles.
    /// For each block, how many samples have their color in the tile: all of them; 1 if each
    /// pixel's samples are alike; or 0 if the block shows only the background.
    std::uint8_t kept_samples[tile_pixels / lane_count];
    std::int64_t fragments_shaded = 0;

    alignas(64) float depth[max_samples * tile_pixels];
    alignas(64) std::int32_t ids[max_samples * tile_pixels];
    alignas(64) float color[max_samples * tile_pixels * 4];
    alignas(64) std::int32_t words[tile_pixels];
    alignas(64) Float4 rows[tile_pixels];

    std::vector<BinEntry>& entries_of(Route route) { return entries[static_cast<int>(route)]; }
    std::uint8_t& samples_of(Block block) { return kept_samples[block.offset() / lane_count]; }
};

/// Stages 6 to 8 for the solid and cutout routes.
template <int Samples>
void find_visible(TileWork& work);
void find_shadow_depth(TileWork& work);

/// Stage 9.
template <int Samples>
void shade_visible(TileWork& work, const Picture& picture);

/// Stages 6 to 10 for the forward route.
template <int Samples>
void draw_forward(TileWork& work, const Picture& picture);

/// Stage 11.
template <int Samples>
void resolve(TileWork& work, const Picture& picture);

}  // namespace bitsal::pipeline
