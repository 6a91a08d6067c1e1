#include "passes/ray_grid.h"

#include "pipeline/depth.h"

namespace bitsal::pipeline {
namespace {

/// A Bayer matrix: offsets that are far apart in value are close together in space.
Float ordered_jitter(Int column, int row) {
    static constexpr std::int32_t order[16] = {0, 8,  2, 10, 12, 4, 14, 6,
                                               3, 11, 1, 9,  15, 7, 13, 5};
    return (to_float(simd::look_up(order, (column & 3) + (row & 3) * 4)) + 0.5f) * (1.0f / 16);
}

/// The cells along one axis whose pixel is from `first` to `last`. The last cell's pixel is moved
/// back into a picture of `size`, if need be.
std::pair<int, int> cells_between(int first, int last, int size, int cells, int scale) {
    const auto cells_before = [&](int pixel) { return (pixel - scale / 2 + scale - 1) / scale; };
    return {cells_before(first), last == size - 1 ? cells : cells_before(last + 1)};
}

/// Five cells `step` apart. The two outer ones have the same jitter, so they count half each.
Vec4 blur_along(const float* const (&planes)[4], std::ptrdiff_t center, int step) {
    const Float length = simd::load(planes[3] + center);
    const Likeness likeness(length);
    Vec4 sum;
#pragma GCC unroll 5
    for (int tap = -2; tap <= 2; ++tap) {
        const auto value = [&](int plane) {
            return simd::load(planes[plane] + center + tap * step);
        };
        const Float weight = tap == 0 ? 1.0f : likeness(value(3)) * (tap % 2 == 0 ? 0.5f : 1.0f);
        sum += Vec4(value(0), value(1), value(2), 1.0f) * weight;
    }
    return {sum.rgb() * (1.0f / sum.w), length};
}

}  // namespace

BITSAL_HOT_LOOP void march_cells(const Tile& tile, const Picture& picture) {
    const GodRays& fog = picture.god_rays;
    const RayGrid& grid = fog.grid;
    const PixelRect& rect = tile.rect;
    const PixelRect needed = rect.within(tile.view->scissor);
    const auto [left, right] =
        cells_between(needed.left, needed.right, tile.view->width, grid.width, fog.scale);
    const auto [top, bottom] =
        cells_between(needed.top, needed.bottom, tile.view->height, grid.height, fog.scale);
    for (int row = top; row < bottom; ++row) {
        for (int first = left; first < right; first += lane_count) {
            const Int column = simd::lane_index() + first;
            const Int x = min(column * fog.scale + fog.scale / 2, rect.right);
            const Int y = std::min(row * fog.scale + fog.scale / 2, rect.bottom);
            const Float depth = tile.depth_of_pixels(x - rect.left, y - rect.top);
            const FogSegment ray =
                fog_segment(ray_through(picture.rays, Vec2(to_float(x), to_float(y)) + 0.5f),
                            view_distance(depth, picture.distance_from_depth), fog);
            // Dividing by the fog's opacity leaves what changes slowly from pixel to pixel.
            const Float opacity = 1.0f - exp(-fog.density * ray.length);
            const Vec3 mean = when(opacity > 0.0f, [&] {
                return scattered_light(ray, fog, *tile.view->scene, fog.steps,
                                       ordered_jitter(column, row)) *
                       (1.0f / opacity);
            });
            const Float values[4] = {mean.x, mean.y, mean.z, ray.length};
            for (int plane = 0; plane < 4; ++plane) {
                float* to =
                    grid.marched[plane] + static_cast<std::ptrdiff_t>(row) * grid.stride() + first;
                store_first(values[plane], right - first, to);
            }
        }
    }
}

void prefetch_cells(const GodRays& fog, const PixelRect& rect) {
    constexpr int cells_a_line = 64 / sizeof(Float4);
    for (int row = rect.top / fog.scale; row <= rect.bottom / fog.scale; ++row) {
        for (int column = rect.left / fog.scale; column <= rect.right / fog.scale + cells_a_line;
             column += cells_a_line) {
            __builtin_prefetch(fog.grid.blurred + row * fog.grid.stride() + column);
        }
    }
}

BITSAL_HOT_LOOP void blur_row(const RayGrid& grid, int row, float* scratch) {
    const std::ptrdiff_t stride = grid.stride();
    float* const across[4] = {scratch, scratch + stride, scratch + 2 * stride,
                              scratch + 3 * stride};
    for (int first = 0; first < grid.width + 2 * RayGrid::border; first += lane_count) {
        const Vec4 cell =
            blur_along(grid.marched, row * stride + first - RayGrid::border, grid.stride());
        simd::store(cell.x, across[0] + first);
        simd::store(cell.y, across[1] + first);
        simd::store(cell.z, across[2] + first);
        simd::store(cell.w, across[3] + first);
    }
    for (int first = 0; first < grid.width; first += lane_count) {
        simd::store_rows(blur_along(across, first + RayGrid::border, 1).row(),
                         grid.blurred + row * stride + first);
    }
}

}  // namespace bitsal::pipeline
