// What turns the camera's visible triangles into pixels, and where the pixels go.
#pragma once

#include "pipeline/view.h"

namespace bitsal::pipeline {

struct DistanceFog {
    FogMode mode = FogMode::none;
    shading::Float3 color;
    float start = 0;
    float end = 0;
    float density = 0;
};

/// God rays marched at every `scale`th pixel. A cell holds the mean light that its ray gathered
/// (red, green, blue) and the ray's length in the fog.
struct RayGrid {
    /// Cells around `marched` that the blur may read and no ray matches.
    static constexpr int border = 2;

    int width = 0;
    int height = 0;
    float* marched[4] = {};  ///< A plane for each value, pointing at cell (0, 0).
    shading::Float4* blurred = nullptr;

    int stride() const { return width + 2 * border + shading::max_lanes; }
};

struct GodRays {
    float density = 0;
    int steps = 0;
    int scale = 1;
    float anisotropy = 0;
    shading::Float3 color;
    shading::Float3 box_min;
    shading::Float3 box_max;
    /// Where rays start. Below 0 if an orthographic camera sees behind its eye.
    float nearest = 0;
    bool ends_at_surface = true;  ///< Only a `Mistake` turns it off.
    RayGrid grid;                 ///< Empty at scale 1, where each fragment marches for itself.
};

struct Sky {
    shading::Float3 zenith, horizon, ground;
    float sun_glow = 0;
};

/// Whole pictures, in rows. Those that are null are not written.
struct Targets {
    std::int32_t* image = nullptr;       ///< 8-bit sRGB and straight alpha.
    shading::Float4* display = nullptr;  ///< The same, before rounding.
    shading::Float4* linear = nullptr;   ///< The same, before tone mapping and encoding.
    shading::Float4* raw = nullptr;      ///< The tile's own colors: see `Tile::color`.
    float* distance = nullptr;           ///< Along the view axis, or infinity.
    std::int32_t* ids = nullptr;         ///< Of the visible opaque triangle, or -1.
};

struct Picture {
    shading::ViewRays rays;
    /// Distance along the view axis is (x depth + y) / (z depth + w).
    shading::Float4 distance_from_depth;
    DistanceFog fog;
    GodRays god_rays;
    std::optional<Sky> sky;
    float exposure = 1;  ///< A factor.
    Tonemap tonemap = Tonemap::none;
    shading::Float3 background;  ///< Linear light.
    bool transparent = false;
    bool encodes_srgb = true;  ///< Only a `Mistake` turns it off.
    /// `march_tile` has run. It keeps no ids, and depths only for forward passes or on request.
    bool visibility_is_known = false;
    bool keeps_distance = false;
    Targets targets;
};

}  // namespace bitsal::pipeline
