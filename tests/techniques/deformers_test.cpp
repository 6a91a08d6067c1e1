#include <numbers>

#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// At time 1 its sine is 1, so it has moved by `wind_sway` times its vertex color.
const std::string blown_card = R"(
    [nodes.card]
    shape = 'quad'
    size = 0.5
    position = [0, 0, 2]
    [nodes.card.material]
    shader = 'unlit'
    deformers = ['wind']
    parameters = { wind_sway = [4, 2, 1], wind_speed = 1.5707963, wind_wave = [0, 0, 0] }
)";

const std::string inked = R"(
    [materials.inked]
    passes = [{ shader = 'outline', cull = 'front', shadow = 'off' }, { shader = 'unlit' }]
    parameters = { outline_width = 0.5, outline_color = 0.5 }
)";

const std::string pond = R"(
    lights.sun = { position = [0, 1, 0], intensity = 0 }
    [nodes.pond]
    shape = 'plane'
    size = 8
    segments = 80
    material.shader = 'water'
    material.parameters = { wave_height = 0.1, wave_length = 5, wave_speed = 2 }
)";

}  // namespace

TEST_CASE("Wind moves a vertex along X, Y and Z by its red, green and blue") {
    const glm::dvec3 weights =
        GENERATE(glm::dvec3(0), glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(0.5, 0.25, 1));
    const double time = GENERATE(1.0, 2.5);
    // The wind blows along the world's axes, however the node is turned.
    const Shot shot(blown_card,
                    {"nodes.card.vertex_colors=" + toml(weights), "nodes.card.rotation=0,0,90",
                     "output.time=" + std::to_string(time)});
    const glm::dvec3 moved = glm::dvec3(4, 2, 1) * weights * std::sin(time * std::numbers::pi / 2);
    CHECK(shot.gray(moved.x, moved.y) == 1);
    CHECK_THAT(shot.height(moved.x, moved.y), WithinAbs(2 + moved.z, 1e-4));
    CHECK(off_by(shot.frame.bounds.center(), moved + glm::dvec3(0, 0, 2)) < 1e-3);
}

TEST_CASE("A channel can scale the wind's speed instead, and gusts lag with distance") {
    const Shot slowed(blown_card, {"nodes.card.vertex_colors=1,0.25,0", "output.time=4",
                                   "nodes.card.material.parameters.wind_speed_channel=2"});
    CHECK(off_by(slowed.frame.bounds.center(), {4, 0, 2}) < 1e-3);
    const Shot lagging(blown_card, {"nodes.card.vertex_colors=1,0,0",
                                    "nodes.card.material.parameters.wind_wave=0,0,0.25"});
    CHECK(off_by(lagging.frame.bounds.center(), {4 * std::sin(-0.5), 0, 2}) < 1e-3);
}

TEST_CASE("Wind turns normals with the surface") {
    // The sheet becomes z = sin(pi / 2 - x) = cos x.
    const Shot shot(blown_card, {"nodes.card.size=8", "nodes.card.segments=80", "output.time=1",
                                 "nodes.card.material.parameters.wind_sway=0,0,1",
                                 "nodes.card.material.parameters.wind_wave=1,0,0"});
    for (const double x : {-2.0, 0.0, 1.0}) {
        CHECK(off_by(shot.normal(x, 0), glm::normalize(glm::dvec3(std::sin(x), 0, 1))) < 1e-3);
    }
}

TEST_CASE("What the wind blows into view is not culled, and its shadow moves with it") {
    const Shot shot(
        wall + slanted_sun + blown_card,
        {"nodes.card.position=8,0,2", "nodes.card.vertex_colors=1,0,0", "output.time=3"});
    CHECK(shot.gray(4, 0) == 1);
    CHECK(shot.gray(2, 0) == 0);
    const Shot in_view(wall + slanted_sun + blown_card, {"output.time=1"});
    CHECK(in_view.gray(1, 2) == 0);
    CHECK_THAT(in_view.gray(-2, 0), WithinAbs(slanted_light, 1e-4));
}

TEST_CASE("An outline is a band of even width, around holes too") {
    const Shot shot(inked + R"(
        [nodes.ring]
        shape = 'torus'
        radius = 3
        tube_radius = 1
        rotation = [90, 0, 0]
        material = 'inked')");
    // A scaled copy would leave the hole without ink.
    for (const double radius : {1.6, 1.9, 4.1, 4.4}) {
        CHECK(shot.gray(radius, 0) == 0.5);
        CHECK(shot.gray(0, -radius) == 0.5);
    }
    CHECK(shot.gray(1.4, 0) == 0);
    CHECK(shot.gray(3, 0) == 1);
    CHECK(shot.gray(4.6, 0) == 0);
}

TEST_CASE("An outline's width does not grow with the node's scale") {
    const Shot shot(inked +
                    "[nodes.ball]\nshape = 'sphere'\nscale = [8, 2, 2]\nmaterial = 'inked'");
    CHECK(off_by({shot.gray(3.9, 0), shot.gray(4.4, 0), shot.gray(4.6, 0)}, {1, 0.5, 0}) == 0);
    CHECK(off_by({shot.gray(0, 0.9), shot.gray(0, 1.4), shot.gray(0, 1.6)}, {1, 0.5, 0}) == 0);
}

TEST_CASE("A hull does not split at hard edges") {
    // Each corner moves 0.5 along its diagonal, which is 0.29 along each axis: 45 x 45 pixels.
    const Shot shot(inked + "[nodes.box]\nshape = 'box'\nsize = 3.9\nmaterial = 'inked'");
    CHECK(shot.gray(2.2, 2.2) == 0.5);
    CHECK(shot.total() == 39 * 39 + 0.5 * (45 * 45 - 39 * 39));
}

TEST_CASE("An outline casts no shadow, and follows the wind") {
    const Shot shot(wall + slanted_sun + inked + R"(
        deformers = ['wind']
        [parameters]
        wind_sway = [0, 2, 0]
        wind_speed = 1.5707963
        wind_wave = [0, 0, 0]
        [nodes.ball]
        shape = 'sphere'
        radius = 1
        position = [3, 0, 4]
        material = 'inked')",
                    {"output.time=1"});
    CHECK(shot.gray(3, 3.3) == 0.5);
    CHECK(shot.gray(-1, 2.8) == 0);
    CHECK_THAT(shot.gray(-1, 3.3), WithinAbs(slanted_light, 1e-4));
    CHECK_THAT(shot.gray(3, -1.3), WithinAbs(slanted_light, 1e-4));
}

TEST_CASE("Water's height is a sum of sines, and its normals follow the slope") {
    const auto height = [](double x, double z) {
        const double k = 2 * std::numbers::pi / 5;
        return 0.1 * std::sin(k * x - 2) + 0.05 * std::sin(k * (0.9 * x + 1.3 * z) - 2.5) +
               0.025 * std::sin(k * (-1.1 * x + 2.3 * z) - 3.2);
    };
    // Seen from above, world (x, z) is where the usual camera has (x, -y).
    Shot shot(pond, {"camera.eye=0,10,0", "output.time=1"});
    shot.frame.camera.view_from_world = glm::dmat4(1);
    for (const auto& [x, z] : {std::pair(0.0, 0.0), {1.3, -2.0}, {-3.0, 0.7}}) {
        constexpr double step = 1e-6;
        const glm::dvec3 normal(height(x, z) - height(x + step, z), step,
                                height(x, z) - height(x, z + step));
        CHECK_THAT(shot.height(x, -z), WithinAbs(height(x, z), 1e-4));
        CHECK(off_by(shot.normal(x, -z), glm::normalize(normal)) < 1e-3);
    }
}

TEST_CASE("Water mirrors the sky by Schlick's Fresnel term") {
    const double cosine = GENERATE(0.1, 0.5, 0.99);
    const glm::dvec3 eye = 10.0 * glm::dvec3(0, cosine, std::sqrt(1 - cosine * cosine));
    const Shot shot(pond + "material.color = [1, 0, 0]",
                    {"camera.eye=" + toml(eye), "lighting.ambient=1", "parameters.wave_height=0",
                     "parameters.horizon_color=0,1,0", "parameters.zenith_color=0,0,1"});
    const double fresnel = 0.02 + 0.98 * std::pow(1 - cosine, 5);
    CHECK(off_by(shot.color(0, 0), {1 - fresnel, fresnel * (1 - cosine), fresnel * cosine}) < 1e-4);
}

TEST_CASE("Water's ripples scroll, and come round when the map does") {
    const auto at_time = [](const std::string& seconds) {
        return Shot(pond, {"camera.eye=0,2,10", "parameters.wave_height=0",
                           "parameters.ripples.pattern=ripples", "parameters.ripples.size=32",
                           "parameters.ripple_speed=0.25", "output.time=" + seconds})
            .gray(1, 0, 1);
    };
    CHECK_THAT(at_time("4"), WithinAbs(at_time("0"), 2e-3));
    CHECK(std::abs(at_time("1") - at_time("0")) > 0.01);
}

}  // namespace bitsal::test
