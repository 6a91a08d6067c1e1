#include "pipeline/setup.h"

#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

bool is_inside_exactly(const ScreenVertex& from, const ScreenVertex& to, int x, int y) {
    const bool is_left = to.y > from.y;
    const bool is_top = to.y == from.y && to.x < from.x;
    const std::int64_t value = exact_edge(from, to, x, y);
    return value > 0 || (value == 0 && (is_left || is_top));
}

TEST_CASE("A 32-bit edge function has the sign of the exact one, out to the guard band") {
    Seeded random(5);
    int on_the_edge = 0;
    for (int trial = 0; trial < 40000; ++trial) {
        const ScreenTriangle triangle = any_triangle(random);
        const ScreenVertex& from = triangle.a;
        const ScreenVertex& to = triangle.b;
        // Half of the samples are within a subpixel of the edge, and the rest are anywhere.
        const double t = random.between(0, 1);
        const int scatter = trial % 2 == 0 ? 1 : 1 << random.whole(8, 22);
        const auto along = [&](int start, int end) {
            const int at =
                start + static_cast<int>(t * (end - start)) + random.whole(-scatter, scatter);
            return std::clamp(at, -guard_band * subpixels, guard_band * subpixels);
        };
        const int x = along(from.x, to.x);
        const int y = along(from.y, to.y);
        const int column = random.whole(0, tile_size - 1);
        const int row = random.whole(0, tile_size - 1);
        const int offset_x = random.whole(-96, 96);
        const int offset_y = random.whole(-96, 96);

        const Edge edge =
            set_up_edge(from, to, x - 256 * column - offset_x, y - 256 * row - offset_y, true);
        const Int value = edge.moved(offset_x, offset_y) + edge.step_x * column + edge.step_y * row;
        if ((value >= 0) != is_inside_exactly(from, to, x, y)) {
            FAIL("the first edge of " << triangle << " is " << value << " at " << x << ',' << y);
        }
        on_the_edge += static_cast<int>(exact_edge(from, to, x, y) == 0);
    }
    CHECK(on_the_edge > 100);
}

TEST_CASE("The depth plane passes through a triangle's corners") {
    const ScreenTriangle triangle{at_pixel(70, 10, 0.5f), at_pixel(70, 50, 0.25f),
                                  at_pixel(110, 10, 1), 0};
    const TriangleSetup setup = set_up_triangle(triangle, 64 * 256 + 128, 128, true);
    const auto depth = [&](float x, float y) {
        return static_cast<double>(setup.depth_at_origin + setup.depth_step_x * (x - 64.5f) +
                                   setup.depth_step_y * (y - 0.5f));
    };
    CHECK_THAT(depth(70, 10), WithinAbs(0.5, 1e-6));
    CHECK_THAT(depth(70, 50), WithinAbs(0.25, 1e-6));
    CHECK_THAT(depth(110, 10), WithinAbs(1, 1e-6));
}

}  // namespace
}  // namespace bitsal::pipeline
