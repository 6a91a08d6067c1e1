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

/// Starts to load the cells that step 3 will read for these pixels.
void prefetch_cells(const GodRays& fog, const PixelRect& rect);

/// 1 for a length within a tenth of this one, falling to 0 at a fifth.
class Likeness {
public:
    explicit Likeness(Float length) : length_(length), per_tenth_(10.0f / length) {}

    Float operator()(Float other) const {
        return saturate(2.0f - abs(other - length_) * per_tenth_);
    }

private:
    Float length_, per_tenth_;
};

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
    const Likeness likeness(length);
    // Past the last column and row are rays of no length.
    const Int first = row * grid.stride() + column;
    const auto tap = [&](int right, int down, Float nearness) {
        const Vec4 cell(simd::gather_rows<4>(grid.blurred + down * grid.stride() + right, first));
        // A cell that is not needed for position may still be the only one of the right length.
        const Float weight = (nearness + 0.01f) * likeness(cell.w);
        report("ray_cell", "cell", Vec2(to_float(column + right), to_float(row + down)), "light",
               cell.rgb(), "length", cell.w, "weight", weight);
        return Vec4(cell.rgb() * weight, weight);
    };
    return tap(0, 0, (1.0f - part.x) * (1.0f - part.y)) + tap(1, 0, part.x * (1.0f - part.y)) +
           tap(0, 1, (1.0f - part.x) * part.y) + tap(1, 1, part.x * part.y);
}

}  // namespace bitsal::pipeline
