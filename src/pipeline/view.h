// Who looks at the draws: the camera, or a light that needs a shadow map.
#pragma once

#include <algorithm>

#include "pipeline/draws.h"

namespace bitsal::pipeline {

inline constexpr int tile_bits = 6;
inline constexpr int tile_size = 1 << tile_bits;
inline constexpr int tile_pixels = tile_size * tile_size;
inline constexpr int max_samples = 4;

/// Pixels, including the last column and row.
struct PixelRect {
    int left = 0, top = 0, right = 0, bottom = 0;

    int width() const { return right - left + 1; }
    int height() const { return bottom - top + 1; }
    PixelRect within(const PixelRect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
};

/// Which planes a vertex is outside of.
namespace outside {
inline constexpr int left = 1, right = 2, bottom = 4, top = 8, near = 16, far = 32;
inline constexpr int guard = 64;     ///< Any side of the guard band.
inline constexpr int numbers = 128;  ///< It is NaN or infinite.
inline constexpr int sides = left | right | bottom | top;
}  // namespace outside

/// What the geometry stages did to a triangle. One with none of these is outside the frustum.
namespace fate {
inline constexpr int clipped = 1, facing_away = 2, between_samples = 4, binned = 8;
}  // namespace fate

struct View {
    const DrawList* draws = nullptr;
    const shading::Lighting* scene = nullptr;
    int width = 0;
    int height = 0;
    int samples = 1;
    PixelRect scissor;       ///< Only these pixels are needed: the picture, or one to be explained.
    bool is_shadow = false;  ///< Only casters are drawn, and only their depth.
    bool culls_faces = true;  ///< Off to find the triangles that culling would drop.
    glm::dmat4 clip_from_world{1.0};
    glm::dmat4 pixel_from_world{1.0};  ///< See `FragmentBatch::pixel_from_local`.
    glm::dvec4 eye{0, 0, 0, 1};        ///< With w = 0, the direction to an orthographic camera.
    glm::dvec3 origin{0.0};            ///< The point that shaders see as (0, 0, 0).
    shading::Tracer* tracer = nullptr;
    std::uint8_t* fates = nullptr;  ///< If not null, each triangle's `fate` is noted here, by id.
    bool fill_rule = true;          ///< Only a `Mistake` turns these two off.
    bool perspective_correct = true;

    int tiles_across() const { return (width + tile_size - 1) / tile_size; }
    int tile_count() const { return tiles_across() * ((height + tile_size - 1) / tile_size); }
    int tile_at(int x, int y) const { return y / tile_size * tiles_across() + x / tile_size; }

    /// The part of a tile that is inside the picture.
    PixelRect tile_rect(int tile) const {
        const int left = tile % tiles_across() * tile_size;
        const int top = tile / tiles_across() * tile_size;
        return {left, top, std::min(left + tile_size, width) - 1,
                std::min(top + tile_size, height) - 1};
    }

    Cull cull_of(const Draw& draw) const {
        if (!culls_faces || draw.geometry->topology != Topology::triangles) {
            return Cull::none;
        }
        return is_shadow ? draw.pass->shadow_cull.value_or(Cull::none) : draw.pass->cull;
    }

    Route route_of(const Draw& draw) const {
        if (!is_shadow && draw.pass->draws_forward()) {
            return Route::forward;
        }
        return draw.pass->cuts_out() ? Route::cutout : Route::solid;
    }
};

/// What became of a view's triangles. A clipped triangle goes on as a fan, and a line or a
/// point as two triangles.
struct Counts {
    std::int64_t vertices = 0;   ///< Transformed; those between meshlets more than once.
    std::int64_t triangles = 0;  ///< In the meshlets that were not culled whole.
    std::int64_t outside = 0;
    std::int64_t clipped = 0;
    std::int64_t facing_away = 0;  ///< Or of no area.
    std::int64_t binned = 0;
    std::int64_t fragments = 0;  ///< Shaded.
};

}  // namespace bitsal::pipeline
