// Stage 9: shading. In: the id of the nearest triangle at each sample. Out: each sample's color.
//
// The shader runs once for each triangle in each pixel, however many samples that covers. The
// fragments are sorted by draw first, since a draw has one shader and one set of textures.
#include <utility>

#include "passes/atmosphere.h"
#include "pipeline/blend.h"
#include "pipeline/shader_calls.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {
namespace {

/// Stands for the background in `TileWork::visible_draws`.
int background_index(const TileWork& work) {
    return static_cast<int>(work.tile.view->draws->draws.size());
}

/// The ids that belong to one draw.
struct IdRange {
    int draw;
    std::int32_t first, end;
};

IdRange range_of(const TileWork& work, std::int32_t id) {
    if (id == no_triangle) {
        return {background_index(work), no_triangle, no_triangle + 1};
    }
    const DrawList& list = *work.tile.view->draws;
    return {list.index_of(id), list.draw_of(id).first_id, list.draw_of(id).end_id()};
}

void list_visible(TileWork& work, int draw, Block block, int sample, unsigned lanes) {
    int& first = work.first_visible_of_draw[draw];
    if (first < 0) {
        work.visible_draws.push_back(draw);
    }
    work.visible.push_back({block, sample, lanes, first});
    first = static_cast<int>(work.visible.size() - 1);
}

template <int Samples>
BITSAL_HOT_LOOP void sort_by_draw(TileWork& work, bool plain_background) {
    const bool has_forward = !work.entries_of(Route::forward).empty();
    const Tile& tile = work.tile;
    const DrawList& list = *tile.view->draws;
    work.visible.clear();
    work.visible_draws.clear();
    work.first_visible_of_draw.resize(list.draws.size() + 1, -1);

    IdRange range = range_of(work, no_triangle);
    tile.for_each_block([&](Block block) {
        Int ids[Samples];
        Mask alike = true;
#pragma GCC unroll 4
        for (int sample = 0; sample < Samples; ++sample) {
            ids[sample] = simd::load(tile.ids_at(block, sample));
            alike = alike && ids[sample] == ids[0];
        }
        int kept = Samples;
        // What is blended later can tell any two samples apart.
        if (!has_forward && simd::all(alike)) {
            kept = plain_background && simd::all(ids[0] == no_triangle) ? 0 : 1;
        }
        work.samples_of(block) = kept;
        for (int sample = 0; sample < kept; ++sample) {
            Mask is_new = true;
            for (int earlier = 0; earlier < sample; ++earlier) {
                is_new = is_new && ids[sample] != ids[earlier];
            }
            for (unsigned left = simd::lane_bits(is_new); left != 0;) {
                const std::int32_t id = tile.ids_at(block, sample)[std::countr_zero(left)];
                if (id < range.first || id >= range.end) {
                    range = range_of(work, id);
                }
                const Mask same_draw = ids[sample] >= range.first && ids[sample] < range.end;
                list_visible(work, range.draw, block, sample, left & simd::lane_bits(same_draw));
                left &= ~simd::lane_bits(same_draw);
            }
        }
    });
}

/// Fills the queue from one draw's list, and returns where it stopped.
template <int Samples>
BITSAL_HOT_LOOP int queue_visible(TileWork& work, int next, std::int32_t first_id) {
    const Tile& tile = work.tile;
    while (next >= 0 && !work.queue.full()) {
        const TileWork::Visible& visible = work.visible[next];
        const Int id = simd::load(tile.ids_at(visible.block, visible.sample));
        Mask covered[Samples];
        for (int sample = 0; sample < Samples; ++sample) {
            covered[sample] = simd::mask_from_bits(visible.lanes) &&
                              simd::load(tile.ids_at(visible.block, sample)) == id;
        }
        work.queue.push(tile, visible.block, covered, id - first_id);
        next = visible.next;
    }
    return next;
}

/// Writes `stored(color)` of each queued fragment to the samples that it covers.
template <int Samples>
BITSAL_HOT_LOOP void store_queue(TileWork& work, auto stored) {
    const Tile tile = work.tile;
    for (const FragmentQueue::Piece& piece : work.queue.pieces()) {
        const Vec4 color = stored(work.queue.color_of(piece));
        const int kept = Samples == 1 ? 1 : work.samples_of(piece.block);
        for (int sample = 0; sample < kept; ++sample) {
            if (piece.covered[sample] == all_lanes) {
                tile.store_color(piece.block, sample, color);
            } else {
                const Mask covered = simd::mask_from_bits(piece.covered[sample]);
                tile.store_color(piece.block, sample,
                                 select(covered, color, tile.load_color(piece.block, sample)));
            }
        }
    }
    work.queue.clear();
}

template <int Samples>
void shade_draw(TileWork& work, const Draw& draw, int next, const Picture& picture) {
    while (next >= 0) {
        next = queue_visible<Samples>(work, next, draw.first_id);
        work.fragments_shaded += run_fragment_shader(work.queue, draw, *work.tile.view, picture);
        if (draw.pass->surface.program->returns_data) {
            store_queue<Samples>(work, [](const Vec4& color) {
                return mark_as_data(decode_data({color.rgb(), 1.0f}));
            });
        } else {
            store_queue<Samples>(work, [](const Vec4& color) { return Vec4(color.rgb(), 1.0f); });
        }
    }
}

template <int Samples>
void shade_background(TileWork& work, int next, const Picture& picture) {
    while (next >= 0) {
        next = queue_visible<Samples>(work, next, 0);
        report("triangle", "id", no_triangle);
        draw_background(work.queue.arrays(), picture, *work.tile.view->scene);
        store_queue<Samples>(work, [](const Vec4& color) { return color; });
    }
}

}  // namespace

template <int Samples>
void shade_visible(TileWork& work, const Picture& picture) {
    sort_by_draw<Samples>(work, background_is_plain(picture));
    for (const int index : work.visible_draws) {
        const int first = std::exchange(work.first_visible_of_draw[index], -1);
        if (index == background_index(work)) {
            shade_background<Samples>(work, first, picture);
        } else {
            shade_draw<Samples>(work, work.tile.view->draws->draws[index], first, picture);
        }
    }
}

template void shade_visible<1>(TileWork&, const Picture&);
template void shade_visible<4>(TileWork&, const Picture&);

}  // namespace bitsal::pipeline
