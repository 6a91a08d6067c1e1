// The second half of the pipeline: what happens to one tile. `Samples` is 1 or 4.
#pragma once

#include <array>

#include "pipeline/bin.h"
#include "pipeline/fragment_queue.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

/// What is left of a tile's opaque triangles after the depth test.
struct Visible {
    PieceList pieces;  ///< The background's come last.
    /// For each block, how many samples have their color in the tile: all of them; 1 if each
    /// pixel's samples are alike; or 0 if the block shows only the background.
    std::uint8_t kept_samples[tile_blocks];

    std::uint8_t& samples_of(Block block) { return kept_samples[block.offset / lane_count]; }
};

/// One worker's memory for the tile that it is on.
struct TileWork {
    Tile tile;
    std::array<std::vector<BinEntry>, route_count> entries;
    std::vector<BinEntry> spare_entries;
    PieceList once_nearest;  ///< Those that passed the depth test when they were drawn.
    Visible visible;
    FragmentQueue queue;
    std::int64_t fragments_shaded = 0;

    alignas(64) float depth[max_samples * tile_pixels];
    alignas(64) std::int32_t ids[max_samples * tile_pixels];
    alignas(64) float color[max_samples * tile_pixels * 4];

    std::vector<BinEntry>& entries_of(Route route) { return entries[static_cast<int>(route)]; }
};

/// Stages 6 to 8 for the solid and cutout routes.
template <int Samples>
void find_visible(TileWork& work, bool plain_background);
void draw_shadow_depth(TileWork& work, float* rows);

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
