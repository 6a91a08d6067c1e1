#include "pipeline/clip.h"

#include "pipeline/screen_triangles.h"

namespace bitsal::pipeline {
namespace {

ClipPlanes widest_planes() { return clip_planes(Viewport(view_of_size(16384, 16384))); }

glm::dvec4 any_clip_point(Seeded& random) {
    return {random.between(-3, 3), random.between(-3, 3), random.between(-1, 2),
            random.between(-1, 3)};
}

/// Of a flat convex polygon in four dimensions.
double polygon_area(const Polygon& polygon) {
    double sum = 0;
    for (int corner = 2; corner < polygon.count; ++corner) {
        const glm::dvec4 u = polygon.corners[corner - 1] - polygon.corners[0];
        const glm::dvec4 v = polygon.corners[corner] - polygon.corners[0];
        sum += glm::length(u) * glm::length(v - u * (glm::dot(u, v) / glm::dot(u, u))) / 2;
    }
    return sum;
}

TEST_CASE("The near plane cuts one corner off a triangle, and leaves a quadrilateral") {
    const Polygon left =
        clip_triangle({0, 0, 0.5, 1}, {1, 0, 0.5, 1}, {0, 1, 1.5, 1}, widest_planes());
    REQUIRE(left.count == 4);
    CHECK(left.corners[0] == glm::dvec4(0, 0, 0.5, 1));
    CHECK(left.corners[1] == glm::dvec4(1, 0, 0.5, 1));
    CHECK(left.corners[2] == glm::dvec4(0.5, 0.5, 1, 1));
    CHECK(left.corners[3] == glm::dvec4(0, 0.5, 1, 1));
}

TEST_CASE("Clipping loses and gains no area") {
    const ClipPlanes planes = widest_planes();
    Seeded random(1);
    int most_corners = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Polygon whole{
            {any_clip_point(random), any_clip_point(random), any_clip_point(random)}, 3};
        const Polygon kept =
            clip_triangle(whole.corners[0], whole.corners[1], whole.corners[2], planes);
        double cut_off = 0;
        double farthest_outside = 0;
        Polygon rest = whole;
        for (const glm::dvec4& plane : planes) {
            cut_off += polygon_area(clip_to_plane(rest, -plane));
            rest = clip_to_plane(rest, plane);
        }
        for (const glm::dvec4& p : std::span(kept.corners, kept.count)) {
            farthest_outside = std::max(
                {farthest_outside, std::abs(p.x) - p.w, std::abs(p.y) - p.w, p.z - p.w, -p.z});
        }
        CAPTURE(trial);
        REQUIRE_THAT(polygon_area(kept) + cut_off, WithinAbs(polygon_area(whole), 1e-9));
        REQUIRE(farthest_outside < 1e-12);
        most_corners = std::max(most_corners, kept.count);
    }
    CHECK(most_corners >= 7);
}

TEST_CASE("Two triangles cut their shared edge at the very same points") {
    Seeded random(2);
    int compared = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const glm::dvec4 a = any_clip_point(random);
        const glm::dvec4 b = any_clip_point(random);
        const auto on_edge = [&](const Polygon& polygon) {
            std::vector<glm::dvec4> points(polygon.corners, polygon.corners + polygon.count);
            std::erase_if(points, [&](const glm::dvec4& p) {
                return polygon_area({{a, b, p}, 3}) > 1e-11;
            });
            std::ranges::sort(points, {}, [](const glm::dvec4& p) { return p.x; });
            return points;
        };
        const auto one = on_edge(clip_triangle(a, b, any_clip_point(random), widest_planes()));
        const auto other = on_edge(clip_triangle(any_clip_point(random), b, a, widest_planes()));
        CAPTURE(trial);
        REQUIRE((one == other));
        compared += static_cast<int>(one.size());
    }
    CHECK(compared > 500);
}

TEST_CASE("A line is shortened to its part in view") {
    glm::dvec4 a(-3, 0, 0.5, 1);
    glm::dvec4 b(1, 0, 0.5, 1);
    REQUIRE(clip_line(a, b, widest_planes()));
    CHECK(a == glm::dvec4(-1, 0, 0.5, 1));
    CHECK(b == glm::dvec4(1, 0, 0.5, 1));
    a.z = b.z = 2;
    CHECK_FALSE(clip_line(a, b, widest_planes()));
}

TEST_CASE("Outcodes settle a triangle as rejected, to be clipped, or accepted") {
    const auto fate = [](int a, int b, int c) -> std::string {
        const ClipVerdict verdict =
            classify_triangle({{0, 0, 0, a}, {0, 0, 0, b}, {0, 0, 0, c}, 0},
                              outside::sides | outside::near | outside::far);
        return verdict.rejected ? "rejected" : verdict.needs_clipping ? "clipped" : "accepted";
    };
    CHECK(fate(outside::left, outside::left, outside::left | outside::near) == "rejected");
    CHECK(fate(outside::left, outside::right, outside::top) == "accepted");
    CHECK(fate(0, 0, outside::near) == "clipped");
    CHECK(fate(0, outside::far, 0) == "clipped");
    CHECK(fate(outside::guard, outside::guard, outside::guard) == "clipped");
    CHECK(fate(0, outside::numbers, 0) == "rejected");
}

}  // namespace
}  // namespace bitsal::pipeline
