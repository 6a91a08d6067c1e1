// Explanations against numbers that are worked out by hand. The camera is at z = 4 with a right
// angle of view, so a unit at z = 0 is 8 pixels, and the origin is at 32,32.
#include <bitsal/bitsal.h>

#include <cmath>

#include "catch.h"

namespace bitsal {
namespace {

using Corners = std::vector<glm::vec3>;

Settings head_on() {
    return {.width = 64,
            .height = 64,
            .camera = {.eye = {{0, 0, 4}}, .target = {{0, 0, 0}}, .fov = 90, .near = 1, .far = 100},
            .shader = "unlit",
            .shadows = 0,
            .msaa = 1,
            .tonemap = Tonemap::none,
            .background = {{0, 0, 0}}};
}

Corners corner_at(float z) { return {{-2, -2, z}, {2, -2, z}, {-2, 2, z}}; }

Part part_of(Corners corners, Material material = {}) {
    return {std::make_shared<Mesh>(Mesh{.positions = std::move(corners)}),
            std::make_shared<Material>(std::move(material))};
}

Element add_triangle(Scene& scene, std::string name, Corners corners, Material material = {}) {
    return {scene.add(
        {.name = std::move(name), .parts = {part_of(std::move(corners), std::move(material))}})};
}

const Step& step_named(const std::vector<Step>& steps, std::string_view name) {
    const auto found = std::ranges::find(steps, name, &Step::name);
    INFO(name);
    REQUIRE(found != steps.end());
    return *found;
}

void check_numbers(const std::vector<double>& got, const std::vector<double>& want,
                   double margin = 1e-3) {
    REQUIRE(got.size() == want.size());
    for (std::size_t index = 0; index < want.size(); ++index) {
        CHECK_THAT(got[index], WithinAbs(want[index], margin));
    }
}

TEST_CASE("a two-sided transparent triangle is told once, whichever way it faces") {
    Scene scene;
    const Material glass{
        .base_color = {0, 0, 1, 0.5f}, .alpha_mode = AlphaMode::blend, .double_sided = true};
    const Element front = add_triangle(scene, "front", corner_at(1), glass);
    const Element back = add_triangle(scene, "back", {{-2, -2, 0}, {-2, 2, 0}, {2, -2, 0}}, glass);
    Renderer renderer;
    Explainer explainer(renderer, scene, head_on());
    const PixelExplanation told = explainer.pixel(24, 36);
    REQUIRE(told.fragments.size() == 2);
    for (const FragmentExplanation& fragment : told.fragments) {
        CHECK(fragment.fate == Fate::blended);
        CHECK(fragment.triangle.pass == 0);
    }
    CHECK(explainer.triangle(front).fate == Fate::visible);
    CHECK(explainer.triangle(back).fate == Fate::visible);
}

TEST_CASE("a pixel lists each triangle over it, with its fate and the cause") {
    Scene scene;
    add_triangle(scene, "far", corner_at(-1));
    add_triangle(scene, "wall", corner_at(0), {.base_color = {1, 0, 0, 1}});
    add_triangle(scene, "twin", corner_at(0));
    add_triangle(scene, "turned", {{-2, -2, 1}, {-2, 2, 1}, {2, -2, 1}});
    add_triangle(scene, "leaf", corner_at(1.5f),
                 {.base_color = {1, 1, 1, 0.25f}, .alpha_mode = AlphaMode::mask});
    add_triangle(scene, "glass", corner_at(2),
                 {.base_color = {0, 0, 1, 0.5f}, .alpha_mode = AlphaMode::blend});
    Renderer renderer;
    const PixelExplanation told = Explainer(renderer, scene, head_on()).pixel(24, 36);

    std::vector<std::string> fates;
    std::vector<double> depths;
    for (const FragmentExplanation& fragment : told.fragments) {
        fates.push_back(fragment.node + " " + std::string(name_of(fragment.fate)));
        depths.push_back(fragment.depth);
    }
    REQUIRE(fates == std::vector<std::string>{"glass blended", "leaf discarded",
                                              "turned back-facing", "wall visible", "twin hidden",
                                              "far hidden"});
    check_numbers(depths, {2, 2.5, 3, 4, 4, 5});
    CHECK(told.fragments[1].cause == "Its alpha, 0.25, is below the cutoff of 0.5.");
    CHECK(told.fragments[4].cause == "wall:0 has the very same depth, and was drawn first.");
    CHECK(told.fragments[5].cause == "wall:0 is nearer, by 1.");
    check_numbers(step_named(told.fragments[0].steps, "depth_test")["stored_depth"], {4});
    check_numbers(step_named(told.fragments[0].steps, "blend")["result"], {0.5, 0, 0.5, 1});
    check_numbers(step_named(told.fragments[5].steps, "fragment")["color"], {1, 1, 1, 1});
    CHECK(told.color == std::array<std::uint8_t, 4>{188, 0, 188, 255});
}

TEST_CASE("edge functions and both kinds of weights match the geometry") {
    // On the screen: 16,48, 48,48 and 16,16. The last corner is twice as far as the others.
    Corners corners{{-2, -2, 0}, {2, -2, 0}, {-4, 4, -4}};
    std::vector<double> edges{8 * 32, 8.5 * 32, 15.5 * 32};
    const double sum = 8 + 8.5 + 15.5 / 2;
    std::vector<double> weights{8 / sum, 8.5 / sum, 15.5 / 2 / sum};
    if (GENERATE(false, true)) {
        std::swap(corners[1], corners[2]);
        std::swap(edges[1], edges[2]);
        std::swap(weights[1], weights[2]);
    }
    Scene scene;
    add_triangle(scene, "slope", corners, {.double_sided = true});
    Renderer renderer;
    const std::vector<Step> steps =
        Explainer(renderer, scene, head_on()).pixel(24, 32).fragments.at(0).steps;
    check_numbers(step_named(steps, "coverage")["edge_functions"], edges, 0.01);
    check_numbers(step_named(steps, "coverage")["depth"], {4 + 4 * 15.5 / 2 / sum});
    check_numbers(step_named(steps, "weights")["screen"],
                  {edges[0] / 1024, edges[1] / 1024, edges[2] / 1024});
    check_numbers(step_named(steps, "weights")["perspective_correct"], weights);
}

TEST_CASE("a texture fetch gives its mip level") {
    // 128 texels across 32 pixels.
    Scene scene;
    const Material material{
        .base_map = make_texture({128, 128, std::vector<std::uint8_t>(128 * 128 * 4, 255)})};
    scene.add({.parts = {{std::make_shared<Mesh>(make_quad({4, 4})),
                          std::make_shared<Material>(material)}}});
    Renderer renderer;
    const Step fetch = step_named(
        Explainer(renderer, scene, head_on()).pixel(24, 20).fragments.at(0).steps, "texture");
    check_numbers(fetch["uv"], {8.5 / 32, 4.5 / 32});
    check_numbers(fetch["mip_level"], {2}, 0.02);
}

TEST_CASE("triangles meet the depth test in the order that they are drawn") {
    Scene scene;
    add_triangle(scene, "far", {{-9, -9, -1}, {9, -9, -1}, {0, 9, -1}});
    add_triangle(scene, "near", {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}});
    add_triangle(scene, "tie", {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}});
    Renderer renderer;
    const PixelExplanation told = Explainer(renderer, scene, head_on()).pixel(32, 32);
    check_numbers(step_named(told.fragments.at(0).steps, "depth_test")["passes"], {1});
    check_numbers(step_named(told.fragments.at(1).steps, "depth_test")["passes"], {0});
    check_numbers(step_named(told.fragments.at(2).steps, "depth_test")["passes"], {1});
}

TEST_CASE("shadow tests and god rays give depths in scene units") {
    // The light is straight behind the eye. The roof, at z = 2, shades the left half of the wall.
    const bool is_sun = GENERATE(true, false);
    Scene scene;
    add_triangle(scene, "wall", {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}});
    add_triangle(scene, "roof", {{0, -9, 2}, {0, 9, 2}, {-9, 0, 2}});
    scene.add({.parent_from_local = Transform{.position = {0, 0, 10}}.matrix(),
               .light = Light{.type = is_sun ? LightType::directional : LightType::spot}});
    Settings settings = head_on();
    settings.shader = "blinn-phong";
    settings.shadows = 1024;
    settings.camera.eye = {2, 0, 1.5};
    settings.camera.target = {-1, 0, 0};
    settings.god_rays = {.density = 0.1, .steps = 8, .scale = GENERATE(1, 2)};
    Renderer renderer;
    const PixelExplanation told = Explainer(renderer, scene, settings).pixel(32, 32);

    const Step shadow = step_named(told.fragments.at(0).steps, "shadow");
    check_numbers({shadow["depth"].at(0) - shadow["map_depth"].at(0)}, {2}, 0.1);
    check_numbers(shadow["lit"], {0});
    REQUIRE(told.marches.size() == 1);
    REQUIRE(told.marches[0].samples.size() == 8);
    double sum = 0;
    int in_map = 0;
    for (const RaySample& sample : told.marches[0].samples) {
        CHECK(sample.lit == (sample.position.x > 0));
        // A sun's map reaches only as far as the roof does.
        if (sample.light_uv == glm::clamp(sample.light_uv, 0.0, 1.0)) {
            const double blocker_z = sample.lit ? 0 : 2;
            check_numbers({sample.depth - sample.map_depth}, {blocker_z - sample.position.z}, 0.05);
            ++in_map;
        }
        CHECK((sample.sum > sum) == sample.lit);
        sum = sample.sum;
    }
    CHECK(in_map >= 2);
}

TEST_CASE("a triangle is given the reason that it is or is not on screen") {
    const float nan = std::nanf("");
    const std::vector<std::tuple<Fate, Corners, Material>> cases{
        {Fate::visible, corner_at(0), {}},
        {Fate::hidden, corner_at(-1), {}},
        {Fate::visible, {{-1, -1, -1}, {4, -1, -1}, {-1, 0, -1}}, {}},
        {Fate::visible, corner_at(1), {.alpha_mode = AlphaMode::blend}},
        {Fate::hidden, corner_at(-2), {.alpha_mode = AlphaMode::blend}},
        {Fate::discarded,
         corner_at(2),
         {.base_color = {1, 1, 1, 0}, .alpha_mode = AlphaMode::mask}},
        {Fate::back_facing, {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}, {}},
        {Fate::outside_frustum, corner_at(5), {}},
        {Fate::outside_frustum, corner_at(-200), {}},
        {Fate::outside_frustum, {{3, 6, 0}, {6, 3, 0}, {6, 6, 0}}, {}},
        {Fate::degenerate, {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}}, {}},
        {Fate::degenerate, {{0, 0, 0}, {1, 0, 0}, {nan, 1, 0}}, {}},
        {Fate::no_coverage, {{3, 3, 0}, {3.01f, 3, 0}, {3, 3.01f, 0}}, {}},
        {Fate::no_coverage, {{3, 3, 0}, {3.00001f, 3, 0}, {3, 3.00001f, 0}}, {}}};
    Scene scene;
    for (const auto& [fate, corners, material] : cases) {
        add_triangle(scene, "", corners, material);
    }
    Settings settings = head_on();
    settings.msaa = GENERATE(1, 4);
    Renderer renderer;
    Explainer explainer(renderer, scene, settings);
    for (NodeId node = 0; node < scene.size(); ++node) {
        const TriangleExplanation told = explainer.triangle({node});
        INFO(to_text(told));
        CHECK(told.fate == std::get<Fate>(cases[node]));
        CHECK_FALSE(told.clipped);
    }
    const TriangleExplanation half_square = explainer.triangle({0});
    CHECK(half_square.area == 512);
    // With one sample, the diagonal's 32 are on a right edge, which the fill rule leaves out.
    CHECK(half_square.covered_samples == (settings.msaa == 1 ? 512 - 16 : 4 * 512));
}

TEST_CASE("the near plane cuts a corner off, and leaves four") {
    Scene scene;
    const Element floor = add_triangle(scene, "floor", {{0, -1, 6}, {4, -1, -2}, {-4, -1, -2}});
    Renderer renderer;
    const TriangleExplanation told = Explainer(renderer, scene, head_on()).triangle(floor);
    CHECK(told.fate == Fate::visible);
    CHECK(told.clipped);
    REQUIRE(told.clipping.size() == 6);
    const std::vector<glm::dvec4>& left = told.clipping[0].polygon;
    REQUIRE(left.size() == 4);
    check_numbers({left[0].x, left[0].w, left[3].x, left[3].w}, {1.5, 1, -1.5, 1});
}

TEST_CASE("numbers run through a node's parts, and reach each instance") {
    Scene scene;
    scene.add({.name = "pair"});
    scene.add({.name = "pair",
               .parts = {part_of(corner_at(-9)), part_of(corner_at(0))},
               .instances = {glm::dmat4(1), Transform{.position = {0, 0, 1}}.matrix()}});
    add_triangle(scene, "pair", corner_at(-1));
    Renderer renderer;
    Explainer explainer(renderer, scene, head_on());
    const PixelExplanation told = explainer.pixel(24, 36);
    CHECK(told.fragments.at(0).triangle == Element{1, 1, 1, 0});
    CHECK(told.fragments.at(2).node == "pair#2");
    CHECK(element_named(scene, "pair:1") == Element{1, 1});
    CHECK(element_named(scene, "pair#2:0") == Element{2, 0});
    CHECK(explainer.vertex({1, 4, 1}).positions.world == glm::dvec3(2, -2, 1));
    CHECK_THROWS_WITH(explainer.triangle({1, 2}),
                      "'pair' has no triangle 2: it has 2, which count from 0");
    CHECK_THROWS_AS(explainer.triangle({1, 0, 2}), Error);
    CHECK_THROWS_AS(explainer.pixel(64, 0), Error);
    CHECK_THROWS_AS(element_named(scene, "pair:-1"), Error);
}

TEST_CASE("a vertex goes through every space, in any convention") {
    Scene scene;
    const NodeId parent =
        scene.add({.name = "arm", .parent_from_local = Transform{.position = {0, 1, 0}}.matrix()});
    const NodeId node = scene.add({.name = "hand",
                                   .parent_from_local = Transform{.scale = {2, 1, 1}}.matrix(),
                                   .parts = {part_of({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}})}},
                                  parent);
    Renderer renderer;
    Explainer explainer(renderer, scene, head_on());
    const VertexExplanation told = explainer.vertex({node, 2});
    const Positions& at = told.positions;
    CHECK(at.local == glm::dvec3(1, 1, 0));
    CHECK(at.world == glm::dvec3(2, 2, 0));
    CHECK(at.view == glm::dvec3(2, 2, -4));
    check_numbers({at.ndc.x, at.ndc.y, at.ndc.z}, {0.5, 0.5, 24.0 / 99});
    CHECK(at.screen == glm::dvec2(48, 16));
    CHECK(told.matrices[0].how.at(1) == "  arm: T(0, 1, 0) R(0, 0, 0) S(1, 1, 1)");

    check_numbers({explainer.vertex({node, 2}, Convention::opengl).positions.ndc.z}, {51.0 / 99});
    check_numbers({explainer.vertex({node, 2}, Convention::vulkan).positions.ndc.y}, {-0.5});
    const VertexExplanation d3d = explainer.vertex({node, 2}, Convention::d3d);
    const glm::dvec4 clip = glm::dvec4(d3d.positions.local, 1) * d3d.matrices[0].matrix *
                            d3d.matrices[1].matrix * d3d.matrices[2].matrix;
    check_numbers({d3d.positions.view.z, clip.x, clip.y, clip.z, clip.w}, {4, 2, 2, 300.0 / 99, 4});
}

}  // namespace
}  // namespace bitsal
