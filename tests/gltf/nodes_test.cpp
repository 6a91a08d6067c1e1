#include <numbers>

#include "gltf_file.h"

using namespace bitsal;

namespace {

Light first_light(GltfFile& file, const std::string& json) {
    file.set("/extensions/KHR_lights_punctual/lights/0", json);
    file.set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
    return file.load().scene.node(0).light.value();
}

}  // namespace

TEST_CASE("A node scales, rotates, translates, and then follows its parent") {
    GltfFile file;
    file.set("/scenes/0/nodes", "[1]").set("/nodes", R"([
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.7071068, 0.7071068],
         "translation": [5, 0, 0]},
        {"name": "top", "children": [0], "matrix": [3,0,0,0, 0,3,0,0, 0,0,3,0, 0,0,100,1]}])");
    const Scene scene = file.load().scene;
    const NodeId child = scene.find("node 0").value();
    CHECK(scene.parent(child) == scene.find("top"));
    check_near(pose_scene(scene).world_from_local[child] * glm::dvec4(1, 0, 0, 1), {15, 6, 100});
}

TEST_CASE("A far-off translation keeps every digit") {
    GltfFile file;
    file.set("/nodes/0/translation", "[6378137.123456789, 0, 0]");
    CHECK(file.load().scene.node(0).parent_from_local[3].x == 6378137.123456789);
}

TEST_CASE("A scene is chosen by default, by name or by number") {
    GltfFile file;
    file.set("/nodes", R"([{"name": "a"}, {"name": "b"}])").set("/scene", 1);
    file.set("/scenes", R"([{"name": "day", "nodes": [0]}, {"nodes": [1]}])");
    CHECK(file.load().scene.size() == 1);
    CHECK(file.load().scene.node(0).name == "b");
    CHECK(file.load({.scene = "day"}).scene.node(0).name == "a");
    CHECK(file.load({.scene = "0"}).scene.node(0).name == "a");
    CHECK_THROWS_WITH(file.load({.scene = "night"}), says("the file has 0 'day', 1"));
    CHECK(file.set("/scene", "null").set("/scenes", "null").load().scene.size() == 2);
}

TEST_CASE("Cameras are in degrees and full heights") {
    GltfFile file;
    file.set("/nodes/0/camera", "0").set("/cameras/0", R"({"type": "perspective",
        "perspective": {"yfov": 0.5, "znear": 0.25}})");
    Lens lens = file.load().scene.node(0).camera.value();
    CHECK_THAT(lens.fov, WithinAbs(90 / std::numbers::pi, 1e-9));
    CHECK(lens.near == 0.25);
    CHECK_FALSE(lens.far);
    CHECK_THAT(file.set("/cameras/0/perspective/yfov", 45).refusal(), says("radians"));

    file.set("/cameras/0", R"({"type": "orthographic",
        "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 10}})");
    lens = file.load().scene.node(0).camera.value();
    CHECK(lens.ortho == 6.0);
    CHECK(lens.far == 10.0);
}

TEST_CASE("A light's intensity is its lux or candela over pi") {
    GltfFile file;
    const Light sun = first_light(file, R"({"type": "directional", "intensity": 10})");
    CHECK(sun.type == LightType::directional);
    CHECK_THAT(sun.intensity, WithinAbs(10 / std::numbers::pi, 1e-6));

    const Light spot = first_light(
        file,
        R"({"type": "spot", "color": [1, 0.5, 0], "range": 7, "spot": {"innerConeAngle": 0.5}})");
    CHECK(spot.type == LightType::spot);
    CHECK(spot.range == 7.0);
    check_near(spot.color, {1, 0.5, 0});
    check_near({spot.intensity, spot.inner_angle, spot.outer_angle},
               {1 / std::numbers::pi, 90 / std::numbers::pi, 45});
    CHECK(file.load().warnings.empty());
}

TEST_CASE("Real sunlight is dimmed by whole stops, with a warning") {
    GltfFile file;
    const Light sun = first_light(file, R"({"type": "directional", "intensity": 100000})");
    CHECK_THAT(sun.intensity, WithinAbs(100'000 / std::numbers::pi / 32768, 1e-6));
    CHECK_THAT(file.load().warnings.at(0), says("15 stops"));
}

TEST_CASE("Instances scale, rotate, then translate") {
    GltfFile file;
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
    file.set(attributes + "TRANSLATION", file.floats("VEC3", {0, 0, 0, 0, 0, 9}));
    file.set(attributes + "SCALE", file.floats("VEC3", {1, 1, 1, 2, 1, 1}));
    file.set(
        attributes + "ROTATION",
        file.accessor("VEC4", 5120, bytes_of<std::int8_t>({0, 0, 0, 127, 0, 0, 90, 90}), true));
    const std::vector<glm::dmat4> instances = file.load().scene.node(0).instances;
    REQUIRE(instances.size() == 2);
    CHECK(instances[0] == glm::dmat4(1));
    check_near(instances[1] * glm::dvec4(1, 0, 0, 1), {0, 2, 9});
    CHECK_THAT(file.set(attributes + "SCALE", "0").refusal(), says("the same count"));
}
