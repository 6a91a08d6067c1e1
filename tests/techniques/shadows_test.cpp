#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// Three lights that send the same ray through (2, 1, 2) to the wall's origin.
std::string light_of_type(const std::string& type) {
    return "lights.light = { type = '" + type + "', position = [6, 3, 6] }\n";
}

/// How much of the light gets through to each place, from 0 to 1.
struct Visibility {
    Shot shadowed;
    Shot plain;

    explicit Visibility(const std::string& scene, const Overrides& overrides = {})
        : shadowed(scene, overrides), plain(scene, with(overrides, "lighting.shadows=0")) {}

    double operator()(double x, double y, double z = 0) const {
        return shadowed.gray(x, y, z) / plain.gray(x, y, z);
    }
};

}  // namespace

TEST_CASE("A shadow falls where the light's rays say, with no axis flipped") {
    const std::string type = GENERATE("directional", "point", "spot");
    // Only the half with x from 2 to 3 exists; y runs from 0 to 2.
    const Visibility lit(wall + light_of_type(type) +
                         "nodes.blind = { shape = 'quad', size = 2, position = [2, 1, 2], "
                         "material = { " +
                         half_cut_out + " } }");
    const double scale = type == "directional" ? 1 : 1.5;
    CAPTURE(type);
    for (const double y : {-0.8, 0.8}) {
        CHECK(lit(0.2 * scale, y * scale) == 0);
        CHECK(lit(0.8 * scale, y * scale) == 0);
        CHECK(lit(-0.2 * scale, y * scale) == 1);
        CHECK(lit(1.2 * scale, y * scale) == 1);
        CHECK(lit(0.5 * scale, 1.5 * y * scale) == 1);
    }
}

TEST_CASE("What is outside the camera's view still casts a shadow into it") {
    const std::string type = GENERATE("directional", "point", "spot");
    const Visibility lit(
        wall + light_of_type(type) + "nodes.blind = { shape = 'box', position = [24, 12, 24] }",
        {"lights.light.position=48,24,48", "lighting.shadows=1024"});
    CHECK(lit(0, 0) == 0);
    CHECK(lit(-3, 4) == 1);
}

TEST_CASE("A point light casts shadows through all six faces of its cube") {
    const int axis = GENERATE(0, 1, 2);
    const double side = GENERATE(1.0, -1.0);
    const auto turned = [&](double ahead, double across, double up) {
        glm::dvec3 place;
        place[axis] = side * ahead;
        place[(axis + 1) % 3] = across;
        place[(axis + 2) % 3] = up;
        return place;
    };
    // The camera stands between a ball and the wall of a room, and looks at the wall.
    const Visibility lit(
        R"(
        lights.lamp = { type = 'point', position = [0, 0, 0], rotation = [0, 0, 0] }
        nodes.room = { shape = 'box', size = 12, material.double_sided = true }
        nodes.ball = { shape = 'sphere', radius = 0.25 })",
        {"nodes.ball.position=" + toml(turned(2, 1, 0.5)), "camera.eye=" + toml(turned(4, 0, 0)),
         "camera.target=" + toml(turned(6, 0, 0))});
    CAPTURE(axis, side);
    for (const double across : {-3.0, -1.5, 1.5, 3.0}) {
        for (const double up : {-3.0, -1.5, 1.5, 3.0}) {
            const glm::dvec3 place = turned(6, across, up);
            CHECK(lit(place.x, place.y, place.z) == (across == 3 && up == 1.5 ? 0 : 1));
        }
    }
}

TEST_CASE("No surface shadows itself, at any slope or softness") {
    const std::string type = GENERATE("directional", "point", "spot");
    const std::string height = GENERATE("0.5", "3", "20");
    const std::string softness = GENERATE("0", "3");
    // A slab, since a lone flat floor needs no shadow map at all.
    const Visibility lit(
        light_of_type(type) + "nodes.slab = { shape = 'box', size = [9, 9, 0.2] }",
        {"lights.light.position=6,3," + height, "lights.light.softness=" + softness});
    CAPTURE(type, height, softness);
    CHECK_THAT(lit.shadowed.total() / lit.plain.total(), WithinAbs(1, 1e-4));
}

TEST_CASE("A shadow touches the foot of what casts it") {
    const std::string type = GENERATE("directional", "point", "spot");
    const Visibility lit(
        wall + light_of_type(type) +
            "nodes.post = { shape = 'box', size = [0.1, 4, 2], position = [0, 0, 1] }",
        {"lighting.shadows=2048"});
    CHECK(lit(-0.1, 0) == 0);
    CHECK(lit(0.1, 0) == 1);
}

TEST_CASE("A floor that runs past the sun's map is lit there") {
    const glm::dvec3 sun = GENERATE(glm::dvec3(1, 0, 1), glm::dvec3(-1, 2, 1));
    const Visibility lit(wall + "nodes.blind = { shape = 'quad', position = [0, 0, 0.5] }\n" +
                         "lights.sun.position = " + toml(sun));
    for (const double x : {-4.0, 4.0}) {
        CHECK(off_by({lit(x, -4), lit(x, 0), lit(x, 4)}, {1, 1, 1}) == 0);
    }
}

TEST_CASE("Softness widens a shadow's edge by that many texels") {
    // A texel of this spot is about 2 x 8 / 128 = 0.13 on the wall, where the edge is at x = 0.
    const std::string scene = wall + R"(
        lights.spot = { type = 'spot', position = [0, 0, 8], outer_angle = 45, inner_angle = 44 }
        nodes.blind = { shape = 'quad', size = [2, 4], position = [1, 0, 6] })";
    const Overrides under_the_blind{"lighting.shadows=128", "camera.eye=0,0,3"};
    const Visibility hard(scene, under_the_blind);
    CHECK(hard(-0.3, 0) == 1);
    CHECK(hard(0.3, 0) == 0);

    const Visibility soft(scene, with(under_the_blind, "lights.spot.softness=4"));
    CHECK_THAT(soft(-0.9, 0), WithinAbs(1, 1e-5));
    CHECK_THAT(soft(0, 0), WithinAbs(0.5, 0.05));
    CHECK(soft(0.9, 0) == 0);
    for (const double x : {-0.4, -0.2, 0.0, 0.2}) {
        CHECK(soft(x, 0) > soft(x + 0.2, 0));
    }
}

TEST_CASE("A pass chooses whether it casts a shadow") {
    const std::string scene =
        wall + slanted_sun + "nodes.blind = { shape = 'quad', position = [2, 0, 2] }";
    const std::string facing_away = "nodes.blind.rotation=0,180,0";
    CHECK(Visibility(scene)(0, 0) == 0);
    CHECK(Visibility(scene, {"nodes.blind.material.shadow=off"})(0, 0) == 1);
    CHECK(Visibility(scene, {"lights.sun.casts_shadows=false"})(0, 0) == 1);
    CHECK(Visibility(scene, {facing_away})(0, 0) == 1);
    CHECK(Visibility(scene, {facing_away, "nodes.blind.material.shadow=two-sided"})(0, 0) == 0);
}

}  // namespace bitsal::test
