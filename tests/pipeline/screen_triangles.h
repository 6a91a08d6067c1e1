#pragma once

#include "catch.h"
#include "pipeline/cull.h"
#include "seeded.h"

namespace bitsal::pipeline {

using test::Seeded;

inline View view_of_size(int width, int height, int samples = 1) {
    return {.width = width,
            .height = height,
            .samples = samples,
            .scissor = {0, 0, width - 1, height - 1}};
}

inline ScreenVertex at_pixel(double x, double y, float depth = 0.5f) {
    return {static_cast<int>(x * 256), static_cast<int>(y * 256), depth, 0};
}

/// Twice the area of (from, to, point), positive if counter-clockwise, with room for every bit.
inline std::int64_t exact_edge(const ScreenVertex& from, const ScreenVertex& to, int x, int y) {
    return std::int64_t{x - from.x} * (to.y - from.y) - std::int64_t{y - from.y} * (to.x - from.x);
}

inline std::int64_t exact_area(const ScreenTriangle& t) {
    return exact_edge(t.a, t.b, t.c.x, t.c.y);
}

/// Anywhere in the guard band, of any size from a subpixel up, and half of them slivers.
inline ScreenTriangle any_triangle(Seeded& random) {
    constexpr int limit = guard_band * subpixels;
    const auto within = [&](int x, int y, int reach) {
        return ScreenVertex{std::clamp(x + random.whole(-reach, reach), -limit, limit),
                            std::clamp(y + random.whole(-reach, reach), -limit, limit),
                            static_cast<float>(random.between(0, 1)), 0};
    };
    const ScreenVertex a = within(0, 0, limit);
    const int size = 1 << random.whole(0, 24);
    const ScreenVertex b = within(a.x, a.y, size);
    const bool sliver = random.whole(0, 1) == 0;
    return {a, b, sliver ? within((a.x + b.x) / 2, (a.y + b.y) / 2, 2) : within(a.x, a.y, size), 0};
}

inline std::ostream& operator<<(std::ostream& out, const ScreenTriangle& t) {
    return out << "subpixels " << t.a.x << ',' << t.a.y << ' ' << t.b.x << ',' << t.b.y << ' '
               << t.c.x << ',' << t.c.y;
}

}  // namespace bitsal::pipeline
