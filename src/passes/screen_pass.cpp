#include "passes/screen_pass.h"

#include "pipeline/blend.h"

namespace bitsal::pipeline {

BITSAL_HOT_LOOP void shade_screen(TileWork& work, const Picture& picture, const BoundShader& shader,
                                  const Screen& screen) {
    const Tile& tile = work.tile;
    FragmentQueue& queue = work.queue;
    work.visible.pieces.clear();
    {
        PieceWriter every_block(work.visible.pieces, tile_blocks);
        tile.for_each_block([&](Block block) {
            work.visible.samples_of(block) = 1;
            every_block.add<1>(no_triangle, block, [](int /*sample*/) { return all_lanes; });
        });
    }
    for (std::span<const Piece> left = work.visible.pieces.all(); !left.empty();) {
        left = queue.fill<1>(tile, left, no_triangle, no_triangle + 1);
        shader.program->screen(shader.params,
                               {queue.arrays(), &screen, tile.view->scene, tile.view->tracer});
        queue.for_each_piece<1>([&](const Piece& piece, Packed at) {
            const Vec2 pixel(to_float(piece.block.pixel_x() + tile.rect.left),
                             to_float(piece.block.pixel_y() + tile.rect.top));
            const Vec4 before(simd::gather_rows<4>(screen.color, screen_index(screen, pixel)));
            // The shader saw the background through the picture. Taking it out again keeps it
            // away from tone mapping.
            const Vec3 background = picture.background * (1.0f - unmarked(before).alpha());
            tile.store_color(piece.block, 0,
                             {queue.color_of(at).rgb() - background, before.alpha()});
        });
    }
}

}  // namespace bitsal::pipeline
