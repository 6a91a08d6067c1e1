// The expected values are from glTF 2.0, appendix C.
#include <cmath>

#include "gltf_file.h"

using namespace bitsal;

namespace {

/// Adds an animation of node 0 with keys at 1 and 3 seconds.
void animate(GltfFile& file, const std::string& path, const std::string& interpolation,
             const std::vector<float>& values) {
    const std::string type = path == "weights" ? "SCALAR" : path == "rotation" ? "VEC4" : "VEC3";
    const std::string at = "/animations/" + std::to_string(file.add("animations", "{}"));
    file.set(at + "/channels/0", R"({"sampler": 0, "target": {"node": 0}})");
    file.set(at + "/channels/0/target/path", '"' + path + '"');
    file.set(at + "/samplers/0/interpolation", '"' + interpolation + '"');
    file.set(at + "/samplers/0/input", file.floats("SCALAR", {1, 3}));
    file.set(at + "/samplers/0/output", file.floats(type, values));
}

/// Where node 0 takes the point (1, 0, 0).
glm::dvec3 unit_x_at(const GltfFile& file, double seconds, const std::string& animation = "") {
    return pose_scene(file.load().scene, seconds, animation).world_from_local[0] *
           glm::dvec4(1, 0, 0, 1);
}

}  // namespace

TEST_CASE("A step holds until the very moment of the next key") {
    GltfFile file;
    animate(file, "translation", "STEP", {0, 2, 0, 0, 6, 0});
    check_near(unit_x_at(file, 2.999), {1, 2, 0});
    check_near(unit_x_at(file, 3), {1, 6, 0});
    CHECK(file.load().scene.animations.at(0).duration() == 3);
}

TEST_CASE("Linear keys mix, hold still outside their range, and leave the rest of the node") {
    GltfFile file;
    file.set("/nodes/0/translation", "[0, 7, 0]");
    animate(file, "scale", "LINEAR", {2, 1, 1, 6, 1, 1});
    check_near(unit_x_at(file, -5), {2, 7, 0});
    check_near(unit_x_at(file, 1.5), {3, 7, 0});
    check_near(unit_x_at(file, 50), {6, 7, 0});
}

TEST_CASE("Cubic keys follow the Hermite basis, with tangents per second") {
    GltfFile file;
    animate(file, "translation", "CUBICSPLINE",
            {0, 99, 0, 0, 2, 0, 0, 5, 0, /* second key */ 0, -3, 0, 0, 7, 0, 0, 99, 0});
    for (const double t : {0.0, 0.1, 0.5, 0.8, 1.0}) {
        const double t2 = t * t;
        const double t3 = t2 * t;
        const double y = (2 * t3 - 3 * t2 + 1) * 2 + 2 * (t3 - 2 * t2 + t) * 5 +
                         (-2 * t3 + 3 * t2) * 7 + 2 * (t3 - t2) * -3;
        check_near(unit_x_at(file, 1 + 2 * t), {1, y, 0});
    }
    check_near(unit_x_at(file, 0), {1, 2, 0});
}

TEST_CASE("A linear rotation turns evenly, the short way") {
    const float sign = GENERATE(1.0f, -1.0f);
    GltfFile file;
    // 120 degrees about Z, by either of its two quaternions.
    animate(file, "rotation", "LINEAR", {0, 0, 0, 1, 0, 0, sign * std::sqrt(0.75f), sign * 0.5f});
    check_near(unit_x_at(file, 1.5), {std::sqrt(0.75), 0.5, 0});
}

TEST_CASE("A cubic rotation is normalized") {
    GltfFile file;
    std::vector<float> keys(24);
    keys[4 + 3] = 1;   // No turn,
    keys[16 + 2] = 1;  // then half a turn about Z.
    animate(file, "rotation", "CUBICSPLINE", keys);
    check_near(unit_x_at(file, 2), {0, 1, 0});
}

TEST_CASE("Morph weights are stored key by key") {
    GltfFile file;
    file.set("targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
    animate(file, "weights", "LINEAR", {0, 1, 1, 3});
    animate(file, "weights", "CUBICSPLINE", {9, 9, 0, 1, 0, 4, 0, 0, 1, 3, 9, 9});
    const Scene scene = file.load().scene;
    CHECK(pose_scene(scene, 2).morph_weights[0] == std::vector<float>{0.5f, 2});
    CHECK(pose_scene(scene, 2, "animation 1").morph_weights[0] == std::vector<float>{0.5f, 3});
}

TEST_CASE("An animated node keeps the rest of its matrix") {
    GltfFile file;
    file.set("/nodes/0/matrix", "[0,2,0,0, 2,0,0,0, 0,0,2,0, 8,8,8,1]");
    animate(file, "translation", "STEP", {0, 0, 5, 0, 0, 5});
    check_near(unit_x_at(file, 0), {0, 2, 5});
}

TEST_CASE("The first animation plays unless a name or number picks another") {
    GltfFile file;
    animate(file, "scale", "STEP", std::vector<float>(6, 2));
    animate(file, "scale", "STEP", std::vector<float>(6, 3));
    file.set("/animations/1/name", R"("run")");
    check_near(unit_x_at(file, 0), {2, 0, 0});
    check_near(unit_x_at(file, 0, "run"), {3, 0, 0});
    check_near(unit_x_at(file, 0, "1"), {3, 0, 0});
    CHECK_THROWS_WITH(unit_x_at(file, 0, "fly"), says("0 'animation 0', 1 'run'"));
}

TEST_CASE("Keys must rise, and have their values") {
    GltfFile file;
    animate(file, "scale", "CUBICSPLINE", std::vector<float>(6));
    CHECK_THAT(file.refusal(), says("has 2 values for 2 times, and needs 3 for each"));
    file.set("/animations/0/samplers/0/interpolation", R"("LINEAR")");
    file.set("/animations/0/samplers/0/input", file.floats("SCALAR", {3, 1}));
    CHECK_THAT(file.refusal(), says("times must rise"));
}
