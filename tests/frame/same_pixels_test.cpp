#include <bitsal/shaders.h>
#include <bitsal/shapes.h>

#include <array>
#include <glm/ext/matrix_transform.hpp>
#include <limits>

#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

Texture noise_texture(Seeded& random, Sampler sampler = {}) {
    const auto texel = [&](int, int) {
        return glm::ivec4{random.whole(0, 255), random.whole(0, 255), random.whole(0, 255),
                          random.whole(0, 255)};
    };
    return make_texture(image_of(37, 20, texel), sampler);
}

/// One material for each built-in shader, with all its maps, and one for each pipeline state.
std::vector<Material> every_material(Seeded& random) {
    std::vector<Material> materials;
    for (const std::string& name : built_in_shader_names()) {
        const ShaderInfo shader = describe_shader(name);
        Material& material = materials.emplace_back();
        if (shader.shades_surface) {
            material.passes[0].shader = name;
        } else if (shader.deforms) {
            material.deformers = {name};
        }
        for (const ParameterInfo& parameter : shader.parameters) {
            if (parameter.type >= ParameterInfo::Type::color_map) {
                material.parameters[parameter.name] = noise_texture(random);
            }
        }
    }
    for (const Blend blend : {Blend::alpha, Blend::additive, Blend::multiply}) {
        materials.push_back(
            {.base_color = {1, 0.5, 0.2, 0.6}, .passes = {{.cull = Cull::none, .blend = blend}}});
    }
    materials.push_back(
        {.base_map = noise_texture(random), .alpha_mode = AlphaMode::mask, .double_sided = true});
    materials.push_back(
        {.base_map = noise_texture(random, {Filter::nearest, Filter::nearest, MipFilter::nearest,
                                            Wrap::mirror, Wrap::clamp}),
         .passes = {{.cull = Cull::front}, {.depth_compare = DepthCompare::nearer_or_equal}}});
    return materials;
}

Scene scene_with_everything() {
    Seeded random(11);
    Scene scene = scene_of(make_plane({60, 60}, {3, 3}), {.base_map = noise_texture(random)});
    const auto next_place = [&] {
        const glm::dvec3 at(scene.size() % 7 - 3.0, 0.6, -(scene.size() / 7.0));
        return glm::rotate(glm::translate(glm::dmat4(1), at), random.between(0, 3), {1, 1, 0});
    };
    Mesh ring = make_torus(0.35, 0.15, {16, 8});
    ring.colors.assign(ring.positions.size(), {0.9, 0.7, 0.8, 1});
    ring.morph_targets = {{.positions = ring.normals}};
    for (const Material& material : every_material(random)) {
        add_mesh(scene, ring, material, next_place());
    }
    add_mesh(scene, with_topology(make_box(), Topology::lines), unlit(), next_place());
    add_mesh(scene, with_topology(ring, Topology::points), {}, next_place());
    Node& copies = scene.node(add_mesh(scene, ring, {}, next_place()));
    copies.instances = {glm::dmat4(1), glm::scale(glm::dmat4(1), {-2, 1, 0.5})};
    copies.morph_weights = {0.1f};
    ring.joint_sets = {std::vector(ring.positions.size(), glm::u16vec4(0, 1, 0, 0))};
    ring.weight_sets = {std::vector(ring.positions.size(), glm::vec4(0.3, 0.7, 0, 0))};
    scene.node(add_mesh(scene, ring, {})).skin =
        std::make_shared<Skin>(Skin{{1, 9}, {glm::dmat4(1), glm::dmat4(1)}});

    for (const LightType type : {LightType::directional, LightType::point, LightType::spot}) {
        const glm::dvec3 at{random.between(-3, 3), 3, random.between(-3, 1)};
        scene.add(
            {.parent_from_local = glm::inverse(look_at(at, {0, 0, -1})),
             .light = Light{
                 .type = type, .intensity = 2, .softness = type == LightType::spot ? 1.0f : 0}});
    }
    return scene;
}

TEST_CASE("Every instruction set and number of threads gives the same bits") {
    const Scene scene = scene_with_everything();
    Settings settings{.width = 131, .height = 70};
    settings.camera = {.eye = glm::dvec3(0.5, 2.5, 3), .target = glm::dvec3(0, 0, -1.5), .fov = 55};
    settings.shadows = 96;
    settings.time = 0.7;
    settings.fog.mode = FogMode::exponential;
    settings.god_rays = {.density = 0.03, .steps = 4};
    SECTION("with four samples, a sky and screen passes") {
        settings.sky.emplace();
        for (const std::string& name : built_in_shader_names()) {
            if (describe_shader(name).shades_screen) {
                settings.screen_passes.push_back({name});
            }
        }
    }
    SECTION("with one sample, the plain march and a transparent background") {
        settings.msaa = 1;
        settings.god_rays.scale = 1;
        settings.tonemap = Tonemap::aces;
        settings.background.reset();
    }
    const Frame frame = draw_at_every_width(scene, settings);
    for (const int threads : {1, 2, 7}) {
        for (const std::string& simd : available_simd()) {
            if (simd != "step" || threads == 7) {
                CAPTURE(threads, simd);
                check_same_frame(Renderer({threads, simd}).render(scene, settings, every_output),
                                 frame);
            }
        }
    }
    std::vector<std::uint32_t> seen = frame.ids;
    std::ranges::sort(seen);
    CHECK(std::unique(seen.begin(), seen.end()) - seen.begin() >= scene.size() - 6);
}

TEST_CASE("Where a cut-out or blended fragment is shaded does not depend on what came before it") {
    Seeded random(16);
    Mesh heap;
    for (int leaf = 0; leaf < 1500; ++leaf) {
        const glm::dvec3 middle(random.between(0, 24), -random.between(0, 24), 0);
        for (int corner = 0; corner < 3; ++corner) {
            heap.positions.emplace_back(middle + glm::dvec3(random.between(-3, 3),
                                                            random.between(-3, 3),
                                                            random.between(-3, 3)));
            heap.uvs.emplace_back(random.between(0, 0.1), random.between(0, 0.1));
        }
    }
    Material material = unlit();
    material.base_map = noise_texture(random);
    material.alpha_mode = GENERATE(AlphaMode::mask, AlphaMode::blend);
    material.passes[0].depth_write = true;
    Settings settings = pixel_view(24, 24);
    settings.msaa = 4;
    draw_at_every_width(scene_of(heap, material), settings, {.linear = true});
}

constexpr float wild_numbers[] = {std::numeric_limits<float>::quiet_NaN(),
                                  std::numeric_limits<float>::infinity(),
                                  -std::numeric_limits<float>::infinity(),
                                  1e-42f,
                                  -0.0f,
                                  3e9f,
                                  -1e19f,
                                  1e30f,
                                  3e38f,
                                  -3e38f};

/// Gives a few of the values' components a wild number.
template <class T>
void spoil(std::span<T> values, int count, Seeded& random) {
    for (int spoiled = 0; spoiled < count; ++spoiled) {
        T& value = values[random.whole(0, static_cast<int>(values.size()) - 1)];
        const int component = random.whole(0, T::length() - 1);
        value[component] = random.one_of(wild_numbers);
    }
}

TEST_CASE("Wild numbers in vertices and matrices give the same bits at every width") {
    Seeded random(12);
    const std::vector<Material> materials = every_material(random);
    for (int trial = 0; trial < 60; ++trial) {
        Mesh mesh = make_sphere(1, {12, 8});
        mesh.colors.assign(mesh.positions.size(), glm::vec4(1));
        glm::dmat4 place(1);
        if (trial % 3 == 0) {
            spoil(std::span(&place[random.whole(0, 3)], 1), 1, random);
        } else if (trial % 3 == 1) {
            spoil(std::span(mesh.positions), 6, random);
        }
        spoil(std::span(mesh.normals), 8, random);
        spoil(std::span(mesh.uvs), 8, random);
        spoil(std::span(mesh.colors), 8, random);
        Material material = random.one_of(materials);
        material.base_map = noise_texture(
            random, {.wrap_u = random.one_of(std::array{Wrap::repeat, Wrap::clamp, Wrap::mirror})});
        Scene scene = scene_of(make_plane({4, 4}), {});
        add_mesh(scene, trial % 10 == 4 ? with_topology(mesh, Topology::lines) : mesh, material,
                 place);

        Settings settings{.width = 24, .height = 20, .shadows = 32, .msaa = trial % 2 == 0 ? 1 : 4};
        settings.god_rays = {.density = trial % 4 == 0 ? 0.1 : 0, .steps = 2};
        if (trial % 5 != 0) {
            settings.camera = {.eye = glm::dvec3(1, 2, 2), .target = glm::dvec3(0)};
        }
        CAPTURE(trial, material.passes[0].shader);
        draw_at_every_width(scene, settings);
    }
}

TEST_CASE("Wild numbers in copies, joints, morphs and lights give the same bits at every width") {
    Seeded random(14);
    const std::vector<Material> materials = every_material(random);
    for (int trial = 0; trial < 40; ++trial) {
        std::array<glm::dmat4, 4> matrices;
        matrices.fill(glm::dmat4(1));
        spoil(std::span(&matrices[trial % 4][random.whole(0, 3)], 1), 1, random);
        const auto& [copy, joint, light, parent] = matrices;

        Mesh mesh = make_sphere(1, {6, 4});
        mesh.morph_targets = {{.positions = mesh.normals}};
        spoil(std::span(mesh.morph_targets[0].positions), 2, random);
        mesh.joint_sets = {std::vector(mesh.positions.size(), glm::u16vec4(0))};
        mesh.weight_sets = {std::vector(mesh.positions.size(), glm::vec4(1, 0, 0, 0))};
        spoil(std::span(mesh.weight_sets[0]), 2, random);
        Scene scene = scene_of(make_plane({4, 4}), {});
        const NodeId root = scene.add({.parent_from_local = parent});
        scene.node(add_mesh(scene, mesh, random.one_of(materials))).skin =
            std::make_shared<Skin>(Skin{{root}, {joint}});
        Node& copies = scene.node(add_mesh(scene, mesh, random.one_of(materials)));
        copies.instances = {glm::translate(glm::dmat4(1), {1, 0, 0}), copy};
        copies.morph_weights = {trial % 5 == 0 ? random.one_of(wild_numbers) : 0.1f};
        const std::array types{LightType::directional, LightType::point, LightType::spot};
        scene.add({.parent_from_local = glm::inverse(look_at({1, 3, 1}, {0, 0, 0})) * light,
                   .light = Light{.type = types[trial % 3]}});

        Settings settings{.width = 24, .height = 20, .shadows = 16};
        settings.god_rays = {.density = 0.1, .steps = 2};
        CAPTURE(trial);
        draw_at_every_width(scene, settings);
    }
}

TEST_CASE("A wild shininess gives the same bits at every width") {
    for (const float shininess : {-3e9f, -2.0f, 3e9f, 1e30f}) {
        Material material = shaded_by("blinn-phong");
        material.parameters["shininess"] = shininess;
        CAPTURE(shininess);
        draw_at_every_width(scene_of(make_sphere(1, {8, 6}), material),
                            {.width = 16, .height = 16, .shadows = 0});
    }
}

TEST_CASE("A corner that is not finite costs its own triangle, and no framing, shadow or normal") {
    Seeded random(15);
    for (const Material& material : every_material(random)) {
        Mesh mesh = make_sphere(1, {8, 6});
        const auto on_floor = [&] {
            Scene scene = scene_of(make_plane({4, 4}), {});
            add_mesh(scene, mesh, material, glm::translate(glm::dmat4(1), {0, 1, 0}));
            return draw(scene, {.width = 32, .height = 32, .shadows = 64});
        };
        const Frame before = on_floor();
        const int last = static_cast<int>(mesh.positions.size()) - 1;
        for (int added = 1; added <= 6; ++added) {
            mesh.positions.emplace_back(0)[added % 3] = wild_numbers[random.whole(0, 2)];
            mesh.normals.emplace_back(0, 1, 0);
            mesh.uvs.emplace_back(0);
            for (const int corner : {random.whole(0, last), random.whole(0, last), last + added}) {
                mesh.indices.push_back(corner);
            }
        }
        CAPTURE(material.passes[0].shader, material.deformers);
        check_picture(on_floor(), 1e-3, [&](int x, int y) { return light_at(before, x, y); });
    }
}

TEST_CASE("Wild numbers in some triangles leave the others as they were") {
    Seeded random(13);
    for (int trial = 0; trial < 100; ++trial) {
        // The wild triangles share a mesh with the wall, but stay behind it.
        const int cells = trial % 2 == 0 ? 1 : 12;
        Mesh mesh = make_quad({2, 2}, {cells, cells});
        const bool is_flat = trial % 4 < 2;
        mesh.normals.resize(is_flat ? 0 : mesh.normals.size());
        const glm::dmat4 place = glm::translate(glm::dmat4(1), {0, 0, -2});
        Material material = matte();
        material.base_map = noise_texture(random);
        Settings settings = perspective_view(32, 32);
        settings.sun = glm::dvec3(0.3, 0.2, 1);
        Scene clean;
        add_mesh(clean, mesh, material, place);
        const Frame before = draw(clean, settings);

        Mesh wild = make_sphere(0.5, {4, 3});
        spoil(std::span(wild.positions), 3, random);
        spoil(std::span(wild.uvs), 3, random);
        for (std::uint32_t& index : wild.indices) {
            index += mesh.positions.size();
        }
        for (glm::vec3& position : wild.positions) {
            position.z = -1 - std::abs(position.z);
        }
        const auto append = [](auto& to, const auto& more) {
            to.insert(to.end(), more.begin(), more.end());
        };
        append(mesh.positions, wild.positions);
        mesh.normals.resize(is_flat ? 0 : mesh.positions.size());
        append(mesh.uvs, wild.uvs);
        append(mesh.indices, wild.indices);
        Scene scene;
        add_mesh(scene, mesh, material, place);
        glm::dmat4 lost(1);
        lost[random.whole(0, 3)].x = wild_numbers[trial % 3];
        add_mesh(scene, make_box(), material, lost);
        CAPTURE(trial);
        check_picture(draw(scene, settings), 1e-4, [&](int x, int y) {
            return depth_at(before, x, y) > 0 ? light_at(before, x, y) : glm::dvec3(-1);
        });
    }
}

}  // namespace
}  // namespace bitsal::test
