// Stages 6 to 8 for opaque triangles: find the nearest at each sample, and shade nothing yet.
// A textbook shades every fragment and then tests its depth. Testing first gives the same picture,
// because an opaque fragment that is hidden leaves no trace in it.
#include "pipeline/deferred_depth.h"
#include "pipeline/depth.h"
#include "pipeline/shader_calls.h"

namespace bitsal::pipeline {
namespace {

/// `keep(block, sample, covered, depth, id)` is the depth test and its write.
template <int Samples>
BITSAL_HOT_LOOP void draw_solids(TileWork& work, auto keep) {
    const auto visit = [&](std::int32_t id, Block block, const Coverage<Samples>& coverage) {
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            keep(block, sample, coverage.covered[sample], coverage.depth[sample], id);
        }
    };
    rasterize_all<Samples>(work.entries_of(Route::solid), work.tile, false, visit);
}

/// These come after the solids, which by then hide many of them.
template <int Samples>
BITSAL_HOT_LOOP void draw_cutouts(TileWork& work, auto keep) {
    FragmentQueue& queue = work.queue;
    const auto may_be_nearest = [](const Draw&, Float depth, Float stored) {
        return depth >= stored;
    };
    queue_fragments<Samples>(work, Route::cutout, may_be_nearest, [&](const Draw& draw) {
        run_cutouts(queue, draw, *work.tile.view);
        for (const FragmentQueue::Piece& piece : queue.pieces()) {
            const Mask exists = queue.exists(piece);
            for (int sample = 0; sample < Samples; ++sample) {
                keep(piece.block, sample, exists && simd::mask_from_bits(piece.covered[sample]),
                     queue.depth_of(piece, sample), draw.first_id + queue.triangle_of(piece));
            }
        }
    });
}

}  // namespace

template <int Samples>
void find_visible(TileWork& work) {
    const Tile tile = work.tile;
    for (int first = 0; first < Samples * tile_pixels; first += lane_count) {
        simd::store(Float(farthest), tile.depth + first);
        simd::store(Int(no_triangle), tile.ids + first);
    }
    const auto keep = [tile](Block block, int sample, Mask covered, Float depth, Int id) {
        keep_nearest(tile, block, sample, covered, depth, id);
    };
    draw_solids<Samples>(work, keep);
    draw_cutouts<Samples>(work, keep);
}

template void find_visible<1>(TileWork&);
template void find_visible<4>(TileWork&);

void find_shadow_depth(TileWork& work) {
    const Tile tile = work.tile;
    std::fill_n(tile.depth, tile_pixels, farthest);
    const auto keep = [tile](Block block, int /*sample*/, Mask covered, Float depth, Int /*id*/) {
        keep_nearest_depth(tile, block, covered, depth);
    };
    draw_solids<1>(work, keep);
    draw_cutouts<1>(work, keep);
}

}  // namespace bitsal::pipeline
