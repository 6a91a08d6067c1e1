// Each sample that a triangle covers adds the same light, so a pixel's value counts its fragments.
#include <array>

#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

Material counting(int samples) {
    Material material = unlit(glm::vec4(glm::vec3(static_cast<float>(samples) / 16), 1));
    material.passes[0].blend = Blend::additive;
    material.passes[0].cull = Cull::none;
    material.passes[0].depth_compare = DepthCompare::always;
    return material;
}

void check_covered_once(const Mesh& surface, Settings settings) {
    for (const int samples : {1, 4}) {
        settings.msaa = samples;
        // Opaque triangles take another route through the rasterizer, where only gaps can show.
        Material opaque = counting(samples);
        opaque.passes = {{.shader = "unlit", .cull = Cull::none}};
        for (const Material& material : {counting(samples), opaque}) {
            const Frame frame = draw(scene_of(surface, material), settings, {.linear = true});
            std::string faults;
            for (int pixel = 0; pixel < settings.width * settings.height && faults.size() < 800;
                 ++pixel) {
                if (const long extra = std::lround(frame.linear.values[4 * pixel] * 16) - samples;
                    extra != 0) {
                    faults += fmt::format("pixel {},{}: {} {}\n", pixel % settings.width,
                                          pixel / settings.width, std::abs(extra),
                                          extra < 0 ? "missing" : "doubled");
                }
            }
            INFO(samples << " samples a pixel:\n" << faults);
            CHECK(faults.empty());
        }
    }
}

/// A grid of `place(u, v)`, for u and v from 0 to 1, with its inner vertices shaken and its cells
/// split either way.
Mesh tessellation(int columns, int rows, Seeded& random, auto place) {
    Mesh mesh;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto shaken = [&](int at, int count) {
                return (at + (at % count == 0 ? 0 : random.between(-0.2, 0.2))) / count;
            };
            const double u = shaken(column, columns);
            mesh.positions.emplace_back(place(u, shaken(row, rows)));
            if (row > 0 && column > 0) {
                const auto d = static_cast<std::uint32_t>(mesh.positions.size() - 1);
                const std::array<std::uint32_t, 4> ring{d - columns - 2, d - 1, d, d - columns - 1};
                const int start = random.whole(0, 3);
                for (const int corner : {0, 1, 2, 0, 2, 3}) {
                    mesh.indices.push_back(ring[(start + corner) % 4]);
                }
            }
        }
    }
    return mesh;
}

/// It reaches `margin` pixels past each side of the picture.
void check_flat_surface(int width, int height, int columns, int rows, double margin, double snap) {
    CAPTURE(width, height, columns, rows, margin, snap);
    Seeded random(width + columns);
    const auto place = [&](double u, double v) {
        const glm::dvec2 at = glm::dvec2(u, v) * (glm::dvec2(width, height) + 2 * margin) - margin;
        return glm::dvec3(glm::round(at / snap) * snap * glm::dvec2(1, -1), 0);
    };
    check_covered_once(tessellation(columns, rows, random, place), pixel_view(width, height));
}

TEST_CASE("A tessellated surface covers each sample exactly once") {
    SECTION("ordinary triangles") { check_flat_surface(150, 131, 23, 19, 3, 1e-6); }
    SECTION("corners on pixel centers") { check_flat_surface(128, 64, 32, 16, 0, 0.5); }
    SECTION("corners on samples") { check_flat_surface(32, 32, 32, 32, 0, 0.125); }
    SECTION("triangles smaller than a pixel") { check_flat_surface(20, 16, 110, 90, 1, 1e-6); }
    SECTION("slivers") { check_flat_surface(97, 200, 700, 1, 2, 1e-6); }
    SECTION("the widest picture") { check_flat_surface(16384, 3, 40, 2, 4, 1e-6); }
    SECTION("the tallest picture") { check_flat_surface(3, 16384, 2, 40, 4, 1e-6); }
}

TEST_CASE("Huge triangles that meet in the picture cover each sample exactly once") {
    Seeded random(7);
    for (const auto& [width, height] : {std::pair(100, 70), {16384, 2}, {2, 16384}}) {
        for (const double reach : {3e4, 1e6, 1e9}) {
            Mesh fan{.positions = {{random.between(0, width), -random.between(0, height), 0}}};
            constexpr std::uint32_t blades = 11;
            for (std::uint32_t blade = 0; blade < blades; ++blade) {
                const double angle = (blade + random.between(0, 0.9)) * 6.283 / blades;
                fan.positions.emplace_back(reach * std::cos(angle), reach * std::sin(angle), 0);
                fan.indices.insert(fan.indices.end(), {0, blade + 1, (blade + 1) % blades + 1});
            }
            CAPTURE(width, height, reach);
            check_covered_once(fan, pixel_view(width, height));
        }
    }
}

TEST_CASE("A surface through the near plane covers each sample exactly once") {
    Seeded random(8);
    for (int trial = 0; trial < 24; ++trial) {
        // A floor that runs on behind the eye, which looks down at it too steeply to see its end.
        const int cells = 1 << (trial % 6);
        const Mesh floor = tessellation(cells, cells, random, [](double u, double v) {
            return glm::dvec3(80 * u - 40, -1, 80 * v - 40);
        });
        Settings settings = perspective_view(96, 64);
        const double heading = random.between(0, 6.283);
        settings.camera.target =
            glm::dvec3(std::cos(heading), -random.between(0.8, 2), std::sin(heading));
        settings.camera.fov = 60;
        settings.camera.near = random.one_of(std::array{1e-4, 0.01, 0.5});
        CAPTURE(trial);
        check_covered_once(floor, settings);
    }
}

TEST_CASE("A sample on an edge belongs to a triangle if that is its top or left edge") {
    const Frame frame = draw(scene_of(rectangle(1.5, 2.5, 5.5, 6.5)), pixel_view(8, 8));
    check_picture(frame, 0, [](int x, int y) { return x >= 1 && x < 5 && y >= 2 && y < 6; });
}

TEST_CASE("Four samples sit in the standard pattern, and are averaged in linear light") {
    constexpr double places[4][2] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    Settings settings = pixel_view(32, 32);
    settings.msaa = 4;
    const Scene scene = scene_of({.positions = {{0, 0, 0}, {0, -23, 0}, {31, 0, 0}}});
    const Frame frame = draw(scene, settings);
    check_picture(frame, 0, [&](int x, int y) {
        const auto inside = [&](const double* at) {
            return (x + at[0]) * 23 + (y + at[1]) * 31 < 23 * 31;
        };
        return static_cast<double>(std::ranges::count_if(places, inside)) / 4;
    });

    const Scene half_covered = scene_of(rectangle(0, 0, 3.5, 32));
    CHECK(bytes_at(draw(half_covered, settings), 3, 3) == glm::ivec4(188, 188, 188, 255));
    settings.background.reset();
    CHECK(bytes_at(draw(half_covered, settings), 3, 3) == glm::ivec4(255, 255, 255, 128));
}

TEST_CASE("A very bright surface keeps a smooth edge") {
    Settings settings = pixel_view(8, 8);
    settings.msaa = 4;
    settings.exposure = 10;
    CHECK(bytes_at(draw(scene_of(rectangle(0, 0, 3.5, 8)), settings), 3, 3).r == 188);
}

}  // namespace
}  // namespace bitsal::test
