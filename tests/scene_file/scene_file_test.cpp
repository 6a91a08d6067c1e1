#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "scene_file/scene_text.h"

namespace bitsal::test {

TEST_CASE("Nodes nest, and keep their written order") {
    const Document document = load_text(R"(
        [nodes.zebra]
        position = [1, 0, 0]
        rotation = [0, 90, 0]
        scale = 2
        children.hand = { shape = "box", position = [1, 0, 0] }
        [nodes.apple]
        shape = "sphere")");
    CHECK(id_of(document, "zebra") == 0);
    CHECK(id_of(document, "apple") == 2);
    CHECK(is_near(placed(document, "hand"), {1, 0, -2}));
}

TEST_CASE("Lights and cameras face the origin unless they are aimed") {
    const Document document = load_text(R"(
        lights.sun = { position = [0, 3, 4], intensity = 2 }
        lights.noon = { position = [0, 5, 0] }
        cameras.side = { position = [1, 0, 0], rotation = [0, 0, 0], fov = 30 }
        nodes.lamp = { light = { type = "spot" }, target = [2, 0, 0] })");
    CHECK(is_near(placed(document, "sun", {0, 0, -5}), {0, 0, 0}));
    CHECK(is_near(placed(document, "noon", {0, 0, -1}), {0, 4, 0}));
    CHECK(is_near(placed(document, "side", {0, 0, -1}), {1, 0, -1}));
    CHECK(is_near(placed(document, "lamp", {0, 0, -1}), {1, 0, 0}));
    CHECK(node_of(document, "sun").light->intensity == 2);
    CHECK(node_of(document, "side").camera->fov == 30);
    CHECK(document.light_keys.at(id_of(document, "lamp")) == "nodes.lamp.light");
}

TEST_CASE("Writing a section turns it on") {
    const Settings settings = load_text("[sky]\n[fog]\nend = 9\n[output]\nsize = '64x48'").settings;
    CHECK(settings.sky);
    CHECK(settings.fog.mode == FogMode::linear);
    CHECK(settings.height == 48);
    CHECK(load_text("fog.density = 1").settings.fog.mode == FogMode::exponential);
    CHECK(load_text("god_rays.box = [[0, 0, 0], [1, 2, 3]]").settings.god_rays.box->max.z == 3);
}

TEST_CASE("A written mesh is kept as it is written") {
    const Document document = load_text(R"(
        [nodes.path.mesh]
        topology = "lines"
        positions = [[0, 0, 0], [1, 0, 0], [1, 2, 0]]
        colors = ["#ff0000", 0.5, [0, 0, 1, 0.25]]
        indices = [[0, 1], [1, 2]])");
    const Mesh& mesh = first_mesh(document);
    CHECK(mesh.primitive_count() == 2);
    CHECK(mesh.positions[2] == glm::vec3(1, 2, 0));
    CHECK(mesh.colors == std::vector<glm::vec4>{{1, 0, 0, 1}, {.5, .5, .5, 1}, {0, 0, 1, .25}});
}

TEST_CASE("Nodes share a mesh only if they spell it alike") {
    const Document document = load_text(R"(
        [nodes]
        a = { shape = "box", size = 2, position = [1, 0, 0] }
        b = { size = 2, shape = "box", grid.count = [2, 1, 1] }
        c = { shape = "box", size = 3 }
        d = { shape = "box", size = 2, vertex_colors = 0.5 }
        e = { shape = "box", size = 2, merge = true, grid.count = [2, 1, 1] }
        f = { shape = "box", size = 2, merge = true, grid.count = [3, 1, 1] })");
    const auto mesh = [&](const char* name) { return node_of(document, name).parts.at(0).mesh; };
    CHECK(mesh("a") == mesh("b"));
    CHECK(mesh("c")->positions[0].z == 1.5);
    CHECK(mesh("d")->colors.at(0).r == 0.5);
    CHECK(mesh("e")->primitive_count() == 24);
    CHECK(mesh("f")->primitive_count() == 36);
}

TEST_CASE("A file saved on Windows reads the same") {
    CHECK(load_text("\xef\xbb\xbf[camera]\r\nfov = 30\r\n").settings.camera.fov == 30);
}

TEST_CASE("Materials hold passes, whose state does not leak") {
    const Document document = load_text(R"(
        textures.board = { pattern = "checker", colors = [1, 0], size = 2, repeat = 3 }
        materials.m = { map = "board", passes = [{ cull = "front", shadow = "off" }, {}] }
        nodes.a = { shape = "box", material = "m" }
        nodes.b = { shape = "box", material = { color = "#ffffff80" } })");
    const Material& material = material_of(document, "a");
    CHECK(material.passes.at(0).cull == Cull::front);
    CHECK(!material.passes.at(1).cull);
    CHECK(!material.passes.at(1).shadow);
    CHECK(material.base_map.uv_transform[0][0] == 3);
    CHECK(material.base_map.source->decode().rgba ==
          std::vector<std::uint8_t>{255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255,
                                    255});
    CHECK(material_of(document, "b").alpha_mode == AlphaMode::blend);
}

TEST_CASE("Copies of a still group are instances, and of anything else nodes") {
    const Document document = load_text(R"(
        groups.pair.post = { shape = "box", position = [0, 1, 0], grid.count = [1, 1, 2] }
        nodes.row = { group = "pair", position = [0, 0, 5], grid = { count = [3, 1, 1], spacing = 10 } }
        nodes.lamps = { light.type = "point", grid.count = [2, 1, 1] }
        nodes.heap = { shape = "quad", scatter.count = 7, merge = true })");
    const Node& post = node_of(document, "row/post");
    REQUIRE(post.instances.size() == 6);
    CHECK(is_near(placed(document, "row/post", post.instances[5][3]), {10, 1, 5.5}));
    CHECK(node_of(document, "lamps/1").light);
    CHECK(!node_of(document, "lamps").light);
    CHECK(is_near(placed(document, "lamps/1"), {0.5, 0, 0}));
    CHECK(node_of(document, "heap").instances.empty());
    CHECK(node_of(document, "heap").parts.at(0).mesh->primitive_count() == 14);
}

TEST_CASE("Keyframes follow the typed angles, an easing and a target") {
    const Document document = load_text(R"(
        [nodes]
        top = { shape = "box", keyframes = [{ time = 0 }, { time = 4, rotation = [0, 360, 0] }] }
        eased = { shape = "box", easing = "smooth", keyframes = [{ time = 0 }, { time = 4, position = [32, 0, 0] }] }
        jumps = { shape = "box", easing = "step", keyframes = [{ time = 0 }, { time = 4, scale = 3 }] }
        [cameras.dolly]
        keyframes = [{ time = 0, position = [-6, 0, 4] }, { time = 4, position = [6, 0, 4] }])");
    CHECK(is_near(placed(document, "top", {1, 0, 0}, 1), {0, 0, -1}));
    CHECK(is_near(placed(document, "top", {1, 0, 0}, 3), {0, 0, 1}));
    CHECK(is_near(placed(document, "eased", {0, 0, 0}, 1), {5, 0, 0}));
    CHECK(is_near(placed(document, "jumps", {1, 0, 0}, 3.9), {1, 0, 0}));
    CHECK(is_near(placed(document, "jumps", {1, 0, 0}, 4), {3, 0, 0}));
    CHECK(is_near(placed(document, "dolly", {0, 0, -5}, 1), {0, 0, 0}));
}

TEST_CASE("Models are placed, shared and repainted") {
    const ScratchFolder folder;
    folder.write("parts/a.mtl", "newmtl gold\nKd 1 1 0\n");
    const auto model = folder.write(
        "parts/a.obj", "mtllib a.mtl\nusemtl gold\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Document document = load(folder.write("scene.toml", R"(
        nodes.a = { model = "parts/a.obj" }
        nodes.b = { model = "parts/a.obj", materials.gold.color = [1, 0, 0] }
        textures.lost = { file = "lost.png" })"));
    const Part& a = document.scene.node(id_of(document, "a") + 1).parts.at(0);
    const Part& b = document.scene.node(id_of(document, "b") + 1).parts.at(0);
    CHECK(a.mesh == b.mesh);
    CHECK(a.material->base_color == glm::vec4(1, 1, 0, 1));
    CHECK(b.material->base_color == glm::vec4(1, 0, 0, 1));
    CHECK(document.material_keys.at(b.material) == "nodes.b.materials.gold");
    CHECK(document.files.size() == 3);
    CHECK(document.missing.size() == 1);

    CHECK(first_material(load(model, {.overrides = {"materials.gold.color=0"}})).base_color.r == 0);
    check_mentions(failure_of([&] { load(model, {.overrides = {"materials.glod.color=0"}}); }),
                   "did you mean 'gold'");
}

TEST_CASE("Each use of a model has its own joints and tracks") {
    const ScratchFolder folder;
    // One keyframe, at time 0, moves the joint to (0, 2, 0). The joint comes before its parent.
    folder.write("a.bin", bytes_of(0.f, 0.f, 2.f, 0.f, 0, 1.f, 0.f, 0.f, 0.f));
    folder.write("a.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3", "byteOffset": 4},
            {"bufferView": 0, "componentType": 5121, "count": 1, "type": "VEC4", "byteOffset": 16},
            {"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC4", "byteOffset": 20}],
        "meshes": [{"primitives": [
            {"mode": 0, "attributes": {"POSITION": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
        "nodes": [{"name": "joint"}, {"mesh": 0, "skin": 0, "children": [0]}],
        "skins": [{"joints": [0]}], "scenes": [{"nodes": [1]}],
        "animations": [{"samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    const Scene scene = load(folder.write("scene.toml", R"(
        nodes.two = { model = "a.gltf", grid = { count = [2, 1, 1], spacing = 6 } })"))
                            .scene;
    std::vector<glm::dvec3> joints;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (const auto& skin = scene.node(id).skin) {
            joints.emplace_back(pose_scene(scene).world_from_local[skin->joints.at(0)][3]);
        }
    }
    CHECK(joints == std::vector<glm::dvec3>{{-3, 2, 0}, {3, 2, 0}});
}

constexpr std::string_view base_scene = R"(
    sky.sun_glow = 2
    camera.ortho = 3
    lights.sun.intensity = 2
    materials.m.passes = [{}, { cull = "none" }]
    nodes.ball = { shape = "sphere", radius = 2, rotation = [0, 9, 0], material = "m" }
    nodes."a.b=c" = { shape = "box", position = [0, 0, 0] })";

TEST_CASE("Overrides give the same scene from --set and from a saved file") {
    const ScratchFolder folder;
    const auto base = folder.write("base \"1\".toml", base_scene);
    const std::vector<std::string> overrides{
        "nodes.ball.position=9,9,9",    "nodes.ball.position=1, .5, 3",
        "nodes.ball.shape=box",         "nodes.ball.target=[1, 0.5, 0]",
        "nodes.\"a.b=c\".position.1=4", "materials.m.passes.1.blend=additive",
        "materials.m.color=#ff0000",    "lights.sun.enabled=false",
        "output.background=1,2,3",      "camera.fov=20"};
    const auto saved = folder.path / "saved.toml";
    save_overrides(saved, base, overrides);
    for (const Document& document : {load(base, {.overrides = overrides}), load(saved)}) {
        CHECK(is_near(placed(document, "ball", {0, 0, -1}), {1, 0.5, 2}));
        CHECK(is_near(placed(document, "a.b=c"), {0, 4, 0}));
        CHECK(first_mesh(document).primitive_count() == 12);
        CHECK(first_material(document).base_color == glm::vec4(1, 0, 0, 1));
        CHECK(first_material(document).passes.at(1).blend == Blend::additive);
        CHECK(first_material(document).passes.at(1).cull == Cull::none);
        CHECK(!document.scene.find("sun"));
        CHECK(!document.settings.sky);
        CHECK(!document.settings.camera.ortho);
    }
    CHECK(load(saved).files.size() == 2);
    CHECK(load(saved, {.overrides = {"camera.fov=30"}, .flags = {{"--fov", "40"}}})
              .settings.camera.fov == 40);
    check_mentions(failure_of([&] { save_overrides(base, base, {}); }), "already exists");
}

TEST_CASE("A misspelled override changes nothing silently") {
    check_mistake(base_scene, "did you mean 'ball'", {"nodes.bal.position=1,2,3"});
    check_mistake(base_scene, "did you mean 'sun'", {"lights.snu.intensity=1"});
    check_mistake(base_scene, "did you mean 'm'", {"materials.n.color=1"});
    check_mistake(base_scene, "--set 'camera.fvo=1': unknown key", {"camera.fvo=1"});
    check_mistake(base_scene, "list of 2", {"materials.m.passes.2.cull=none"});
    check_mistake(base_scene, "has 2 passes", {"materials.m.cull=none"});
    check_mistake(base_scene, "has no keys", {"nodes.ball.material.color=1"});
    check_mistake(base_scene, "KEY=VALUE", {"camera.fov"});
}

TEST_CASE("A mistake is reported with its place and its cause") {
    const std::pair<const char*, const char*> mistakes[] = {
        {"[camrea]\nfov = 40", "scene.toml:1:2: unknown key 'camrea'; did you mean 'camera'?"},
        {"[camera]\n  fov = true", "scene.toml:2:3: 'fov' must be a number"},
        {"[camera]\nfov = nan", "must be finite"},
        {"[camera]\nnear = 2\nfar = 1", "scene.toml:2:1: camera.near"},
        {"camera.name = 'frnt'\n[cameras.front]", "did you mean 'front'"},
        {"format = 2\n[future]", "only 'format = 1'"},
        {"fov = 30", "camera.fov"},
        {"nodes.a = { shape = 'box', color = 1 }", "write material.color"},
        {"a = = 1", "scene.toml:1:5"},
        {"[ = ]", "scene.toml:1:3"},
        {"[[nodes]]\nshape = 'box'", "[nodes.NAME]"},
        {"nodes.a = { radius = 1, shpae = 'sphere' }", "did you mean 'shape'"},
        {"nodes.a = { shape = 'spere' }", "did you mean 'sphere'"},
        {"nodes.a = { shape = 'box', radius = 1 }", "unknown key 'radius'"},
        {"nodes.a = { shape = 'box', segments = [1, 1.5, 1] }", "whole"},
        {"nodes.a = { shape = 'box', position = 1 }", "three numbers"},
        {"nodes.a = { shape = 'box', rotation = [0, 0, 0], target = [1, 1, 1] }", "not both"},
        {"nodes.a = { shape = 'box', keyframes = [{ time = 1 }, { time = 1 }] }", "later"},
        {"nodes.a = { shape = 'arch', opening = [2, 1] }", "inside its wall"},
        {"nodes.a = { shape = 'lathe' }", "profile"},
        {"nodes.a = { model = 'none.obj' }", "scene.toml:1:13: 'none.obj' was not found"},
        {"nodes.a = { model = '../none.obj' }", "--root"},
        {"nodes.a.mesh = { positions = [[0, 0, 0]], indices = [0, 0, 1] }", "at most 0"},
        {"nodes.a.mesh = { positions = [[0, 0, 0]] }", "groups of 3"},
        {"nodes.a.mesh = { positions = [0, 0, 0] }", "list of lists"},
        {"[materials.gold]\n[nodes.a]\nshape = 'box'\nmaterial = 'glod'", "did you mean 'gold'"},
        {"groups.a.x.group = 'b'\ngroups.b.x.group = 'a'", "contains itself"},
        {"extends = 'scene.toml'", "extend itself"},
    };
    for (const auto& [text, words] : mistakes) {
        check_mistake(text, words);
    }
}

TEST_CASE("What would pass a limit is refused before it is built") {
    std::string doubling = "nodes.a.group = 'g40'\ngroups.g0.x.shape = 'quad'\n";
    for (int i = 1; i <= 40; ++i) {
        doubling += fmt::format("[groups.g{0}]\nx.group = 'g{1}'\ny.group = 'g{1}'\n", i, i - 1);
    }
    check_mistake(doubling, "the limit is 4000000");
    check_mistake("nodes.a = { shape = 'box', grid.count = [4e6, 4e6, 4e6] }", "the limit");
    check_mistake("nodes.a = { shape = 'sphere', scatter.count = 1e6 }", "triangles");
    check_mistake("nodes.a = { shape = 'plane', segments = 16384 }", "generated vertices");
    check_mistake("nodes.a = { shape = 'box', scatter.count = 2e6, merge = true }", "vertices");
    check_mistake("textures.a = { pattern = 'noise', size = 16384 }\ntextures.b.pattern = 'leaf'",
                  "texels");
    check_mistake(
        "lights.a.keyframes = [{ time = 0, rotation = [0, 0, 0] },"
        "{ time = 1, rotation = [1e20, 0, 0] }]",
        "keyframes");
    std::string dotted = "a";
    for (int i = 0; i < 200'000; ++i) {
        dotted += ".',='";
    }
    check_mistake(dotted + " = 1", "levels deep");
}

TEST_CASE("Keyframes count once for each animation of an extended model") {
    std::string animations = "{}";
    for (int i = 1; i < 3000; ++i) {
        animations += ",{}";
    }
    const ScratchFolder folder;
    folder.write("model.gltf",
                 R"({"asset": {"version": "2.0"}, "animations": [)" + animations + "]}");
    const std::filesystem::path scene = folder.write(
        "scene.toml",
        "extends = 'model.gltf'\n"
        "nodes.a = { group = 'g', scatter.count = 2000 }\n"
        "groups.g.b = { shape = 'quad', keyframes = [{ time = 0 }, { time = 1, scale = 2 }] }");
    check_mentions(failure_of([&] { load(scene); }), "keyframes");
}

TEST_CASE("The manual lists every field") {
    std::stringstream page;
    page << std::ifstream(BITSAL_SOURCE_DIR "/docs/scene-files.md").rdbuf();
    const std::string text = page.str();
    const auto check_listed = [&](const auto& fields) {
        for (const FieldInfo& field : fields) {
            INFO(field.key);
            CHECK(text.find("`" + std::string(field.key) + "`") != std::string::npos);
        }
    };
    check_listed(settings_fields());
    check_listed(lens_fields());
    check_listed(light_fields());
    check_listed(material_fields());
    check_listed(pass_fields());
    check_listed(sampler_fields());
}

}  // namespace bitsal::test
