#include <limits>

#include "gltf_file.h"

using namespace bitsal;
using Indices = std::vector<std::uint32_t>;

TEST_CASE("A bare triangle gets no invented normals, tangents or indices") {
    const Mesh mesh = GltfFile().mesh();
    CHECK(mesh.positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(mesh.normals.empty());
    CHECK(mesh.tangents.empty());
    CHECK(mesh.indices.empty());
}

TEST_CASE("Every primitive mode becomes the list that the specification gives") {
    const std::vector<std::pair<Topology, Indices>> by_mode{
        {Topology::points, {4, 3, 2, 1, 0}},
        {Topology::lines, {4, 3, 2, 1}},
        {Topology::lines, {4, 3, 3, 2, 2, 1, 1, 0, 0, 4}},
        {Topology::lines, {4, 3, 3, 2, 2, 1, 1, 0}},
        {Topology::triangles, {4, 3, 2}},
        {Topology::triangles, {4, 3, 2, 3, 1, 2, 2, 1, 0}},
        {Topology::triangles, {3, 2, 4, 2, 1, 4, 1, 0, 4}}};
    GltfFile file;
    file.set("attributes/POSITION", file.floats("VEC3", std::vector<float>(15)));
    CHECK(file.set("mode", 5).mesh().indices == Indices{0, 1, 2, 1, 3, 2, 2, 3, 4});
    for (const std::size_t indices :
         {file.accessor("SCALAR", 5121, bytes_of<std::uint8_t>({4, 3, 2, 1, 0})),
          file.accessor("SCALAR", 5123, bytes_of<std::uint16_t>({4, 3, 2, 1, 0})),
          file.accessor("SCALAR", 5125, bytes_of<std::uint32_t>({4, 3, 2, 1, 0}))}) {
        for (std::size_t mode = 0; mode < by_mode.size(); ++mode) {
            CAPTURE(indices, mode);
            const Mesh mesh = file.set("indices", indices).set("mode", mode).mesh();
            CHECK(mesh.topology == by_mode[mode].first);
            CHECK(mesh.indices == by_mode[mode].second);
        }
    }
}

TEST_CASE("Integers are normalized by the specification's formulas, or taken as they are") {
    GltfFile file;
    const auto first_position = [&]<class Number>(int component, std::vector<Number> xyz,
                                                  bool normalized) {
        xyz.resize(9);
        file.set("attributes/POSITION",
                 file.accessor("VEC3", component, bytes_of(xyz), normalized));
        return file.mesh().positions[0];
    };
    check_near(first_position(5120, std::vector<std::int8_t>{-128, 127, 64}, true),
               {-1, 1, 64 / 127.0});
    check_near(first_position(5121, std::vector<std::uint8_t>{0, 255, 51}, true), {0, 1, 0.2});
    check_near(first_position(5122, std::vector<std::int16_t>{-32768, 32767, -100}, true),
               {-1, 1, -100 / 32767.0});
    check_near(first_position(5123, std::vector<std::uint16_t>{0, 65535, 13107}, true),
               {0, 1, 0.2});
    check_near(first_position(5122, std::vector<std::int16_t>{-300, 7, 9}, false), {-300, 7, 9});
}

TEST_CASE("Interleaved attributes are pulled apart, however long they are") {
    std::vector<float> stored;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> uvs;
    for (int vertex = 0; vertex < 20'001; ++vertex) {
        const auto n = static_cast<float>(vertex);
        stored.insert(stored.end(), {n, 1, -n, 0.5f, 2 * n});
        positions.emplace_back(n, 1, -n);
        uvs.emplace_back(0.5f, 2 * n);
    }
    GltfFile file;
    file.view(bytes_of(stored));
    file.set("/bufferViews/1/byteStride", 20).set("/accessors", R"([
        {"bufferView": 1, "componentType": 5126, "count": 20001, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5126, "count": 20001, "type": "VEC2", "byteOffset": 12}
    ])");
    const Mesh mesh = file.set("attributes/TEXCOORD_1", 1).mesh();
    CHECK((mesh.positions == positions));
    CHECK((mesh.second_uvs == uvs));
    CHECK(mesh.uvs.empty());
}

TEST_CASE("A sparse accessor replaces elements of its view, or of zeros") {
    GltfFile file;
    file.view(bytes_of<std::uint8_t>({2}));
    file.view(bytes_of<float>({7, 8, 9}));
    file.set("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 2},
        "indices": {"bufferView": 1, "componentType": 5121}})");
    CHECK(file.mesh().positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {7, 8, 9}});
    file.set("/accessors/0/bufferView", "null");
    CHECK(file.mesh().positions == std::vector<glm::vec3>{{0, 0, 0}, {0, 0, 0}, {7, 8, 9}});
    CHECK_THAT(file.set("/accessors/0/count", 2).set("mode", "0").refusal(),
               says("sparse.indices: index 2 is past"));
}

TEST_CASE("Vertex colors without alpha are opaque") {
    GltfFile file;
    file.set("attributes/COLOR_0", file.floats("VEC3", std::vector<float>(9, 0.25f)));
    CHECK(file.mesh().colors.at(2) == glm::vec4(0.25f, 0.25f, 0.25f, 1));
    file.set("attributes/COLOR_0", file.accessor("VEC4", 5121, std::string(12, 51), true));
    CHECK(file.mesh().colors.at(2) == glm::vec4(0.2f));
}

TEST_CASE("Tangents count only beside normals, and only if they are finite") {
    GltfFile file;
    file.set("attributes/TANGENT", file.floats("VEC4", std::vector<float>(12, 1)));
    CHECK(file.mesh().tangents.empty());
    CHECK(file.set("attributes/NORMAL", "0").mesh().tangents.size() == 3);
    const std::vector<float> broken(12, std::numeric_limits<float>::quiet_NaN());
    CHECK(file.set("attributes/TANGENT", file.floats("VEC4", broken)).mesh().tangents.empty());
}

TEST_CASE("A NaN is refused in a position, and is 0 with a warning elsewhere") {
    GltfFile file;
    const std::size_t broken =
        file.floats("VEC3", {std::numeric_limits<float>::quiet_NaN(), 1, 2, 0, 0, 1, 0, 0, 1});
    file.set("attributes/NORMAL", broken);
    CHECK(file.mesh().normals[0] == glm::vec3(0, 1, 2));
    CHECK_THAT(file.load().warnings.at(0), says("NORMAL holds numbers that are not finite"));
    CHECK_THAT(file.set("attributes/POSITION", broken).refusal(), says("accessors[1]: holds"));
}

TEST_CASE("Primitives of the same data share one mesh") {
    GltfFile file;
    file.add("meshes", R"({"primitives": [{"attributes": {"POSITION": 0}}]})");
    file.add("nodes", R"({"mesh": 1})");
    const Scene scene = file.set("/scenes/0/nodes", "[0, 1]").load().scene;
    CHECK(scene.node(0).parts.at(0).mesh == scene.node(1).parts.at(0).mesh);
}

TEST_CASE("Primitives take only their own vertices from a large shared accessor, in order") {
    std::vector<float> xyz(3 * 200'000);
    for (std::size_t vertex = 0; vertex < 200'000; ++vertex) {
        xyz[3 * vertex] = static_cast<float>(vertex);
    }
    GltfFile file;
    file.floats("VEC3", xyz);
    file.accessor("SCALAR", 5125, bytes_of<std::uint32_t>({900, 5, 70, 70, 5, 199'999}));
    file.accessor("SCALAR", 5125, bytes_of<std::uint32_t>({70, 71, 0}));
    file.set("/meshes/0/primitives", R"([{"attributes": {"POSITION": 1}, "indices": 2},
                                         {"attributes": {"POSITION": 1}, "indices": 3}])");
    const std::vector<Part> parts = file.load().scene.node(0).parts;
    CHECK(parts.at(0).mesh->indices == Indices{2, 0, 1, 1, 0, 3});
    CHECK(parts.at(0).mesh->positions ==
          std::vector<glm::vec3>{{5, 0, 0}, {70, 0, 0}, {900, 0, 0}, {199'999, 0, 0}});
    CHECK(parts.at(1).mesh->indices == Indices{1, 2, 0});
    CHECK(parts.at(1).mesh->positions == std::vector<glm::vec3>{{0, 0, 0}, {70, 0, 0}, {71, 0, 0}});
}

TEST_CASE("Hundreds of primitives, read in parallel, each get their own data") {
    GltfFile file;
    for (std::size_t i = 0; i < 300; ++i) {
        file.set("/meshes/0/primitives/" + std::to_string(i) + "/attributes/POSITION",
                 file.floats("VEC3", std::vector<float>(9, static_cast<float>(i))));
    }
    const std::vector<Part> parts = file.load().scene.node(0).parts;
    for (std::size_t i = 0; i < 300; ++i) {
        REQUIRE(parts.at(i).mesh->positions.at(2).z == static_cast<float>(i));
    }
}

TEST_CASE("Morph weights come from the node, else the mesh, else are 0") {
    GltfFile file;
    file.floats("VEC3", std::vector<float>(9, 2));
    file.set("targets", R"([{"POSITION": 1}, {"POSITION": 0}])");
    CHECK(file.mesh().morph_targets.at(0).positions.at(1) == glm::vec3(2));
    const auto weights = [&] { return file.load().scene.node(0).morph_weights; };
    CHECK(weights() == std::vector<float>{0, 0});
    file.set("/meshes/0/weights", "[0.5, 1]");
    CHECK(weights() == std::vector<float>{0.5f, 1});
    file.set("/nodes/0/weights", "[-1, 0.25]");
    CHECK(weights() == std::vector<float>{-1, 0.25f});
}

TEST_CASE("Skins") {
    GltfFile file;
    file.set("attributes/JOINTS_0",
             file.accessor("VEC4", 5121,
                           bytes_of<std::uint8_t>({0, 1, 255, 255, 1, 0, 0, 0, 9, 9, 9, 9})));
    file.set("attributes/WEIGHTS_0", file.floats("VEC4", {1, 3, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}));
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"name": "hand"},
                           {"name": "arm", "children": [1], "translation": [0, 5, 0]}])");
    file.set("/skins", R"([{"joints": [1, 2]}])");

    SECTION("have weights that sum to 1, and no stray joints") {
        const Mesh mesh = file.mesh();
        CHECK(mesh.weight_sets.at(0) ==
              std::vector<glm::vec4>{{0.25f, 0.75f, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}});
        CHECK(mesh.joint_sets.at(0) ==
              std::vector<glm::u16vec4>{{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}});
    }
    SECTION("find joints that the scene leaves out") {
        const Scene scene = file.load().scene;
        const Skin& skin = *scene.node(0).skin;
        CHECK(scene.node(skin.joints.at(0)).name == "hand");
        check_near(pose_scene(scene).world_from_local[skin.joints[0]][3], {0, 5, 0});
        CHECK(skin.joint_from_mesh.at(1) == glm::dmat4(1));
    }
    SECTION("store their matrices by columns") {
        std::vector<float> matrices(32);
        matrices[16 + 13] = -5;
        file.set("/skins/0/inverseBindMatrices", file.floats("MAT4", matrices));
        check_near(file.load().scene.node(0).skin->joint_from_mesh.at(1)[3], {0, -5, 0});
        CHECK_THAT(file.set("/skins/0/joints", "[1, 2, 0]").refusal(), says("fewer matrices"));
    }
    SECTION("must have every joint that the mesh uses") {
        CHECK_THAT(file.set("/skins/0/joints", "[1]").refusal(), says("the mesh uses joint 1"));
    }
}
