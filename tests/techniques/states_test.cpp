#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// An unlit square of side 2.
std::string card(const std::string& name, const glm::dvec3& position, const std::string& material) {
    return "nodes." + name + " = { shape = 'quad', size = 2, position = " + toml(position) +
           ", material = { shader = 'unlit', " + material + " } }\n";
}

}  // namespace

TEST_CASE("Blend modes follow their formulas in linear light") {
    const glm::dvec3 under(0.2, 0.4, 0.8);
    const glm::dvec3 over(0.9, 0.5, 0.1);
    const std::string samples = GENERATE("output.msaa=1", "output.msaa=4");
    const auto blended = [&](const std::string& mode) {
        return Shot(card("under", {0, 0, 0}, "color = " + toml(under)) +
                        card("over", {0, 0, 1}, "color = [0.9, 0.5, 0.1, 0.25], blend = " + mode),
                    {samples})
            .color(0, 0);
    };
    CHECK(off_by(blended("'opaque'"), over) < 1e-4);
    CHECK(off_by(blended("'alpha'"), 0.25 * over + 0.75 * under) < 1e-4);
    CHECK(off_by(blended("'additive'"), 0.25 * over + under) < 1e-4);
    CHECK(off_by(blended("'multiply'"), under * (0.75 + 0.25 * over)) < 1e-4);
}

TEST_CASE("A filter over no background has the color that it would have on white") {
    const Shot shot(card("filter", {0, 0, 0}, "color = [1, 0.6, 0.2], blend = 'multiply'"),
                    {"output.background=transparent"});
    const double alpha = shot.frame.linear.values[4 * (50 * 101 + 50) + 3];
    CHECK_THAT(alpha, WithinAbs(0.8, 1e-5));
    CHECK(off_by(shot.color(0, 0) * alpha + (1 - alpha), {1, 0.6, 0.2}) < 1e-4);
}

TEST_CASE("The near wall of a two-sided transparent ball is over its far wall everywhere") {
    const std::string turn = GENERATE("0,0,0", "70,40,0", "180,0,0");
    const std::string scale = GENERATE("1", "-1");
    const std::string deformers = GENERATE("[]", "['wind']");
    // The sun lights the near wall on the right, and the far wall on the left.
    const std::string scene = R"(
        lights.sun.position = [1, 0, 0]
        [nodes.ball]
        shape = 'sphere'
        radius = 4
        material = { color = [1, 1, 1, 0.5], double_sided = true, parameters.specular = 0 })";
    const Overrides placed{"nodes.ball.rotation=" + turn, "nodes.ball.scale=" + scale,
                           "nodes.ball.material.deformers=" + deformers};
    const Shot both(scene, placed);
    const Shot near(scene, with(placed, "nodes.ball.material.cull=back"));
    const Shot far(scene, with(placed, "nodes.ball.material.cull=front"));
    for (const double x : {-3.0, -1.0, 1.0, 3.0}) {
        for (const double y : {-2.0, 0.0, 2.0}) {
            CHECK_THAT(both.gray(x, y), WithinAbs(near.gray(x, y) + 0.5 * far.gray(x, y), 1e-5));
        }
    }
    CHECK(far.gray(-3, 0) > 0.3);
}

TEST_CASE("Each depth compare passes the fragments that it names") {
    // Whether a fragment passes when it is nearer than, level with and farther than the buffer.
    const auto [compare, passes] = GENERATE(table<std::string, glm::dvec3>({
        {"nearer", {1, 0, 0}},
        {"nearer-or-equal", {1, 1, 0}},
        {"equal", {0, 1, 0}},
        {"farther", {0, 0, 1}},
        {"farther-or-equal", {0, 1, 1}},
        {"always", {1, 1, 1}},
    }));
    const auto drawn = [&, name = compare](double z) {
        return Shot(card("first", {0, 0, 0}, "color = 0") +
                    card("second", {0, 0, z}, "depth_compare = '" + name + "'"))
            .gray(0, 0);
    };
    CAPTURE(compare);
    CHECK(off_by({drawn(1), drawn(0), drawn(-1)}, passes) < 1e-6);
}

TEST_CASE("A pass that does not write depth hides nothing that is drawn later") {
    const std::string passes = R"(
        [nodes.twice]
        shape = 'quad'
        material.color = 0.25
        material.passes = [{ shader = 'unlit', blend = 'additive' },
                           { shader = 'unlit', blend = 'additive' }])";
    CHECK_THAT(Shot(passes).gray(0, 0), WithinAbs(0.5, 1e-5));
    CHECK_THAT(Shot(passes, {"nodes.twice.material.passes.0.depth_write=true"}).gray(0, 0),
               WithinAbs(0.25, 1e-5));
}

TEST_CASE("A fragment that fails the alpha test writes no depth") {
    const Shot shot(card("cut", {0, 0, 1}, half_cut_out) +
                    card("behind", {0, 0, 0}, "color = 0.5"));
    CHECK_THAT(shot.gray(-0.2, 0), WithinAbs(0.5, 1e-5));
    CHECK_THAT(shot.height(-0.2, 0), WithinAbs(0, 1e-4));
    CHECK_THAT(shot.height(0.2, 0), WithinAbs(1, 1e-4));
}

TEST_CASE("No state leaks from one pass into the next, or into the next node") {
    const Shot shot(R"(
        lights.sun = { position = [0, 0, 1], intensity = 0 }
        [nodes.box]
        shape = 'box'
        size = 2
        material.parameters.emissive = 0.25
        [[nodes.box.material.passes]]
        cull = 'front'
        blend = 'additive'
        deformers = ['outline']
        parameters = { emissive = 0.5, outline_width = 2 }
        [[nodes.box.material.passes]]
        [nodes.next]
        shape = 'quad'
        position = [4, 0, 0]
        material = { shader = 'unlit', color = 0.75 })");
    CHECK_THAT(shot.gray(1.5, 0), WithinAbs(0.5, 1e-5));
    CHECK_THAT(shot.gray(0, 0), WithinAbs(0.25, 1e-5));
    CHECK_THAT(shot.height(0, 0), WithinAbs(1, 1e-4));
    CHECK_THAT(shot.gray(4, 0), WithinAbs(0.75, 1e-5));
}

TEST_CASE("Lines and points are as many pixels wide as they say, at any distance") {
    const Overrides lens{GENERATE("camera.ortho=10.1", "camera.fov=60")};
    const Shot points(R"(
        [nodes.points]
        mesh = { topology = 'points', positions = [[0, 0, 0], [2, 1, -20]] }
        material = { shader = 'unlit', point_size = 5 })",
                      lens);
    CHECK(points.total() == 2 * 5 * 5);
    const Shot line(R"(
        [nodes.line]
        mesh = { topology = 'lines', positions = [[-50, 0, -20], [9, 0, 0]] }
        material = { shader = 'unlit', line_width = 3 })",
                    lens);
    CHECK(line.total() == 3 * 101);
}

TEST_CASE("A line's color is interpolated along it, and it is depth-tested") {
    const Shot shot(card("cover", {3, 0, 1}, "color = 0") + R"(
        [nodes.line]
        mesh = { topology = 'lines', positions = [[-4, 0, 0], [4, 0, 0]], colors = [0, 1] }
        material.shader = 'unlit')");
    CHECK_THAT(shot.gray(-2, 0), WithinAbs(0.25, 1e-3));
    CHECK(shot.gray(3, 0) == 0);
}

TEST_CASE("Fog follows its formulas, by distance from the eye") {
    const std::string scene = R"(
        fog = { color = [0, 0.5, 1], start = 4, end = 24, density = 0.07 }
        nodes.wall = { shape = 'quad', size = 30, material = { shader = 'unlit', color = [1, 0, 0] } })";
    // With this lens, too, pixel centers are 0.1 apart on the wall.
    const std::string lens = "camera.fov=" + std::to_string(2 * glm::degrees(std::atan(0.505)));
    const double distance = std::hypot(10, 4, 3);
    const auto [mode, clear] = GENERATE_COPY(table<std::string, double>({
        {"linear", (24 - distance) / 20},
        {"exponential", std::exp(-0.07 * distance)},
        {"exponential-squared", std::exp(-std::pow(0.07 * distance, 2))},
    }));
    CHECK(off_by(Shot(scene, {lens, "fog.mode=" + mode}).color(4, 3),
                 {clear, 0.5 * (1 - clear), 1 - clear}) < 1e-4);
}

TEST_CASE("Exposure scales light, and tone mapping fits it to the screen") {
    const auto shown = [](const glm::dvec3& light, const Overrides& overrides) {
        return Shot(card("card", {0, 0, 0}, "color = " + toml(light)), overrides).shown(0, 0);
    };
    CHECK(off_by(shown({0.1, 0.2, 0.4}, {"output.exposure=2"}), {0.4, 0.8, 1}) < 2e-3);
    CHECK(off_by(shown({4, 2, 1}, {"output.exposure=-3"}), {0.5, 0.25, 0.125}) < 2e-3);
    // Narkowicz's x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14), worked by hand.
    CHECK(off_by(shown({0.18, 1, 4}, {"output.tonemap=aces"}), {0.2669, 0.8038, 0.9734}) < 2e-3);
    // Khronos PBR Neutral takes 0.04 away. A peak of 1.96 then becomes 1 - 0.24^2 / 1.44 = 0.96,
    // and the color moves 1 - 1 / 1.15 of the way to white.
    CHECK(off_by(shown({0.5, 0.3, 0.1}, {"output.tonemap=neutral"}), {0.46, 0.26, 0.06}) < 2e-3);
    CHECK(off_by(shown({2, 1, 0.5}, {"output.tonemap=neutral"}), {0.96, 0.5341, 0.3211}) < 2e-3);
}

TEST_CASE("A vignette darkens by distance from the middle") {
    const Shot shot(wall + R"(
        lights.sun.position = [0, 0, 1]
        [[screen_passes]]
        shader = 'vignette'
        parameters = { vignette_strength = 0.8, vignette_start = 0.2 })");
    const double t = (3 / 5.05 - 0.2) / 0.8;
    CHECK_THAT(shot.gray(0.5, 0.5), WithinAbs(1, 1e-4));
    CHECK_THAT(shot.gray(3, -3), WithinAbs(1 - 0.8 * t * t * (3 - 2 * t), 1e-4));
}

}  // namespace bitsal::test
