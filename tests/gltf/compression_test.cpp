// Each library's own encoder makes the input.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "gltf_file.h"

using namespace bitsal;

namespace {

/// A row of triangles of area 1/2 that face +Z, whose UVs are twice their X and Y.
std::string draco_triangles(int count, int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(count);
    const int position =
        builder.AddAttribute(draco::PointAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uv = builder.AddAttribute(draco::PointAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    for (int face = 0; face < count; ++face) {
        const glm::vec3 a(face, 0, 0);
        const std::array corners{a, a + glm::vec3(1, 0, 0), a + glm::vec3(0, 1, 0)};
        const std::array uvs{corners[0] * 2.0f, corners[1] * 2.0f, corners[2] * 2.0f};
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), corners.data(),
                                          &corners[1], &corners[2]);
        builder.SetAttributeValuesForFace(uv, draco::FaceIndex(face), uvs.data(), &uvs[1], &uvs[2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

void use_draco(GltfFile& file, const std::string& stream) {
    file.set("/accessors", R"([{"componentType": 5126, "count": 9, "type": "VEC3"},
                               {"componentType": 5126, "count": 9, "type": "VEC2"}])");
    file.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    file.set("attributes", R"({"POSITION": 0, "TEXCOORD_0": 1})");
    file.set("extensions/KHR_draco_mesh_compression",
             R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}})");
    file.set("extensions/KHR_draco_mesh_compression/bufferView", file.view(stream));
}

/// Adds an accessor whose view is compressed, over a fallback buffer that holds nothing.
std::size_t meshopt_accessor(GltfFile& file, const std::string& stream, const std::string& layout,
                             const std::string& elements) {
    const std::size_t offset = file.binary().size();
    const std::size_t view = file.view(stream);
    file.set("/buffers", R"([{}, {"byteLength": 1000}])");
    file.set(fmt::format("/bufferViews/{}", view),
             fmt::format(R"({{"buffer": 1, "byteLength": 1000, "extensions": {{
                 "EXT_meshopt_compression": {{
                     "buffer": 0, "byteOffset": {}, "byteLength": {}, {}}}}}}})",
                         offset, stream.size(), layout));
    return file.add("accessors", fmt::format(R"({{"bufferView": {}, {}}})", view, elements));
}

template <class Encoder, class... Arguments>
std::string meshopt_stream(Encoder encode, Arguments... arguments) {
    std::vector<unsigned char> stream(4096);
    stream.resize(encode(stream.data(), stream.size(), arguments...));
    return bytes_of(stream);
}

}  // namespace

TEST_CASE("Draco keeps each triangle's area, facing and attributes") {
    const int method = GENERATE(draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING);
    GltfFile file;
    use_draco(file, draco_triangles(4, method));
    const Mesh mesh = file.mesh();
    REQUIRE(mesh.indices.size() == 12);
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < 12; i += 3) {
        const auto corner = [&](int n) { return mesh.positions.at(mesh.indices[i + n]); };
        check_near(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 0, 1});
        sum += corner(0) + corner(1) + corner(2);
    }
    check_near(sum, {3 * (0 + 1 + 2 + 3) + 4, 4, 0});
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        CHECK(mesh.uvs.at(vertex) == 2.0f * glm::vec2(mesh.positions[vertex]));
    }
}

TEST_CASE("Bad Draco data is refused") {
    const std::string good = draco_triangles(4, draco::MESH_SEQUENTIAL_ENCODING);
    GltfFile file;
    use_draco(file, good.substr(0, good.size() / 2));
    CHECK_THAT(file.refusal(), says("the Draco data is damaged"));
    use_draco(file, "something else entirely");
    CHECK_THAT(file.refusal(), says("not a Draco"));

    constexpr std::size_t header_size = 11;
    const std::string four_billion_faces = "\xFF\xFF\xFF\xFF\x0F";
    use_draco(file,
              good.substr(0, header_size) + four_billion_faces + good.substr(header_size + 1));
    CHECK_THAT(file.refusal(), says("past the limit"));

    use_draco(file, good);
    file.set("extensions/KHR_draco_mesh_compression/attributes/TEXCOORD_0", 7);
    CHECK_THAT(file.refusal(), says("no such attribute"));
    CHECK(file.set("attributes", "{}").load().scene.node(0).parts.empty());
}

TEST_CASE("Meshopt's modes and filters") {
    const std::vector<glm::vec3> positions{{1, 2, 3}, {-4, 0.5f, 6}, {7, 8, -0.25f}};
    const std::string vertex_layout = R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 12)";
    const std::string vectors = R"("componentType": 5126, "count": 3, "type": "VEC3")";
    const std::string stream = meshopt_stream(meshopt_encodeVertexBuffer, positions.data(), 3, 12);
    GltfFile file;

    SECTION("attributes") {
        file.set("attributes/POSITION", meshopt_accessor(file, stream, vertex_layout, vectors));
        CHECK(file.mesh().positions == positions);
    }
    SECTION("exponents: a 24-bit mantissa under an 8-bit power of two") {
        const std::vector<std::uint32_t> coded(9, 0xFE000003);
        file.set(
            "attributes/POSITION",
            meshopt_accessor(file, meshopt_stream(meshopt_encodeVertexBuffer, coded.data(), 3, 12),
                             vertex_layout + R"(, "filter": "EXPONENTIAL")", vectors));
        CHECK(file.mesh().positions.at(2) == glm::vec3(0.75f));
    }
    SECTION("octahedral normals") {
        const std::vector<std::int8_t> coded{127, 0, 127, 0, 0, 0, 127, 0, 0, -127, 127, 0};
        file.set("attributes/NORMAL",
                 meshopt_accessor(
                     file, meshopt_stream(meshopt_encodeVertexBuffer, coded.data(), 3, 4),
                     R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 4, "filter": "OCTAHEDRAL")",
                     R"("componentType": 5120, "normalized": true, "count": 3, "type": "VEC3")"));
        CHECK(file.set("/bufferViews/1/byteStride", 4).mesh().normals ==
              std::vector<glm::vec3>{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}});
    }
    SECTION("indices") {
        const std::vector<std::uint32_t> indices{0, 1, 2};
        using Encoder = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
        const std::map<std::string, Encoder> encoders{{"TRIANGLES", meshopt_encodeIndexBuffer},
                                                      {"INDICES", meshopt_encodeIndexSequence}};
        for (const auto& [mode, encode] : encoders) {
            file.set("indices",
                     meshopt_accessor(file, meshopt_stream(encode, indices.data(), 3),
                                      R"("count": 3, "byteStride": 2, "mode": ")" + mode + '"',
                                      R"("componentType": 5123, "count": 3, "type": "SCALAR")"));
            CHECK(file.mesh().indices == indices);
        }
    }
    SECTION("are refused if they are wrong") {
        file.set("attributes/POSITION", meshopt_accessor(file, stream, vertex_layout, vectors));
        const std::string extension = "/bufferViews/1/extensions/EXT_meshopt_compression/";
        CHECK_THAT(file.set(extension + "byteLength", 9).refusal(), says("damaged"));
        CHECK_THAT(file.set(extension + "count", 1'000'000'000).refusal(), says("claims more"));
        CHECK_THAT(file.set(extension + "byteStride", 13).refusal(), says("do not go together"));
    }
}
