// A vertex or a speck far from all else must not cost the rest its depth or its shadows.
#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// Something at `place`: a node of its own, part of a mesh, or the tip of a needle.
std::string stray(const std::string& kind, const glm::dvec3& place) {
    if (kind == "node") {
        return "nodes.stray = { shape = 'box', position = " + toml(place) + " }\n";
    }
    const std::string last = kind == "vertex" ? "[4, 4, 0], [4.1, 4, 0], "
                                              : toml(place + glm::dvec3(0.01, 0, 0)) + ", " +
                                                    toml(place + glm::dvec3(0, 0.01, 0)) + ", ";
    return "nodes.stray.mesh.positions = [[4, 3, 1], [5, 3, 1], [4, 4, 1], "
           "[5, 3, 1], [5, 4, 1], [4, 4, 1], " +
           last + toml(place) + "]\n";
}

std::string any_stray() {
    const std::string kind = GENERATE("node", "triangle", "vertex");
    const glm::dvec3 direction =
        GENERATE(glm::dvec3(0, 0, -1), glm::dvec3(0.3, 1, 2), glm::dvec3(-1, 1, -1));
    return stray(kind, direction * GENERATE(1e7, 1e29));
}

}  // namespace

TEST_CASE("A stray leaves orthographic depth precise") {
    const std::string scene = any_stray() + wall + R"(
        nodes.poster = { shape = 'quad', position = [0, 0, 0.001], material.shader = 'unlit' })";
    CAPTURE(scene);
    const Shot shot(scene, {"lighting.sun=0,0,-1"});
    CHECK(shot.gray(0, 0) == 1);
    CHECK_THAT(shot.height(0, 0), WithinAbs(0.001, 3e-4));
}

TEST_CASE("A stray leaves shadows sharp") {
    const std::string scene =
        any_stray() + wall + "nodes.blind = { shape = 'quad', position = [2, 0, 2] }\n";
    const std::string type = GENERATE("directional", "point");
    const std::string light = "lights.light = { type = '" + type + "', position = [20, 0, 20] }";
    CAPTURE(scene, type);
    const Shot shot(scene + light, {"camera.fov=53.6"});
    CHECK(shot.gray(0.2, 0) == 0);
    CHECK(shot.gray(0.9, 0) > 0);
    CHECK(shot.gray(0, 0.9) > 0);
}

TEST_CASE("A stray between the sun and the scene casts its shadow") {
    const Shot shot(wall + slanted_sun + R"(
        nodes.post = { shape = 'box', size = [6, 6, 0.1] }
        nodes.speck = { shape = 'box', position = [1e4, 0, 1e4] })",
                    {"camera.fov=53.6"});
    CHECK(shot.gray(0, 0) == 0);
    CHECK_THAT(shot.gray(2, 2), WithinAbs(shot.gray(-2, -2), 0.05));
    CHECK(shot.gray(2, 2) > 0.5);
}

TEST_CASE("What is far away but large in an orthographic picture is no stray") {
    const Shot shot(R"(
        nodes.near = { shape = 'quad', material.shader = 'unlit' }
        nodes.far = { shape = 'quad', position = [3, 0, -2e4], material.shader = 'unlit' })");
    CHECK(shot.gray(0, 0) == 1);
    CHECK(shot.gray(3, 0) == 1);
}

TEST_CASE("The sun's map is not spent on land that fog hides") {
    const std::string mode = GENERATE("linear", "exponential", "exponential-squared");
    const Shot shot(R"(
        fog = { color = 0, start = 0, end = 30, density = 0.2 }
        lights.sun.position = [1, 1, 0]
        nodes.land = { shape = 'plane', size = 4000 }
        nodes.roof = { shape = 'plane', position = [2, 2, 0] }
        nodes.hills = { shape = 'box', size = 50, grid = { count = [2, 1, 2], spacing = 3000 } })",
                    {"camera.fov=40", "camera.eye=0,2,6", "fog.mode=" + mode});
    CAPTURE(mode);
    CHECK(shot.gray(0, 0, 0) == 0);
    CHECK(shot.gray(-1.2, 0, 0) > 0.1);
}

}  // namespace bitsal::test
