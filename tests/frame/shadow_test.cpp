#include <bitsal/shapes.h>

#include <glm/ext/matrix_transform.hpp>

#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

/// Looks straight down on 8 x 8 units around `center`, with the sun along -X.
Settings under_sun(double elevation, double scale, const glm::dvec3& center) {
    Settings settings = plain_settings(128, 128);
    settings.camera.view_from_world =
        look_at(center + glm::dvec3(0, 10 * scale, 0), center, {0, 0, -1});
    settings.camera.ortho = 8 * scale;
    settings.sun = glm::dvec3(-std::cos(elevation), std::sin(elevation), 0);
    settings.shadows = 1024;
    return settings;
}

TEST_CASE("A sun's shadow has no acne and starts at its caster's foot, at any scale and angle") {
    const double scale = GENERATE(1e-5, 1.0, 1e5);
    const double degrees = GENERATE(3, 20, 55, 89);
    const glm::dvec3 center(GENERATE(0.0, 1e6) * scale);
    CAPTURE(scale, degrees, center.x);
    const glm::dmat4 place = glm::scale(glm::translate(glm::dmat4(1), center), glm::dvec3(scale));
    Scene scene;
    // The ground has depth, so that it is in the shadow map as a hill would be.
    add_mesh(scene, make_box({9, 1, 9}), matte(), glm::translate(place, {0, -0.5, 0}));
    add_mesh(scene, make_box({1, 1, 2}), matte(), glm::translate(place, {-1.5, 0.5, 0}));

    const double elevation = glm::radians(degrees);
    const double shadow_end = -1 + 1 / std::tan(elevation);
    check_picture(draw(scene, under_sun(elevation, scale, center)), 1e-3, [&](int column, int row) {
        const double x = (column + 0.5) / 16 - 4;
        const double z = std::abs((row + 0.5) / 16 - 4);
        // The filter softens the shadow's sides and tip by a few texels, which a low sun draws out.
        const bool at_tip = z < 1 && std::abs(x - shadow_end) < 0.035 / std::sin(elevation);
        return at_tip ? -1 : z < 1 && x > -1 && x < shadow_end ? 0 : std::sin(elevation);
    });
}

TEST_CASE("A post on a vast ground keeps its shadow, if it is sunk in or the ground is thick") {
    const bool is_slab = GENERATE(false, true);
    const double turn = GENERATE(0.0, 0.35);
    CAPTURE(is_slab, turn);
    Scene scene;
    add_mesh(scene, is_slab ? make_box({5000, 2, 5000}) : make_plane({5000, 5000}), matte(),
             glm::rotate(glm::translate(glm::dmat4(1), {0, is_slab ? -1 : 0, 0}), turn, {0, 1, 0}));
    add_mesh(scene, make_box({1, 2, 2}), matte(), glm::translate(glm::dmat4(1), {-1.5, 0.5, -4}));
    // The camera is level, so it sees the ground all the way to the horizon.
    Settings settings = perspective_view(128, 128);
    settings.camera.eye = glm::dvec3(0, 2, 0);
    settings.camera.target = glm::dvec3(0, 2, -1);
    settings.sun = glm::dvec3(-1, 1, 0);
    settings.shadows = 1024;
    check_picture(draw(scene, settings), 1e-3, [&](int column, int row) {
        const glm::dvec3 ray = seen_at(settings, column + 0.5, row + 0.5);
        const glm::dvec3 ground = ray * (-2 / ray.y);
        // The post is 1.5 high, so its shadow ends at x = 0.5.
        const double outside = std::max(ground.x - 0.5, std::abs(ground.z + 4) - 1);
        const bool is_clear = ray.y < 0 && ray.x > -0.15 && std::abs(outside) > 0.05;
        return !is_clear ? -1 : outside < 0 ? 0 : std::sqrt(0.5);
    });
}

TEST_CASE("A curved surface does not shadow its own lit side") {
    const double scale = GENERATE(1e-4, 1e4);
    Scene scene;
    add_mesh(scene, make_sphere(3.5, {64, 32}), matte(),
             glm::scale(glm::dmat4(1), glm::dvec3(scale)));
    Settings settings = under_sun(glm::radians(GENERATE(5.0, 40.0)), scale, glm::dvec3(0));
    const Frame shadowed = draw(scene, settings);
    settings.shadows = 0;
    const Frame plain = draw(scene, settings);
    check_picture(shadowed, 0.01, [&](int x, int y) { return light_at(plain, x, y); });
}

TEST_CASE("A caster that the camera cannot see still casts") {
    Scene scene = scene_of(make_plane({9, 9}), matte());
    add_mesh(scene, make_plane({2, 2}), matte(), glm::translate(glm::dmat4(1), {-30, 30, 0}));
    const Frame frame = draw(scene, under_sun(glm::radians(45.0), 1, glm::dvec3(0)));
    check_picture(frame, 1e-3, [](int x, int y) {
        return x >= 48 && x < 80 && y >= 48 && y < 80 ? 0 : std::sqrt(0.5);
    });
}

}  // namespace
}  // namespace bitsal::test
