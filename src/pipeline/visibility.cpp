// Stages 6 to 8 for opaque triangles: find the nearest at each sample, and shade nothing yet.
// A textbook shades every fragment and then tests its depth. Testing first gives the same picture,
// because an opaque fragment that is hidden leaves no trace in it.
#include <numeric>

#include "pipeline/deferred_depth.h"
#include "pipeline/depth.h"
#include "pipeline/shader_calls.h"

namespace bitsal::pipeline {
namespace {

/// The depth test and its write, for the pieces of one bin entry or of one queue.
template <int Samples>
class KeepNearest {
public:
    explicit KeepNearest(TileWork& work)
        : tile_(work.tile), once_nearest_(work.once_nearest, tile_pixels) {}

    void operator()(std::int32_t id, Block block, const Coverage& coverage) {
        once_nearest_.add<Samples>(id, block, [&](int sample) {
            return simd::lane_bits(keep_nearest(tile_, block, sample, coverage.covered[sample],
                                                coverage.depth[sample], id));
        });
    }

private:
    const Tile tile_;
    PieceWriter once_nearest_;
};

class KeepShadowDepth {
public:
    explicit KeepShadowDepth(TileWork& work) : tile_(work.tile) {}

    void operator()(std::int32_t /*id*/, Block block, const Coverage& coverage) const {
        keep_nearest_depth(tile_, block, coverage.covered[0], coverage.depth[0]);
    }

private:
    const Tile tile_;
};

/// What is drawn first hides the rest from the coarse depth test. The sort is rough and stable,
/// which is quick, and keeps most triangles of a draw together.
void sort_near_to_far(std::vector<BinEntry>& entries, std::vector<BinEntry>& spare) {
    if (!CoarseDepth::is_used) {
        return;
    }
    constexpr int buckets = 16;
    int nearest = 0;
    int least = 1 << 16;
    for (const BinEntry& entry : entries) {
        nearest = std::max<int>(nearest, entry.rough_depth);
        least = std::min<int>(least, entry.rough_depth);
    }
    const int scale = (buckets << 16) / std::max(nearest - least + 1, 1);
    const auto bucket = [&](const BinEntry& entry) {
        return (nearest - entry.rough_depth) * scale >> 16;
    };
    int next[buckets] = {};
    for (const BinEntry& entry : entries) {
        ++next[bucket(entry)];
    }
    std::exclusive_scan(next, next + buckets, next, 0);
    spare.resize(entries.size());
    for (const BinEntry& entry : entries) {
        spare[next[bucket(entry)]++] = entry;
    }
    entries.swap(spare);
}

template <int Samples, class Keep>
BITSAL_HOT_LOOP [[gnu::noinline]] void draw_solids(TileWork& work, CoarseDepth& coarse) {
    std::vector<BinEntry>& entries = work.entries_of(Route::solid);
    sort_near_to_far(entries, work.spare_entries);
    constexpr int blocks_between_updates = 3 * tile_blocks / 4;
    int drawn = 0;
    for_each_entry(entries, [&](const BinEntry& entry) {
        if (drawn >= blocks_between_updates) {
            coarse.update<Samples>(work.tile);
            drawn = 0;
        }
        drawn += rasterize<Samples>(entry, work.tile, coarse, false, Keep(work));
    });
    if (drawn > 0 && !work.entries_of(Route::cutout).empty()) {
        coarse.update<Samples>(work.tile);
    }
}

/// Cutouts come after the solids, which by then hide many of them.
template <int Samples, class Keep>
BITSAL_HOT_LOOP [[gnu::noinline]] void draw_cutouts(TileWork& work, const CoarseDepth& coarse) {
    FragmentQueue& queue = work.queue;
    const auto may_be_nearest = [](const Draw&, Float depth, Float stored) {
        return depth >= stored;
    };
    const auto finish = [&](const Draw& draw, const WaitingPieces<Samples>& waiting) {
        run_cutouts(queue, draw, *work.tile.view);
        Keep keep(work);
        queue.for_each_piece<Samples>([&](const Piece& piece, Packed at) {
            const Mask exists = queue.exists(at);
            Coverage coverage;
#pragma GCC unroll 4
            for (int sample = 0; sample < Samples; ++sample) {
                coverage.covered[sample] = exists && simd::mask_from_bits(piece.covered[sample]);
                coverage.depth[sample] = waiting.depth_of(piece, sample);
            }
            keep(piece.id, piece.block, coverage);
        });
    };
    sort_near_to_far(work.entries_of(Route::cutout), work.spare_entries);
    queue_fragments<Samples>(work, Route::cutout, coarse, may_be_nearest, finish);
}

/// A piece that was nearest when it was drawn is visible wherever its id is still there. The fan of
/// a clipped triangle has one id; where two of it share a pixel, the one at the first sample wins.
template <int Samples>
BITSAL_HOT_LOOP [[gnu::noinline]] void list_visible(TileWork& work) {
    const Tile tile = work.tile;
    PieceWriter visible(work.visible.pieces, work.once_nearest.all().size());
    for (const Piece& piece : work.once_nearest.all()) {
        unsigned still_there[Samples];
        unsigned taken = 0;
#pragma GCC unroll 4
        for (int sample = Samples - 1; sample >= 0; --sample) {
            const unsigned there =
                simd::lane_bits(simd::load(tile.ids_at(piece.block, sample)) == piece.id);
            taken = (taken & ~there) | (piece.covered[sample] & there);
            still_there[sample] = there;
        }
        visible.add<Samples>(piece.id, piece.block,
                             [&](int sample) { return still_there[sample] & taken; });
    }
}

template <int Samples>
BITSAL_HOT_LOOP [[gnu::noinline]] void list_background(TileWork& work, bool is_plain) {
    const Tile tile = work.tile;
    PieceWriter visible(work.visible.pieces, tile_blocks);
    // What is blended later can tell any two samples apart.
    const bool may_merge = work.entries_of(Route::forward).empty();
    tile.for_each_block([&](Block block) {
        const auto id = [&](int sample) { return simd::load(tile.ids_at(block, sample)); };
        Mask alike = true;
        Int any_negative = id(0);
#pragma GCC unroll 4
        for (int sample = 1; sample < Samples; ++sample) {
            alike = alike && id(sample) == id(0);
            any_negative |= id(sample);
        }
        const bool merges = may_merge && simd::all(alike);
        work.visible.samples_of(block) = merges ? 1 : tile.samples;
        if (!simd::any(any_negative < 0)) {
            return;
        }
        if (merges && is_plain && simd::all(id(0) == no_triangle)) {
            work.visible.samples_of(block) = 0;
        } else {
            visible.add<Samples>(no_triangle, block, [&](int sample) {
                return simd::lane_bits(id(sample) == no_triangle);
            });
        }
    });
}

}  // namespace

template <int Samples>
void find_visible(TileWork& work, bool plain_background) {
    std::fill_n(work.tile.depth, Samples * tile_pixels, farthest);
    std::fill_n(work.tile.ids, Samples * tile_pixels, no_triangle);
    work.once_nearest.clear();
    CoarseDepth coarse;
    draw_solids<Samples, KeepNearest<Samples>>(work, coarse);
    draw_cutouts<Samples, KeepNearest<Samples>>(work, coarse);
    work.visible.pieces.clear();
    list_visible<Samples>(work);
    list_background<Samples>(work, plain_background);
}

template void find_visible<1>(TileWork&, bool);
template void find_visible<4>(TileWork&, bool);

BITSAL_HOT_LOOP void draw_shadow_depth(TileWork& work, float* rows) {
    std::fill_n(work.tile.depth, tile_pixels, farthest);
    CoarseDepth coarse;
    draw_solids<1, KeepShadowDepth>(work, coarse);
    draw_cutouts<1, KeepShadowDepth>(work, coarse);
    const Tile tile = work.tile;
    tile.write_rows(rows, [&](Block block) { return spill(simd::load(tile.depth_at(block, 0))); });
}

}  // namespace bitsal::pipeline
