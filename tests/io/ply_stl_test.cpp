#include <algorithm>

#include "scratch_folder.h"

namespace bitsal::test {
namespace {

const std::string ply_xyz = "property float x\nproperty float y\nproperty float z\n";
const std::string ply_rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string ply_list = "property list uchar int vertex_indices\n";
const std::string ply_square = "ply\nformat ascii 1.0\nelement vertex 4\n" + ply_xyz;
const std::string ply_square_rows = "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n";
const std::vector<glm::vec3> unit_triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

template <class... Values>
std::string in_order(bool is_big_endian, Values... values) {
    const auto one = [&](std::string bytes) {
        return is_big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
    };
    return (one(bytes_of(values)) + ...);
}

std::string binary_stl(std::string title, std::uint32_t count, std::uint16_t color, float x = 0) {
    title.resize(80, ' ');
    return title + bytes_of(count, glm::vec3(0), glm::vec3(x, 0, 0), glm::vec3(x + 1, 0, 0),
                            glm::vec3(x, 1, 0), color);
}

TEST_CASE("a PLY is the same as text and in both byte orders") {
    const std::string format = GENERATE("ascii", "binary_little_endian", "binary_big_endian");
    const bool big = format == "binary_big_endian";
    std::string file = "ply\nformat " + format + " 1.0\ncomment hi\nelement vertex 3\n" + ply_xyz +
                       "property double extra\n" + ply_rgb +
                       "element other 1\nproperty list uchar short things\nelement face 1\n" +
                       ply_list + "end_header\n";
    if (format == "ascii") {
        file += "0 0 0 7 255 128 0\n1 0 0 7 255 128 0\n0 1 0 7 255 128 0\n1 5\n3 0 1 2\n";
    } else {
        for (const glm::vec3& p : unit_triangle) {
            file += in_order(big, p.x, p.y, p.z, 7.0) + octets({255, 128, 0});
        }
        file += in_order(big, '\1', std::int16_t{5}, '\3', 0, 1, 2);
    }
    const Document document = load_bytes("m.ply", file);
    CHECK(corner_positions(first_mesh(document)) == unit_triangle);
    CHECK(is_near(first_mesh(document).colors[2], {1, 0.21586, 0}));
    check_refused("m.ply", file.substr(0, file.size() - 3), "cut short");
}

TEST_CASE("PLY strips keep their winding and restart at -1") {
    const Document document = load_bytes("m.ply", ply_square + "element tristrips 1\n" + ply_list +
                                                      ply_square_rows + "8 0 1 2 3 -1 0 1 3\n");
    CHECK(first_mesh(document).indices == std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3, 0, 1, 3});
}

TEST_CASE("a PLY without faces is lines or points") {
    const std::string edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
    const Document lines = load_bytes("m.ply", ply_square + edges + ply_square_rows + "0 3\n");
    CHECK(corner_positions(first_mesh(lines)) == std::vector<glm::vec3>{{0, 0, 0}, {1, 1, 0}});

    const Document points =
        load_bytes("m.ply", ply_square + "end_header\n0 0 0\nnan nan nan\n1 0 0\n0 1 0\n");
    CHECK(first_mesh(points).topology == Topology::points);
    CHECK(corner_positions(first_mesh(points)) == unit_triangle);
}

TEST_CASE("PLY faces carry colors, and UVs for a texture") {
    const std::string faces = "element face 2\n" + ply_list;
    const Document colored = load_bytes("m.ply", ply_square + faces + ply_rgb + ply_square_rows +
                                                     "3 0 1 2 255 0 0\n3 2 1 3 0 0 255\n");
    const Mesh& mesh = first_mesh(colored);
    CHECK(mesh.colors[mesh.indices[2]] == glm::vec4(1, 0, 0, 1));
    CHECK(mesh.colors[mesh.indices[3]] == glm::vec4(0, 0, 1, 1));

    const ScratchFolder folder;
    folder.write("t.png", encode_png({1, 1, {1, 2, 3, 255}}));
    const Document textured =
        folder.load("m.ply", ply_square + "comment TextureFile t.png\nelement face 1\n" + ply_list +
                                 "property list uchar float texcoord\n" + ply_square_rows +
                                 "3 0 1 2 6 0 0 1 0.25 0 1\n");
    CHECK(first_material(textured).base_map.source);
    CHECK(first_mesh(textured).uvs[1] == glm::vec2(1, 0.75));
}

TEST_CASE("a bad PLY is refused with its cause") {
    const std::string one_face = ply_square + "element face 1\n" + ply_list + ply_square_rows;
    check_refused("m.ply", "", "not a PLY file");
    check_refused("m.ply", ply_square, "'end_header' is missing");
    check_refused("m.ply", one_face + "3 0 1 4\n", "line 14: there is no vertex 4");
    check_refused("m.ply", one_face + "3 0 1 2\n3 0 1 2\n", "more rows");
    check_refused("m.ply", one_face + "2000000000 0 1 2\n", "cannot hold a list");
    check_refused("m.ply", ply_square + "element\xc2\xa0" + "face 1\n", "plain spaces");
    check_refused("m.ply", "ply\nelement vertex 400000000\n" + ply_xyz + "end_header\n0 0 0\n",
                  "too short");
}

TEST_CASE("a binary STL may begin with 'solid'") {
    const Document document = load_bytes("m.stl", binary_stl("solid part", 1, 0));
    CHECK(corner_positions(first_mesh(document)) == unit_triangle);
    CHECK(first_mesh(document).colors.empty());
}

TEST_CASE("a binary STL far from the origin is stored around its center") {
    const Document document = load_bytes("m.stl", binary_stl("", 1, 0, 1e6f));
    CHECK(first_mesh(document).positions[0].x == -0.5f);
    CHECK(document.scene.node(0).parent_from_local[3].x == 1000000.5);
}

TEST_CASE("STL facet colors follow either convention") {
    const auto color = [](const std::string& title, std::uint16_t bits) {
        return first_mesh(load_bytes("m.stl", binary_stl(title, 1, bits))).colors.at(0);
    };
    const std::string green_title = "COLOR=" + octets({0, 255, 0, 255});
    CHECK(color("", 0x801f) == glm::vec4(0, 0, 1, 1));
    CHECK(color(green_title, 0x001f) == glm::vec4(1, 0, 0, 1));
    CHECK(color(green_title, 0x8000) == glm::vec4(0, 1, 0, 1));
}

TEST_CASE("each solid of a text STL is a node") {
    const std::string facet =
        "facet normal nan 0 0\nouter loop\nvertex 0 0 0\nVERTEX 1e0 0 0\nvertex 0 1 0\nendloop\n"
        "endfacet\n";
    const Document document =
        load_bytes("m.stl", "solid a b\n" + facet + "endsolid a b\nsolid\n" + facet + "endsolid");
    CHECK(corner_positions(first_mesh(document)) == unit_triangle);
    CHECK(document.scene.node(0).name == "a b");
    CHECK(document.scene.node(1).name == "m");
    check_refused("m.stl", "solid\n" + facet, "cut short");
}

TEST_CASE("a bad STL is refused with its cause") {
    check_refused("m.stl", "", "nothing to draw");
    check_refused("m.stl", binary_stl("", 1 << 28, 0), "has room for 1");
    check_refused("m.stl", binary_stl("", 1, 0, NAN), "triangle 0");
    check_refused("m.stl", "<html>", "expected 'solid'");
}

}  // namespace
}  // namespace bitsal::test
