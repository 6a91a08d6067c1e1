#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

constexpr double fog_density = 0.1;

/// What fog that is lit from distance `from` to `to` scatters toward the eye, with the sun
/// overhead.
double scattered(const glm::dvec3& direction, double from, double to) {
    const double phase = 0.75 / std::pow(1.25 - direction.y, 1.5);
    return phase * std::max(std::exp(-fog_density * from) - std::exp(-fog_density * to), 0.0);
}

Settings foggy_view(int steps, int scale) {
    Settings settings = perspective_view(96, 64);
    settings.sun = glm::dvec3(0, 1, 0);
    settings.shadows = 512;
    settings.god_rays = {.density = fog_density,
                         .steps = steps,
                         .scale = scale,
                         .box = Bounds{glm::dvec3(-20, -11, -10), glm::dvec3(20, 11, 1)}};
    return settings;
}

/// It faces `perspective_view` from `depth` away, between two columns of the picture.
Mesh upright(double left, double right, double depth) {
    const auto corner = [&](double x, double y) {
        return seen_at({.width = 96, .height = 64}, x, y) * depth;
    };
    return quad(corner(left, -1), corner(left, 65), corner(right, 65), corner(right, -1));
}

Material shadowless(float gray) {
    Material material = unlit({gray, gray, gray, 1});
    material.passes[0].shadow = ShadowCasting::off;
    return material;
}

TEST_CASE("Fully lit fog matches the closed form, whatever the steps and the far plane") {
    Settings settings = foggy_view(GENERATE(1, 16, 100), 1);
    settings.camera.far = GENERATE(9.0, 1e5);
    check_picture(draw(scene_of(upright(-1, 48, 8), shadowless(0.5)), settings), 1e-4,
                  [&](int x, int y) {
                      // On the right, the ray runs to the end of the fog.
                      const glm::dvec3 ray = seen_at(settings, x + 0.5, y + 0.5);
                      const double length = glm::length(ray) * (x < 48 ? 8 : 10);
                      return (x < 48 ? 0.5 * std::exp(-fog_density * length) : 0) +
                             scattered(glm::normalize(ray), 0, length);
                  });
}

TEST_CASE("What an orthographic camera sees behind its eye gets god rays, and no negative fog") {
    // The eye is at the origin. The wall is 2 behind it, and the fog reaches 3 farther.
    Scene scene = scene_of(rectangle(-9, -9, 9, 9, 2), shadowless(0.5));
    // Out of sight, this draws the near plane back past the fog.
    add_mesh(scene, rectangle(8, 8, 9, 9, 6), shadowless(0));
    Settings settings = foggy_view(16, GENERATE(1, 2));
    settings.camera.ortho = 4;
    settings.god_rays.box->max.z = 5;
    settings.fog = {.mode = FogMode::exponential, .color = glm::vec3(0), .density = 0.5};
    check_picture(draw(scene, settings), 1e-4, [](int, int) {
        return 0.5 * std::exp(-fog_density * 3) + scattered({0, 0, -1}, 0, 3);
    });
}

TEST_CASE("Fog under a roof scatters nothing, with no halo at depth edges or thin objects") {
    // The roof shades the first 3 units ahead. A wide post and a wire stand in that shade, where
    // any light on them has leaked; a second wire stands in the light.
    Material roof = unlit();
    roof.double_sided = true;
    Scene scene = scene_of(quad({-21, 12, -3}, {-21, 12, 2}, {21, 12, 2}, {21, 12, -3}), roof);
    add_mesh(scene, upright(-1, 97, 9), shadowless(0));
    add_mesh(scene, upright(11, 30, 2), shadowless(0));
    add_mesh(scene, upright(50, 51, 2), shadowless(0));
    add_mesh(scene, upright(72, 73, 6), shadowless(0));

    const auto [steps, scale, tolerance] =
        GENERATE(table<int, int, double>({{256, 1, 0.004}, {16, 2, 0.03}, {16, 4, 0.03}}));
    Settings settings = foggy_view(steps, scale);
    settings.msaa = GENERATE(1, 4);
    CAPTURE(steps, scale, settings.msaa);
    const Frame frame = draw(scene, settings);
    const auto is_shaded = [](int x) { return (x >= 11 && x < 30) || x == 50; };
    check_picture(frame, 1e-3, [&](int x, int) { return is_shaded(x) ? 0 : -1; });
    // At the picture's border the blur is one-sided, which shows where a pixel spans two degrees.
    const int border = 3 * (scale - 1);
    check_picture(frame, tolerance, [&](int x, int y) {
        if (std::min({x, y, 95 - x, 63 - y}) < border) {
            return -1.0;
        }
        const glm::dvec3 ray = seen_at(settings, x + 0.5, y + 0.5);
        const double depth = is_shaded(x) ? 2 : x == 72 ? 6 : 9;
        return scattered(glm::normalize(ray), 3 * glm::length(ray), depth * glm::length(ray));
    });
}

}  // namespace
}  // namespace bitsal::test
