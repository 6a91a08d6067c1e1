#include <bitsal/copies.h>
#include <bitsal/error.h>
#include <bitsal/patterns.h>
#include <bitsal/shapes.h>
#include <bitsal/transform.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numbers>

#include "scene/near.h"
#include "scene/portable_math.h"

namespace bitsal::test {
namespace {

/// The mesh must be watertight, agree with its normals, show textures unmirrored, and hold
/// `volume`.
void check_solid(const Mesh& mesh, double volume) {
    std::map<std::array<float, 6>, int> edges;
    double sum = 0;
    int bad_corners = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto index = [&](std::size_t step) {
                return mesh.indices[first + (i + step) % 3];
            };
            const glm::vec3 a = mesh.positions[index(0)];
            const glm::vec3 b = mesh.positions[index(1)];
            const glm::vec3 c = mesh.positions[index(2)];
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
            sum += glm::dot(a, glm::cross(b, c)) / 18;
            const glm::vec3 facing = glm::normalize(glm::cross(b - a, c - a));
            const glm::mat2 uv_edges(mesh.uvs[index(1)] - mesh.uvs[index(0)],
                                     mesh.uvs[index(2)] - mesh.uvs[index(0)]);
            const bool good = std::abs(glm::dot(facing, mesh.normals[index(0)]) - 1) < 0.02 &&
                              glm::determinant(uv_edges) < 0;
            bad_corners += good ? 0 : 1;
        }
    }
    CAPTURE(volume);
    CHECK(bad_corners == 0);
    CHECK(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
    CHECK_THAT(sum, WithinAbs(volume, 0.02 * volume));
}

}  // namespace

TEST_CASE("Closed shapes are watertight and have their closed-form volumes") {
    constexpr double pi = std::numbers::pi;
    check_solid(make_box({1.1, 2, 3}, {3, 5, 7}), 6.6);
    check_solid(make_sphere(2), 32 * pi / 3);
    check_solid(make_cylinder(1, 1, 3), 3 * pi);
    check_solid(make_cylinder(1, 0, 6, {48, 3}), 2 * pi);
    check_solid(make_capsule(1, 5), 3 * pi + 4 * pi / 3);
    check_solid(make_torus(3, 1), 6 * pi * pi);
    check_solid(make_arch({3, 6, 1}, {2, 4}, 0.5), 18 - 6 - pi / 2);
    const std::vector<glm::dvec2> can{{0, 0}, {2, 0}, {2, 0}, {2, 1}, {2, 1}, {0, 1}};
    check_solid(make_lathe(can), 4 * pi);
}

TEST_CASE("Sheets face as they say, with UV (0, 0) at the top left") {
    const Mesh quad = make_quad({2, 4});
    const Mesh plane = make_plane({2, 4});
    const auto corner = std::ranges::find(quad.uvs, glm::vec2(0)) - quad.uvs.begin();
    CHECK(quad.positions.at(corner) == glm::vec3(-1, 2, 0));
    CHECK(plane.positions.at(corner) == glm::vec3(-1, 0, -2));
    CHECK(quad.normals[0] == glm::vec3(0, 0, 1));
    CHECK(plane.normals[0] == glm::vec3(0, 1, 0));
    CHECK(with_topology(quad, Topology::lines).primitive_count() == 5);
    CHECK(with_topology(quad, Topology::points).primitive_count() == 4);
}

TEST_CASE("A mirrored copy keeps its front faces outside") {
    Mesh mesh;
    append_mesh(mesh, make_quad(), Transform{.scale = {-1, 1, 1}}.matrix());
    const auto at = [&](int corner) { return mesh.positions[mesh.indices[corner]]; };
    CHECK(glm::cross(at(1) - at(0), at(2) - at(0)) == glm::vec3(0, 0, 1));
}

TEST_CASE("Vertex weights grow with height") {
    Mesh stem = make_quad({1, 4}, {1, 4});
    paint_vertices(stem, {.power = 2});
    for (std::size_t i = 0; i < stem.positions.size(); ++i) {
        const float height = (stem.positions[i].y + 2) / 4;
        CHECK(stem.colors[i].r == height * height);
    }
}

TEST_CASE("Our sine and cosine match the standard library's") {
    for (double degrees = -725; degrees < 725; degrees += 7.25) {
        const double radians = glm::radians(degrees);
        check_near(unit_circle(degrees), {std::cos(radians), std::sin(radians)}, 4e-15);
    }
    CHECK(unit_circle(270) == glm::dvec2(0, -1));
}

TEST_CASE("A scatter follows SplitMix64, bit for bit") {
    // The generator's first three outputs from a seed of 0.
    const auto place = [](std::uint64_t bits) {
        return static_cast<double>(bits >> 11) * 0x1p-52 - 1;
    };
    CHECK(place_copies(Scatter{.size = {2, 2, 2}}).at(0)[3] ==
          glm::dvec4(place(0xe220a8397b1dcdaf), place(0x6e789e6aa1b965f4),
                     place(0x06c45d188009454f), 1));
}

TEST_CASE("A scatter fills its ring evenly, and grows without moving") {
    Scatter ring{2000, {8, 0, 8}, true, 0.5, {.seed = 3, .turn = {0, 180, 0}, .scale = {1, 2}}};
    const std::vector<glm::dmat4> copies = place_copies(ring);
    const auto within = [&](double radius) {
        return std::ranges::count_if(copies, [&](const glm::dmat4& copy) {
            return glm::length(glm::dvec3(copy[3])) <= radius;
        });
    };
    CHECK(within(2) == 0);
    CHECK(within(4) == 2000);
    CHECK_THAT(within(3), WithinAbs(2000.0 * (9 - 4) / (16 - 4), 80));
    CHECK(std::ranges::all_of(
        copies, [](const glm::dmat4& copy) { return copy[1].y >= 1 && copy[1].y <= 2; }));
    ring.count = 10;
    CHECK(place_copies(ring).back() == copies[9]);
    CHECK_THROWS_AS(place_copies(Grid{glm::ivec3(1 << 30)}), Error);
}

TEST_CASE("Ramps mix in linear light, and paint stores sRGB") {
    const Ramp edge{{glm::vec4(0), glm::vec4(1), glm::vec4(4), glm::vec4(2)}, {0.25, 0.5, 0.5, 1}};
    CHECK(edge.at(0).r == 0);
    CHECK(edge.at(0.375).r == 0.5);
    CHECK(edge.at(0.75).r == 3);
    CHECK(edge.at(7).r == 2);
    CHECK(paint(Gradient{}, {1, 1}).rgba == std::vector<std::uint8_t>{188, 188, 188, 255});
    const auto every_byte = [](const glm::dvec2& uv) {
        return glm::vec4(static_cast<float>(linear_from_srgb(std::floor(uv.x * 256) / 255)));
    };
    const Image image = paint(every_byte, {256, 1});
    for (int byte = 0; byte < 256; ++byte) {
        CHECK(image.rgba[4 * byte] == byte);
    }
}

TEST_CASE("Patterns") {
    const Noise noise{.cells = {3, 5}};
    CHECK_THAT(noise.value({1 - 1e-9, 0.3}), WithinAbs(noise.value({0, 0.3}), 1e-6));
    CHECK_THAT(noise.value({0.3, 1 - 1e-9}), WithinAbs(noise.value({0.3, 0}), 1e-6));
    CHECK(noise.value({0.3, 0.3}) != Noise{.cells = {3, 5}, .seed = 1}.value({0.3, 0.3}));

    const Tiles bricks{.stagger = 0.5, .variation = 0, .mottle = 0};
    CHECK(bricks({0.25, 0.125}) == bricks.grout);
    CHECK(bricks({0.125, 0.125}) == bricks.checker.colors[0]);
    CHECK(bricks({0.125, 0.375}) == bricks.grout);

    CHECK(Leaf{}({0.4, 0.5}).a == 1);
    CHECK(Leaf{}({0.05, 0.05}).a == 0);

    // A normal leans away from higher ground: red to the right, and green up the picture.
    const Ripples ripples;
    for (const glm::dvec2 uv :
         {glm::dvec2(0.2, 0.3), glm::dvec2(0.7, 0.45), glm::dvec2(0.55, 0.9)}) {
        const glm::vec4 texel = ripples(uv);
        const auto rises = [&](double u, double v) {
            return ripples.noise.value(uv + glm::dvec2(u, v)) > ripples.noise.value(uv);
        };
        CHECK((srgb_from_linear(texel.r) < 0.5) == rises(1e-4, 0));
        CHECK((srgb_from_linear(texel.g) < 0.5) == rises(0, -1e-4));
    }
}

TEST_CASE("Generators take any numbers") {
    constexpr int most = std::numeric_limits<int>::max();
    CHECK_THROWS_AS(make_plane({1, 1}, {most, most}), Error);
    CHECK_THROWS_AS(make_sphere(1, {3, most}), Error);
    CHECK_THROWS_AS(make_disk(1, {3, most}), Error);
    CHECK_THROWS_AS(make_capsule(1, 3, {3, most}), Error);
    CHECK_THROWS_AS(make_arch({2, 2, 1}, {1, 1}, 0, most), Error);
    Mesh quad = make_quad();
    CHECK_THROWS_AS(paint_vertices(quad, {.axis = 3}), Error);
    CHECK(place_copies(Grid{.count = {0, most, most}}).empty());

    const Checker checker{.cells = {most, most}};
    CHECK(checker({std::nan(""), 0}) == checker.colors[0]);
    CHECK_THAT(Noise{.cells = checker.cells}.value({0.3, 0.3}), WithinAbs(0.5, 0.5));
}

}  // namespace bitsal::test
