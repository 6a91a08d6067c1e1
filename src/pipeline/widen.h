// Lines and points. In: two ends on the screen, which for a point are the same. Out: one half of
// a rectangle around them. From here on they are triangles like any other.
#pragma once

#include "pipeline/vertex.h"

namespace bitsal::pipeline {

/// Pixels. Wider lines could reach far enough past the guard band to overflow the rasterizer.
inline constexpr float max_line_width = 256;

inline ScreenTriangle widen(const ScreenVertex& start, const ScreenVertex& end, Int id,
                            Mask second_half, float width, Topology topology) {
    const Float radius = width * (0.5f * subpixels);
    const bool is_point = topology == Topology::points;
    const Vec2 along = is_point
                           ? Vec2(1.0f, 0.0f)
                           : normalize(Vec2(to_float(end.x - start.x), to_float(end.y - start.y)));
    const Int across_x = simd::round_to_int(-along.y * radius);
    const Int across_y = simd::round_to_int(along.x * radius);
    const Int cap = is_point ? across_y : Int(0);

    const ScreenVertex start_left{start.x - cap - across_x, start.y - across_y, start.z, 0};
    const ScreenVertex end_right{end.x + cap + across_x, end.y + across_y, end.z, 0};
    const ScreenVertex third{select(second_half, start.x - cap + across_x, end.x + cap - across_x),
                             select(second_half, start.y + across_y, end.y - across_y),
                             select(second_half, start.z, end.z), 0};
    return {start_left, end_right, third, id};
}

}  // namespace bitsal::pipeline
