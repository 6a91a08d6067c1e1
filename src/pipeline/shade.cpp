// Stage 9: shading. In: the pieces of triangles that are still visible. Out: each sample's color.
//
// The shader runs once for each triangle in each pixel, however many samples that covers. Pieces
// come in the order that they were drawn in, so many of a draw are together and share a batch.
#include "passes/atmosphere.h"
#include "pipeline/blend.h"
#include "pipeline/shader_calls.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {
namespace {

/// Writes `stored(color)` of each queued fragment to the samples that it covers.
template <int Samples>
BITSAL_HOT_LOOP [[gnu::noinline]] void store_queue(TileWork& work, auto stored) {
    const Tile tile = work.tile;
    work.queue.for_each_piece<Samples>([&](const Piece& piece, Packed at) {
        const Block block = piece.block;
        const Vec4 color = stored(work.queue.color_of(at));
        const int kept = Samples == 1 ? 1 : work.visible.samples_of(block);
        for (int sample = 0; sample < kept; ++sample) {
            const Mask covered = simd::mask_from_bits(piece.covered[sample]);
            tile.store_color(block, sample, select(covered, color, tile.load_color(block, sample)));
        }
    });
}

}  // namespace

template <int Samples>
void shade_visible(TileWork& work, const Picture& picture) {
    const View& view = *work.tile.view;
    for (std::span<const Piece> left = work.visible.pieces.all(); !left.empty();) {
        if (left.front().id == no_triangle) {
            left = work.queue.fill<Samples>(work.tile, left, no_triangle, no_triangle + 1);
            report("triangle", "id", no_triangle);
            draw_background(work.queue.arrays(), picture, *view.scene);
            store_queue<Samples>(work, [](const Vec4& color) { return color; });
            continue;
        }
        const Draw& draw = view.draws->draw_of(left.front().id);
        left = work.queue.fill<Samples>(work.tile, left, draw.first_id, draw.end_id());
        work.fragments_shaded += run_fragment_shader(work.queue, draw, view, picture);
        const Vec4 opaque(1.0f);
        const Float alpha =
            (draw.pass->surface.program->returns_data ? mark_as_data(opaque) : opaque).alpha();
        store_queue<Samples>(work, [alpha](const Vec4& color) { return Vec4(color.rgb(), alpha); });
    }
}

template void shade_visible<1>(TileWork&, const Picture&);
template void shade_visible<4>(TileWork&, const Picture&);

}  // namespace bitsal::pipeline
