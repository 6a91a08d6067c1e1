// Rasterizing triangles whose shader must run before their depth can be written.
#pragma once

#include "pipeline/raster.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {

/// Pieces of one draw, with their depths, that wait for its shader. They always fit the queue.
template <int Samples>
struct WaitingPieces {
    static constexpr int capacity = FragmentQueue::capacity / lane_count;

    Piece pieces[capacity];
    float depths[capacity][Samples][lane_count];

    Float depth_of(const Piece& piece, int sample) const {
        return simd::load(depths[&piece - pieces][sample]);
    }
};

/// Queues the fragments with a sample that passes `early_test(draw, depth, stored depth)`, and
/// calls `finish(draw, waiting)` whenever the queue is full or the draw changes. Queued fragments
/// can hide each other, so `finish` must test their depth again.
template <int Samples>
void queue_fragments(TileWork& work, Route route, const CoarseDepth& coarse, auto early_test,
                     auto finish) {
    const Tile tile = work.tile;
    alignas(64) WaitingPieces<Samples> waiting;
    std::size_t count = 0;
    const Draw* draw = nullptr;
    std::int32_t first_id = 0;
    std::int32_t end_id = 0;
    const auto flush = [&] {
        if (count > 0) {
            work.queue.fill<Samples>(work.tile, {waiting.pieces, count}, first_id, end_id);
            finish(*draw, waiting);
            count = 0;
        }
    };
    const auto visit = [&](std::int32_t id, Block block, const Coverage& coverage) {
        if (id < first_id || id >= end_id) [[unlikely]] {
            flush();
            draw = &tile.view->draws->draw_of(id);
            first_id = draw->first_id;
            end_id = draw->end_id();
            report("triangle", "id", id);
        }
        Mask may_show = false;
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            const Float depth = coverage.depth[sample];
            simd::store(depth, waiting.depths[count][sample]);
            const Float stored = simd::load(tile.depth_at(block, sample));
            may_show = (coverage.covered[sample] && early_test(*draw, depth, stored)) || may_show;
        }
        // A fragment keeps its hidden samples, since they decide where in the pixel it is shaded.
        count += waiting.pieces[count].template set<Samples>(id, block, [&](int sample) {
            return simd::lane_bits(may_show && coverage.covered[sample]);
        });
        if (count == waiting.capacity) [[unlikely]] {
            flush();
        }
    };
    for_each_entry(work.entries_of(route), [&](const BinEntry& entry) {
        rasterize<Samples>(entry, tile, coarse, route == Route::forward, visit);
    });
    flush();
}

}  // namespace bitsal::pipeline
