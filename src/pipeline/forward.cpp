// The forward route, for passes whose order matters: each triangle in turn is rasterized, tested,
// shaded and blended over what is there.
#include "pipeline/blend.h"
#include "pipeline/deferred_depth.h"
#include "pipeline/depth.h"
#include "pipeline/shader_calls.h"

namespace bitsal::pipeline {
namespace {

template <int Samples>
BITSAL_HOT_LOOP [[gnu::noinline]] void blend_queue(TileWork& work,
                                                   const WaitingPieces<Samples>& waiting,
                                                   const PassState& pass, const Picture& picture) {
    const Tile tile = work.tile;
    FragmentQueue& queue = work.queue;
    const bool returns_data = pass.surface.program->returns_data;
    const bool cuts_out = pass.cuts_out();
    // With no background, a filter takes the color that it would have on white paper.
    const Vec3 background = picture.transparent ? Vec3(1.0f) : Vec3(picture.background);
    queue.for_each_piece<Samples>([&](const Piece& piece, Packed at) {
        const Mask exists = cuts_out ? queue.exists(at) : Mask(true);
        const Vec4 source = queue.color_of(at);
        for (int sample = 0; sample < Samples; ++sample) {
            float* stored = tile.depth_at(piece.block, sample);
            const Float depth = waiting.depth_of(piece, sample);
            const Mask passes = exists && simd::mask_from_bits(piece.covered[sample]) &&
                                compare_depth(pass.depth_compare, depth, simd::load(stored));
            if (pass.depth_write) {
                simd::store(select(passes, depth, simd::load(stored)), stored);
            }
            const Vec4 behind = tile.load_color(piece.block, sample);
            const Vec4 blended = blend_fragment(pass.blend, source, unmarked(behind), background);
            report("blend", "sample", sample, "passes", passes, "source", source, "behind", behind,
                   "result", blended);
            tile.store_color(
                piece.block, sample,
                select(passes, returns_data ? mark_as_data(blended) : blended, behind));
        }
    });
}

/// Within an entry the ids already rise. A clipped triangle's fan can span several entries.
[[gnu::noinline]] void sort_by_id(std::vector<BinEntry>& entries) {
    std::ranges::sort(entries, {}, [](const BinEntry& entry) {
        const int first_lane = std::countr_zero(entry.lanes | 1U << (lane_count - 1));
        const int last_lane = 31 - std::countl_zero(entry.lanes | 1U);
        return std::pair(entry.group->id(first_lane), entry.group->id(last_lane));
    });
}

}  // namespace

template <int Samples>
BITSAL_HOT_LOOP void draw_forward(TileWork& work, const Picture& picture) {
    sort_by_id(work.entries_of(Route::forward));
    const auto depth_test = [](const Draw& draw, Float depth, Float stored) {
        const Mask passes = compare_depth(draw.pass->depth_compare, depth, stored);
        report("forward_depth", "depth", depth, "stored_depth", stored, "passes", passes);
        return passes;
    };
    const auto finish = [&](const Draw& draw, const WaitingPieces<Samples>& waiting) {
        if (draw.pass->cuts_out()) {
            run_cutouts(work.queue, draw, *work.tile.view);
        }
        work.fragments_shaded += run_fragment_shader(work.queue, draw, *work.tile.view, picture);
        blend_queue<Samples>(work, waiting, *draw.pass, picture);
    };
    queue_fragments<Samples>(work, Route::forward, CoarseDepth(), depth_test, finish);
}

template void draw_forward<1>(TileWork&, const Picture&);
template void draw_forward<4>(TileWork&, const Picture&);

}  // namespace bitsal::pipeline
