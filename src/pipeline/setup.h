// Stage 6: triangle setup. In: triangles and a tile. Out: for each, three edge functions and a
// depth plane, all of the form  value = at_origin + step_x * x + step_y * y  for pixel (x, y) of
// the tile (Pineda, 1988).
//
//     edge(p) = (p.x - from.x) (to.y - from.y) - (p.y - from.y) (to.x - from.x)
//
// is positive on the triangle's side of an edge. It is computed without rounding, so two triangles
// that share an edge always agree on which side a sample is.
#pragma once

#include "pipeline/cull.h"

namespace bitsal::pipeline {

/// An edge function, divided by 256 and rounded down. That keeps its sign, and lets it fit 32 bits.
struct Edge {
    Int step_x, step_y;
    Int at_origin;
    Int remainder;  ///< What the division left over.

    /// The value at this many subpixels from the origin, which is less than a pixel.
    Int moved(int x, int y) const {
        return at_origin + ((remainder + step_x * x + step_y * y) >> subpixel_bits);
    }
};

struct TriangleSetup {
    Edge edges[3];  ///< Each is opposite the corner of the same number.
    Float depth_at_origin, depth_step_x, depth_step_y;
};

inline Edge set_up_edge(const ScreenVertex& from, const ScreenVertex& to, int origin_x,
                        int origin_y, bool fill_rule);

/// The origin is the center of the tile's first pixel, in subpixels.
inline TriangleSetup set_up_triangle(const ScreenTriangle& triangle, int origin_x, int origin_y,
                                     bool fill_rule) {
    const auto& [a, b, c, id] = triangle;
    const Edge edge0 = set_up_edge(b, c, origin_x, origin_y, fill_rule);
    const Edge edge1 = set_up_edge(c, a, origin_x, origin_y, fill_rule);
    const Edge edge2 = set_up_edge(a, b, origin_x, origin_y, fill_rule);

    // A corner's weight is its edge function over the area. Depth is z / w, which, unlike any
    // other value, is linear on the screen.
    const Float per_area = 1.0f / signed_area(triangle);
    const Float rise_b = (b.z - a.z) * per_area;
    const Float rise_c = (c.z - a.z) * per_area;
    const Float slope_x = to_float(edge1.step_x) * rise_b + to_float(edge2.step_x) * rise_c;
    const Float slope_y = to_float(edge1.step_y) * rise_b + to_float(edge2.step_y) * rise_c;
    const Float depth =
        a.z + (slope_x * to_float(origin_x - a.x) + slope_y * to_float(origin_y - a.y));
    return {{edge0, edge1, edge2}, depth, slope_x * float{subpixels}, slope_y * float{subpixels}};
}

inline Edge set_up_edge(const ScreenVertex& from, const ScreenVertex& to, int origin_x,
                        int origin_y, bool fill_rule) {
    const Int step_x = to.y - from.y;
    const Int step_y = from.x - to.x;

    // The fill rule: a sample exactly on an edge belongs to the triangle only if that is a top or
    // a left edge. The others lose 1, so that "zero or more" means inside for all.
    const Mask top_or_left = step_x > 0 || (step_x == 0 && step_y > 0);
    const Int bias = select(top_or_left || !fill_rule, 0, -1);

    // The products need 46 bits, so the way to the origin is split into whole pixels and the rest.
    const Int whole_x = (origin_x + subpixels / 2 - from.x) >> subpixel_bits;
    const Int whole_y = (origin_y + subpixels / 2 - from.y) >> subpixel_bits;
    const Int rest = step_x * (origin_x - from.x - (whole_x << subpixel_bits)) +
                     step_y * (origin_y - from.y - (whole_y << subpixel_bits)) + bias;
    const Int exact_if_near = step_x * whole_x + step_y * whole_y + (rest >> subpixel_bits);

    // The guard band keeps steps under 6.5 million, so the value changes by less than 840 million
    // across a tile. An edge farther than that has one sign all over it, and only the sign matters.
    constexpr int far_away = 950'000'000;
    const Float estimate =
        to_float(step_x) * to_float(whole_x) + to_float(step_y) * to_float(whole_y);
    const Int at_origin = select(abs(estimate) < float{far_away}, exact_if_near,
                                 select(estimate > 0.0f, far_away, -far_away));
    return {step_x, step_y, at_origin, rest & (subpixels - 1)};
}

}  // namespace bitsal::pipeline
