#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// A sun at this cosine from +Z, on a white wall with this shader.
Shot wall_under(const std::string& material, double cosine) {
    return Shot("nodes.wall = { shape = 'quad', size = 12, material = { " + material + " } }\n" +
                "lights.sun.position = " + toml({std::sqrt(1 - cosine * cosine), 0, cosine}));
}

double half_lambert(double cosine) { return std::pow(0.5 * cosine + 0.5, 2); }

/// It faces +Z, but its normals lean toward +X.
std::string leaning_triangle(const std::string& normal) {
    return "[nodes.triangle]\nmesh.positions = [[-2, -2, 0], [2, -2, 0], [0, 2, 0]]\n"
           "mesh.normals = [" +
           normal + ", " + normal + ", " + normal + "]\n";
}

}  // namespace

TEST_CASE("Blinn-Phong adds ambient, diffuse, specular and emissive light") {
    const std::string shader = GENERATE("blinn-phong", "gouraud", "flat");
    const glm::dvec3 sun = GENERATE(glm::dvec3(0, 0, 1), glm::dvec3(1, 2, 3), glm::dvec3(1, 0, -1));
    const double shininess = GENERATE(0.0, 1.0, 10.0, 10.5, 255.0);
    const Shot shot(R"(
        [nodes.wall]
        shape = 'quad'
        material.color = [0.8, 0.4, 0.2]
        material.parameters = { specular = [0.1, 0.2, 0.3], emissive = 0.05 }
        [lights.sun]
        color = [1, 0.5, 1]
        intensity = 2
        position = )" + toml(sun),
                    {"lighting.ambient=0.1", "nodes.wall.material.shader=" + shader,
                     "nodes.wall.material.parameters.shininess=" + std::to_string(shininess)});
    const glm::dvec3 base(0.8, 0.4, 0.2);
    const glm::dvec3 to_light = glm::normalize(sun);
    const glm::dvec3 halfway = glm::normalize(to_light + glm::dvec3(0, 0, 1));
    const glm::dvec3 direct =
        glm::dvec3(2, 1, 2) *
        (base * to_light.z + glm::dvec3(0.1, 0.2, 0.3) * std::pow(halfway.z, shininess));
    CHECK(off_by(shot.color(0, 0), 0.1 * base + 0.05 + (sun.z > 0 ? direct : glm::dvec3(0))) <
          1e-4);
}

TEST_CASE("Normals are transformed by the inverse transpose") {
    const std::string triangle = leaning_triangle("[1, 1, 0]");
    CHECK(off_by(Shot(triangle + "scale = [2, 1, 1]").normal(0, 0), {0.447, 0.894, 0}) < 1e-3);
    // A mirror turns the winding around, and the triangle must not be culled for it.
    CHECK(off_by(Shot(triangle + "scale = [-2, 1, 1]").normal(0, 0), {-0.447, 0.894, 0}) < 1e-3);
}

TEST_CASE("Flat shading ignores the vertices' normals") {
    const std::string scene = "lights.sun.position = [0, 0, 1]\n" + leaning_triangle("[4, 0, 3]") +
                              "material.parameters.specular = 0";
    CHECK_THAT(Shot(scene).gray(0, 0), WithinAbs(0.6, 1e-4));
    CHECK_THAT(Shot(scene, {"nodes.triangle.material.shader=flat"}).gray(0, 0), WithinAbs(1, 1e-4));
}

TEST_CASE("Gouraud shading misses light that falls between vertices, on either side") {
    const std::string scene = R"(
        lights.lamp = { type = 'point', position = [0, 0, 1], casts_shadows = false }
        [nodes.wall]
        shape = 'quad'
        size = 4
        material = { double_sided = true, parameters.specular = 0 })";
    const std::string turn = GENERATE("nodes.wall.rotation=0,0,0", "nodes.wall.rotation=0,180,0");
    CHECK_THAT(Shot(scene, {turn}).gray(0, 0), WithinAbs(1, 1e-4));
    // Each corner is 3 from the lamp, at a cosine of 1/3.
    CHECK_THAT(Shot(scene, {turn, "nodes.wall.material.shader=gouraud"}).gray(0, 0),
               WithinAbs(1.0 / 27, 1e-4));
}

TEST_CASE("A point light falls with the square of the distance, to nothing at its range") {
    const std::string scene =
        wall + "lights.lamp = { type = 'point', position = [0, 0, 2], intensity = 3 }";
    const Shot endless(scene);
    const Shot ranged(scene, {"lights.lamp.range=4"});
    for (const double x : {0.0, 1.0, 3.0, 4.5}) {
        const double distance = std::hypot(x, 2);
        const double light = 3 * (2 / distance) / (distance * distance);
        CHECK_THAT(endless.gray(x, 0), WithinAbs(light, 1e-4));
        CHECK_THAT(ranged.gray(x, 0),
                   WithinAbs(light * std::max(0.0, 1 - std::pow(distance / 4, 4)), 1e-4));
    }
}

TEST_CASE("A spot fades from its inner angle to its outer one") {
    const Shot shot(wall + R"(
        [lights.spot]
        type = 'spot'
        position = [0, 0, 4]
        intensity = 16
        inner_angle = 15
        outer_angle = 40)");
    const double inner = std::cos(glm::radians(15.0));
    const double outer = std::cos(glm::radians(40.0));
    for (const double y : {0.0, 1.0, 2.0, 3.0, 3.5}) {
        const double cosine = 4 / std::hypot(y, 4);
        const double cone = std::clamp((cosine - outer) / (inner - outer), 0.0, 1.0);
        CHECK_THAT(shot.gray(0, y), WithinAbs(std::pow(cosine, 3) * cone * cone, 1e-4));
    }
}

TEST_CASE("Any number of lights add up, each with its own shadow") {
    std::string scene = wall + "nodes.blind = { shape = 'quad', position = [0, 0, 2] }\n";
    double expected = 0;
    for (int index = 0; index < 21; ++index) {
        const glm::dvec3 position(index - 10, 0, 4);
        const char* types[] = {"directional", "point", "spot"};
        scene += "lights.l" + std::to_string(index) + " = { type = '" + types[index % 3] +
                 "', position = " + toml(position) + " }\n";
        const double distance = glm::length(position);
        const double light = 4 / distance / (index % 3 == 0 ? 1 : distance * distance);
        expected += index == 10 || index == 9 || index == 11 ? 0 : light;
    }
    const Shot shot(scene, {"nodes.blind.size=1.5", "camera.eye=0,-10,10", "lighting.shadows=256"});
    CHECK_THAT(shot.gray(0, 0), WithinAbs(expected, 1e-3));
}

TEST_CASE("Half-Lambert, and the shaders that band it or look it up") {
    const double cosine = GENERATE(-1.0, -0.5, 0.05, 0.3, 0.6, 1.0);
    const double lightness = half_lambert(cosine);
    CAPTURE(cosine);
    CHECK_THAT(wall_under("shader = 'half-lambert'", cosine).gray(0, 0),
               WithinAbs(lightness, 1e-4));
    CHECK_THAT(wall_under("shader = 'toon-bands', parameters.bands = 5", cosine).gray(0, 0),
               WithinAbs(std::max(std::ceil(lightness * 5), 1.0) / 5, 1e-4));

    const Shot toon = wall_under(
        "shader = 'toon', parameters = { shade_color = 0.1, mid_color = 0.5, lit_color = 0.7, "
        "mid_threshold = 0.2, lit_threshold = 0.5 }",
        cosine);
    CHECK_THAT(toon.gray(0, 0), WithinAbs(lightness < 0.2   ? 0.1
                                          : lightness < 0.5 ? 0.5
                                                            : 0.7,
                                          1e-4));

    const Shot ramp = wall_under(
        "shader = 'ramp', parameters.ramp = { pattern = 'gradient', repeat = 1, colors = [[1, 0, "
        "0], [0, 0, 1]] }",
        cosine);
    CHECK(off_by(ramp.color(0, 0), {1 - lightness, 0, lightness}) < 0.01);
}

TEST_CASE("A shadow on a half-Lambert surface is as dark as its edge-on side") {
    const Shot shot(wall + slanted_sun + "nodes.blind = { shape = 'quad', position = [2, 0, 2] }",
                    {"nodes.wall.material.shader=half-lambert"});
    CHECK_THAT(shot.gray(0, 0), WithinAbs(0.25, 1e-4));
    CHECK_THAT(shot.gray(0, 2), WithinAbs(half_lambert(slanted_light), 1e-4));
}

TEST_CASE("A rim light grows as the surface turns from the eye") {
    const std::string material =
        "material = { shader = 'rim', color = 0, parameters = { specular = 0, rim_power = 2, "
        "rim_color = [1, 0.5, 0] } }";
    CHECK(off_by(Shot(leaning_triangle("[0, 0, 1]") + material).color(0, 0), {0, 0, 0}) < 1e-4);
    CHECK(off_by(Shot(leaning_triangle("[4, 0, 3]") + material).color(0, 0), {0.16, 0.08, 0}) <
          1e-4);
}

}  // namespace bitsal::test
