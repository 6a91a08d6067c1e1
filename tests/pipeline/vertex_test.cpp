#include <limits>

#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

TEST_CASE("The vertex stage takes a point to clip space, then to subpixels from the top left") {
    // A right angle of view with the near plane at 1, on a mesh that stands 4 units ahead.
    const Matrix clip_from_local{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, -1, 4}}};
    const Viewport viewport(view_of_size(100, 100));
    const auto [clip, screen] = transform_vertex({1, 2, 0}, clip_from_local, viewport);
    CHECK((clip.x == 1 && clip.y == 2 && clip.z == 1 && clip.w == 4));
    CHECK(screen.x == 62.5 * 256);
    CHECK(screen.y == 25 * 256);
    CHECK(screen.z == 0.25f);
    CHECK(screen.outcode == 0);
}

TEST_CASE("A vertex snaps to the nearest 256th of a pixel") {
    const Viewport viewport(view_of_size(2, 2));
    CHECK(to_screen({0.4f / 256, -0.6f / 256, 0, 1}, viewport).x == 256);
    CHECK(to_screen({0.4f / 256, -0.6f / 256, 0, 1}, viewport).y == 257);
}

TEST_CASE("An outcode names each plane that a vertex is outside of") {
    const Viewport viewport(view_of_size(640, 480));
    const auto code = [&](float x, float y, float z, float w) {
        return outcode_of({x, y, z, w}, viewport);
    };
    CHECK(code(2, -2, 2, 2) == 0);
    CHECK(code(-2, 2, 0, 2) == 0);
    CHECK(code(-3, 3, 1, 2) == (outside::left | outside::top));
    CHECK(code(3, -3, 1, 2) == (outside::right | outside::bottom));
    CHECK(code(0, 0, 3, 2) == outside::near);
    CHECK(code(0, 0, -1, 2) == outside::far);
    CHECK(code(100, 0, 1, 2) == (outside::right | outside::guard));
    CHECK((code(0, 0, 1, -2) & outside::near) != 0);
    CHECK((code(std::numeric_limits<float>::quiet_NaN(), 0, 1, 2) & outside::numbers) != 0);
    CHECK((code(0, 0, 1, infinity) & outside::numbers) != 0);
}

TEST_CASE("At any size, the guard band holds the picture and bounds every screen position") {
    for (const int size : {1, 3, 720, 8191, 12288, 12289, 16384}) {
        const Viewport viewport(view_of_size(size, size));
        const ScreenVertex far_out = to_screen({1e30f, 1e30f, 0, 1e-30f}, viewport);
        CAPTURE(size);
        CHECK(far_out.x >= size * 256);
        CHECK(far_out.y <= 0);
        CHECK(far_out.x - size * 128 <= guard_band * 256);
        CHECK(size * 128 - far_out.y <= guard_band * 256);
    }
}

}  // namespace
}  // namespace bitsal::pipeline
