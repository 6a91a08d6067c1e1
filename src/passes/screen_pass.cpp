#include "passes/screen_pass.h"

#include "pipeline/blend.h"

namespace bitsal::pipeline {

void shade_screen(TileWork& work, const Picture& picture, const BoundShader& shader,
                  const Screen& screen) {
    const Tile& tile = work.tile;
    FragmentQueue& queue = work.queue;
    const auto flush = [&] {
        shader.program->screen(shader.params,
                               {queue.arrays(), &screen, tile.view->scene, tile.view->tracer});
        for (const FragmentQueue::Piece& piece : queue.pieces()) {
            const Vec2 pixel(to_float(piece.block.pixel_x() + tile.rect.left),
                             to_float(piece.block.pixel_y() + tile.rect.top));
            const Vec4 before(simd::gather_rows<4>(screen.color, screen_index(screen, pixel)));
            // The shader saw the background through the picture. Taking it out again keeps it
            // away from tone mapping.
            const Vec3 background = picture.background * (1.0f - unmarked(before).alpha());
            tile.store_color(piece.block, 0,
                             {queue.color_of(piece).rgb() - background, before.alpha()});
        }
        queue.clear();
    };
    tile.for_each_block([&](Block block) {
        work.samples_of(block) = 1;
        queue.push(tile, block, {Mask(true)}, 0);
        if (queue.full()) {
            flush();
        }
    });
    flush();
}

}  // namespace bitsal::pipeline
