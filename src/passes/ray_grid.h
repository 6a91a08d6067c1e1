// God rays at reduced resolution. Fog is smooth, so neighboring pixels can share their rays:
//
//   1. Each cell of a coarse grid marches one ray, with its own offset in a 4 x 4 pattern.
//   2. A blur over that pattern gives each cell the samples of 16 rays.
//   3. A fragment interpolates the four cells around it.
//
// Steps 2 and 3 mix only rays of about the same length, so nothing bleeds across a depth edge.
#pragma once

#include "passes/god_rays.h"
#include "pipeline/tile.h"

namespace bitsal::pipeline {

/// Step 1, for the cells whose pixels are in a tile that has its depth.
void march_cells(const Tile& tile, const Picture& picture);

/// Step 2, for one row. `scratch` holds `4 * grid.stride()` floats.
void blur_row(const RayGrid& grid, int row, float* scratch);

/// 1 if `other` is within a tenth of `length`, falling to 0 at a fifth.
inline Float likeness(Float other, Float length, Float per_length) {
    return saturate(2.0f - 10.0f * abs(other - length) * per_length);
}

/// Step 3: the mean light along a ray times the weight of the cells that matched, and that weight.
inline Vec4 interpolate_cells(const GodRays& fog, const Vec2& pixel, Float length) {
    const RayGrid& grid = fog.grid;
    const int first_pixel = fog.scale / 2;
    const Vec2 at =
        (pixel - (static_cast<float>(first_pixel) + 0.5f)) * (1.0f / static_cast<float>(fog.scale));
    const Vec2 inside(clamp(at.x, 0.0f, grid.width - 1), clamp(at.y, 0.0f, grid.height - 1));
    const Vec2 part = fract(inside);
    const Int column = simd::truncate(inside.x);
    const Int row = simd::truncate(inside.y);
    const Float per_length = 1.0f / length;
    const auto tap = [&](int right, int down, Float nearness) {
        const Int index =
            min(row + down, grid.height - 1) * grid.stride() + min(column + right, grid.width - 1);
        const Vec4 cell(simd::gather_rows<4>(grid.blurred, index));
        // A cell that is not needed for position may still be the only one of the right length.
        const Float weight = (nearness + 0.01f) * likeness(cell.w, length, per_length);
        report("ray_cell", "cell", Vec2(to_float(column + right), to_float(row + down)), "light",
               cell.rgb(), "length", cell.w, "weight", weight);
        return Vec4(cell.rgb() * weight, weight);
    };
    return tap(0, 0, (1.0f - part.x) * (1.0f - part.y)) + tap(1, 0, part.x * (1.0f - part.y)) +
           tap(0, 1, (1.0f - part.x) * part.y) + tap(1, 1, part.x * part.y);
}

}  // namespace bitsal::pipeline
