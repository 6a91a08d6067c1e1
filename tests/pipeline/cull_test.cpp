#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

TEST_CASE("Culling keeps the faces that the mode asks for, and a mirror swaps them") {
    const ScreenTriangle front{at_pixel(0, 0), at_pixel(0, 8), at_pixel(8, 0), 0};
    const ScreenTriangle back{front.a, front.c, front.b, 0};
    const ScreenTriangle flat{at_pixel(0, 0), at_pixel(4, 4), at_pixel(8, 8), 0};
    const auto kept = [](ScreenTriangle triangle, Cull cull, bool mirrored) {
        const bool stays = !cull_triangle(triangle, cull, mirrored, view_of_size(8, 8)).facing_away;
        CHECK((!stays || exact_area(triangle) > 0));
        return stays;
    };
    for (const bool mirrored : {false, true}) {
        CHECK(kept(front, Cull::back, mirrored) == !mirrored);
        CHECK(kept(back, Cull::back, mirrored) == mirrored);
        CHECK(kept(front, Cull::front, mirrored) == mirrored);
        CHECK(kept(back, Cull::front, mirrored) == !mirrored);
        CHECK(kept(front, Cull::none, mirrored));
        CHECK(kept(back, Cull::none, mirrored));
        CHECK_FALSE(kept(flat, Cull::none, mirrored));
    }
}

TEST_CASE("The sign of an area is exact, even for a sliver across the guard band") {
    Seeded random(3);
    for (int trial = 0; trial < 20000; ++trial) {
        const ScreenTriangle triangle = any_triangle(random);
        const auto exact = static_cast<double>(exact_area(triangle));
        const auto area = static_cast<double>(signed_area(triangle));
        if (std::abs(area - exact) > 0.01 * std::abs(exact)) {
            FAIL(triangle << " have area " << exact << ", not " << area);
        }
    }
    SUCCEED();
}

TEST_CASE("A triangle between samples is dropped") {
    const auto is_dropped = [](double x, double y, int samples) {
        ScreenTriangle speck{at_pixel(x - 0.05, y - 0.05), at_pixel(x, y + 0.05),
                             at_pixel(x + 0.05, y), 0};
        return cull_triangle(speck, Cull::none, false, view_of_size(8, 8, samples)).between_samples;
    };
    CHECK_FALSE(is_dropped(3.5, 3.5, 1));
    CHECK(is_dropped(3.875, 3.375, 1));
    CHECK_FALSE(is_dropped(3.875, 3.375, 4));
    CHECK(is_dropped(4, 3.5, 4));
    CHECK(is_dropped(8.5, 3.5, 1));
}

}  // namespace
}  // namespace bitsal::pipeline
