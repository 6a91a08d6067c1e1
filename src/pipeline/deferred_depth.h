// Rasterizing triangles whose shader must run before their depth can be written.
#pragma once

#include "pipeline/raster.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {

/// Queues the fragments that pass `early_test(draw, depth, stored depth)`, and calls
/// `finish(draw)` whenever the queue is full or the draw changes. Queued fragments can hide each
/// other, so `finish` must test their depth again.
template <int Samples>
void queue_fragments(TileWork& work, Route route, auto early_test, auto finish) {
    const Tile& tile = work.tile;
    FragmentQueue& queue = work.queue;
    const Draw* draw = nullptr;
    const auto flush = [&] {
        if (!queue.empty()) {
            finish(*draw);
            queue.clear();
        }
    };
    const auto visit = [&](std::int32_t id, Block block, Coverage<Samples> coverage) {
        const Draw* own_draw = &tile.view->draws->draw_of(id);
        if (own_draw != draw || queue.full()) {
            flush();
            draw = own_draw;
            report("triangle", "id", id);
        }
        Mask any_sample = false;
        for (int sample = 0; sample < Samples; ++sample) {
            Mask& covered = coverage.covered[sample];
            covered = covered && early_test(*draw, coverage.depth[sample],
                                            simd::load(tile.depth_at(block, sample)));
            any_sample = any_sample || covered;
        }
        if (simd::any(any_sample)) {
            queue.push(tile, block, coverage.covered, id - draw->first_id);
            for (int sample = 0; sample < Samples; ++sample) {
                queue.depth_of(queue.pieces().back(), sample) = coverage.depth[sample];
            }
        }
    };
    rasterize_all<Samples>(work.entries_of(route), tile, route == Route::forward, visit);
    flush();
}

}  // namespace bitsal::pipeline
