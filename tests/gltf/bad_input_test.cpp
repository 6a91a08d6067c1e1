#include <bitsal/error.h>
#include <bitsal/limits.h>

#include "gltf_file.h"

using namespace bitsal;

namespace {

/// A small file that uses most of glTF.
void use_everything(GltfFile& file) {
    file.accessor("SCALAR", 5121, bytes_of<std::uint8_t>({0, 1, 2}));
    file.accessor("VEC4", 5121, std::string(12, '\0'));
    file.floats("VEC4", std::vector<float>(12, 0.25f));
    file.floats("SCALAR", {0, 1, 2});
    file.floats("MAT4", std::vector<float>(16));
    file.set("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 0, "byteOffset": 12},
        "indices": {"bufferView": 1, "componentType": 5121}})");
    file.set("/meshes/0/primitives/0", R"({"indices": 1, "mode": 5, "material": 0,
        "attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 3, "JOINTS_0": 2, "WEIGHTS_0": 3},
        "targets": [{"POSITION": 0}]})");
    file.set("/nodes", R"([{"mesh": 0, "skin": 0, "children": [1], "weights": [1]},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}])");
    file.set("/skins/0", R"({"joints": [1], "inverseBindMatrices": 5})");
    file.set("/materials/0/normalTexture/index", "0").set("/textures/0/source", "0");
    file.set("/images/0/bufferView", "0").set("/bufferViews/0/byteStride", 12);
    file.set("/animations/0", R"({"samplers": [{"input": 4, "output": 3}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]})");
}

/// What a renderer takes on trust.
bool is_safe_to_draw(const Node& node, const Mesh& mesh) {
    const auto fits = [&](const auto& values) {
        return values.empty() || values.size() == mesh.positions.size();
    };
    bool safe = fits(mesh.normals) && fits(mesh.colors) &&
                mesh.joint_sets.size() == mesh.weight_sets.size() &&
                mesh.morph_targets.size() <= node.morph_weights.size();
    for (const std::uint32_t index : mesh.indices) {
        safe = safe && index < mesh.positions.size();
    }
    for (const MorphTarget& target : mesh.morph_targets) {
        safe = safe && fits(target.positions);
    }
    for (const auto& set : mesh.joint_sets) {
        for (const glm::u16vec4& joints : set) {
            safe = safe && (!node.skin || std::max({joints.x, joints.y, joints.z, joints.w}) <
                                              node.skin->joints.size());
        }
    }
    return safe;
}

}  // namespace

TEST_CASE("A mistake is refused with its place and cause") {
    const auto [place, value, message] = GENERATE(table<std::string, std::string, std::string>({
        {"/asset/version", R"("1.0")", "asset.version: glTF version '1.0' is not supported"},
        {"/asset/minVersion", R"("2.1")", "asset.minVersion: glTF version '2.1'"},
        {"/scene", "3", "scene: there is no scenes[3]"},
        {"/nodes/0/mesh", "1", "nodes[0].mesh: there is no meshes[1]; the file has 1"},
        {"/nodes/0/mesh", "-1", "nodes[0].mesh: must be a whole number"},
        {"/nodes/0/mesh", "0.5", "nodes[0].mesh: must be a whole number"},
        {"/nodes/0/children", "[0]", "cycle"},
        {"/nodes", R"([{"children": [1, 1]}, {}])", "a node has one parent"},
        {"/nodes/0/scale", "[1, 2]", "nodes[0].scale: must hold 3 numbers"},
        {"/nodes/0/scale", "[1, 2, 1e300]", "nodes[0].scale[2]: must be within the range"},
        {"mode", "7", "primitives[0].mode: must be from 0 to 6"},
        {"indices", "0", "indices: needs an accessor of SCALAR, not 'VEC3'"},
        {"material", "0", "there is no materials[0]"},
        {"/accessors/0/count", "4", "accessors[0]: its 4 elements end at byte 48 of a view of 36"},
        {"/accessors/0/count", "null", "accessors[0].count: is missing"},
        {"/accessors/0/count", "18446744073709551615", "count: must be a whole number"},
        {"/accessors/0/byteOffset", "4", "end at byte 40"},
        {"/accessors/0/componentType", "5124", "not a component type"},
        {"/bufferViews/0/byteStride", "8", "larger than its view's byteStride"},
        {"/bufferViews/0/byteOffset", "4", "bufferViews[0]: ends at byte 40 of a buffer of 36"},
        {"/buffers/0/byteLength", "4000000000", "claims 4000000000 bytes, but there are 36"},
        {"/buffers/0/uri", R"("gone.bin")", "gone.bin"},
        {"/buffers/0/uri", R"("https://example.invalid/a.bin")", "nothing is fetched"},
    }));
    CHECK_THAT(GltfFile().set(place, value).refusal(), says(message));
}

TEST_CASE("Indices and attributes must fit the vertices") {
    GltfFile file;
    file.set("indices", file.accessor("SCALAR", 5123, bytes_of<std::uint16_t>({0, 1, 3})));
    CHECK_THAT(file.refusal(), says("index 3 is out of range: there are 3 vertices"));
    file.set("indices", file.floats("SCALAR", {0, 1, 2}));
    CHECK_THAT(file.refusal(), says("must be an unsigned integer"));
    file.set("attributes/NORMAL", file.floats("VEC3", {0, 0, 1}));
    CHECK_THAT(file.refusal(), says("NORMAL has 1 elements for 3 vertices"));
}

TEST_CASE("A small file cannot ask for much") {
    GltfFile file;
    const std::size_t zeros =
        file.add("accessors", R"({"componentType": 5126, "type": "VEC3", "count": 3000000})");
    const std::string instances = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE";

    SECTION("memory") {
        file.set("attributes/POSITION", zeros).set("/accessors/1/count", 900'000'000);
        CHECK_THAT(file.refusal(), says("claims more than it holds"));
    }
    SECTION("triangles") {
        file.set("attributes/POSITION", file.floats("VEC3", std::vector<float>(9 * 200)));
        CHECK_THAT(file.set(instances, zeros).refusal(), says("limit of 500000000 triangles"));
    }
    SECTION("nodes") {
        file.set(instances, zeros).set("/accessors/1/count", limits::nodes + 1);
        CHECK_THAT(file.refusal(), says("limit of 4000000 nodes"));
    }
    SECTION("searching") {
        for (std::size_t i = 0; i < limits::object_members; ++i) {
            file.set("/nodes/0/key" + std::to_string(i), i);
        }
        CHECK_THAT(file.refusal(), says("nodes[0]: is past the limit of 256 members"));
    }
}

TEST_CASE("A hierarchy may be as deep as the limit, and no deeper") {
    GltfFile file;
    const auto chain = [&](std::size_t depth) {
        std::string text = R"({"asset": {"version": "2.0"}, "nodes": [)";
        for (std::size_t child = 1; child < depth; ++child) {
            text += R"({"translation": [1, 0, 0], "children": [)" + std::to_string(child) + "]},";
        }
        return file.write("deep.gltf", text + "{}]}");
    };
    const Pose pose = pose_scene(load(chain(limits::node_depth)).scene);
    CHECK(pose.world_from_local.back()[3].x == limits::node_depth - 1);
    CHECK_THAT(refusal_of(chain(limits::node_depth + 1)), says("nested past the limit"));
}

TEST_CASE("With any one value changed, a file is refused or is safe to draw") {
    GltfFile original;
    use_everything(original);
    REQUIRE(original.load().scene.size() == 2);
    for (const std::string& place : original.places()) {
        GltfFile file;
        use_everything(file);
        for (const char* value : {"null", "0", "1", "2", "4", "5126", "4294967296", "-1", "[]"}) {
            CAPTURE(place, value);
            try {
                const Scene scene = file.set(place, value).load().scene;
                pose_scene(scene, 0.5);
                for (NodeId id = 0; id < scene.size(); ++id) {
                    for (const Part& part : scene.node(id).parts) {
                        CHECK(is_safe_to_draw(scene.node(id), *part.mesh));
                    }
                }
            } catch (const Error& error) {
                CHECK_THAT(error.what(), says("model.gltf: "));
            }
        }
    }
}
