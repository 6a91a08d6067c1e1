#include <fmt/core.h>

#include <numbers>
#include <random>

#include "io/polygon.h"
#include "scratch_folder.h"

namespace bitsal::test {
namespace {

const std::string obj_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::vector<glm::vec3> obj_triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

/// Fails unless every triangle turns the polygon's way, so that none overlaps or sticks out.
double covered_area(const std::vector<glm::dvec3>& corners) {
    std::vector<std::uint32_t> indices;
    io::triangulate(corners, indices);
    REQUIRE(indices.size() == 3 * (corners.size() - 2));
    double area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::dvec3 a = corners[indices[i]];
        const double twice = glm::cross(corners[indices[i + 1]] - a, corners[indices[i + 2]] - a).z;
        REQUIRE(twice >= 0);
        area += twice / 2;
    }
    return area;
}

TEST_CASE("an OBJ is the same however it is spelled") {
    const std::string text =
        GENERATE(obj_vertices + "f 1 2 3", obj_vertices + "f -3 -2 -1\nv 9 9 9\n",
                 "f 1 2 3\n" + obj_vertices, "\xef\xbb\xbf" + obj_vertices + "f 1 2 3\n",
                 obj_vertices + "f 1 \\\n 2 \\ \r\n3\n",
                 obj_vertices + "# from C:\\models\\\nf 1// 2// 3// # one\n",
                 obj_vertices + "f 1 2 3\n" + std::string(9, '\0'),
                 std::string("v 0 0 0\r\nv\t+1.0e0  0 0 1\r\n\r\n  V .0 1. 0\r\nf 1 2 3\r\n"),
                 std::string("v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r"));
    INFO(text);
    const Document document = load_bytes("m.OBJ", text);
    CHECK(corner_positions(first_mesh(document)) == obj_triangle);
    CHECK(first_mesh(document).normals.empty());
    CHECK(first_material(document).double_sided);
    CHECK(document.warnings.empty());
}

TEST_CASE("lines are whole and counted right across the reader's blocks") {
    const std::string end = GENERATE("\n", "\r\n", "\r");
    std::string text;
    constexpr int count = 30'000;
    for (int i = 0; i < count; ++i) {
        text += fmt::format("v {0} \\{1} 1 2{1}", i, end);
    }
    const Document document = load_bytes("m.obj", text);
    REQUIRE(first_mesh(document).positions.size() == count);
    CHECK(first_mesh(document).positions.back() == glm::vec3(count - 1, 1, 2));
    check_refused("m.obj", text + "#" + std::string(300'000, 'x') + end + "f 1 2 0", "line 60002");
}

TEST_CASE("a bad OBJ is refused with its line and cause") {
    check_refused("m.obj", "", "nothing to draw");
    check_refused("m.obj", obj_vertices + "f 1 2 9\n\n", "line 4: there is no vertex 9");
    check_refused("m.obj", obj_vertices + "f 1 2 4294967297\n", "no vertex 4294967297");
    check_refused("m.obj", obj_vertices + "f -4 1 2\n", "no vertex -4");
    check_refused("m.obj", obj_vertices + "vt 0 0\nf 1/1 2/2 3/1\n", "no texture coordinate 2");
    check_refused("m.obj", "v 0,5 1 1\n", "found '0,5'");
    check_refused("m.obj", "v,0,1,1\n", "expected spaces");
    check_refused("m.obj", "v 0 1\n", "found the end of the line");
    check_refused("m.obj", "v 0 nan 1\n", "not a number");
    check_refused("m.obj", "\xff\xfev", "UTF-16");
    check_refused("m.obj", obj_vertices + '\0' + "f 1 2 3", "binary data");
}

TEST_CASE("OBJ corners keep their own UVs, with v flipped") {
    const Document document = load_bytes(
        "m.obj",
        obj_vertices + "vt 0 0\nvt 0.5 0.25\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 2/1/1 3/1/1");
    const Mesh& mesh = first_mesh(document);
    CHECK(mesh.indices == std::vector<std::uint32_t>{0, 1, 2, 3, 1, 2});
    CHECK(mesh.uvs[0] == glm::vec2(0, 1));
    CHECK(mesh.uvs[3] == glm::vec2(0.5, 0.75));
    CHECK(mesh.normals[3] == glm::vec3(0, 0, 1));
}

TEST_CASE("faces share normals only within a smoothing group") {
    const auto normals = [](const std::string& second_group) {
        const std::string faces = "v 0 0 1\ns 1\nf 1 2 3\ns " + second_group + "\nf 2 1 4\n";
        const Document document = load_bytes("m.obj", obj_vertices + faces);
        const Mesh& mesh = first_mesh(document);
        return std::pair(mesh.normals[mesh.indices[0]], mesh.normals[mesh.indices[4]]);
    };
    CHECK(is_near(normals("1").first, glm::normalize(glm::vec3(0, 1, 1))));
    for (const char* group : {"2", "off"}) {
        CHECK(normals(group) == std::pair(glm::vec3(0, 0, 1), glm::vec3(0, 1, 0)));
    }
}

TEST_CASE("OBJ vertex colors are sRGB, from 0 to 1 or to 255") {
    const std::string color = GENERATE("1 0.50196 0", "255 128 0");
    const Document document =
        load_bytes("m.obj", "v 0 0 0 " + color + "\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    CHECK(is_near(first_mesh(document).colors[0], {1, 0.21586, 0}));
    CHECK(first_mesh(document).colors[1] == glm::vec4(1));
    CHECK(first_material(document).base_color == glm::vec4(1));
}

TEST_CASE("OBJ groups are nodes, and lines and points are unlit") {
    const Document document =
        load_bytes("m.obj", obj_vertices + "o \xe6\xa4\x85 #2\nl 1 2 3\ng dots\np 1 3\n");
    REQUIRE(document.scene.size() == 2);
    CHECK(document.scene.node(0).name == "\xe6\xa4\x85 #2");
    CHECK(first_mesh(document).indices == std::vector<std::uint32_t>{0, 1, 1, 2});
    CHECK(first_material(document).passes[0].shader == "unlit");
    CHECK(document.scene.node(1).parts.at(0).mesh->topology == Topology::points);
}

TEST_CASE("a model far from the origin keeps its precision") {
    const Document document =
        load_bytes("m.obj", "v 100000000.25 0 0\nv 100000001 0 0\nv 100000000 1 0\nf 1 2 3");
    const glm::dvec4 first(first_mesh(document).positions[0], 1);
    CHECK((document.scene.node(0).parent_from_local * first).x == 100000000.25);
}

TEST_CASE("concave faces are covered exactly from any starting corner") {
    std::vector<glm::dvec3> u_shape{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0},
                                    {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
    std::vector<glm::dvec3> frame{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                                  {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    for (int start = 0; start < 10; ++start) {
        CHECK(covered_area(u_shape) == 7);
        CHECK(covered_area(frame) == 8);
        std::rotate(u_shape.begin(), u_shape.begin() + 1, u_shape.end());
        std::rotate(frame.begin(), frame.begin() + 1, frame.end());
    }
}

TEST_CASE("random stars are covered exactly") {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> radius(0.1, 1);
    for (int count = 4; count < 60; ++count) {
        const double step = 2 * std::numbers::pi / count;
        std::vector<glm::dvec3> star(count);
        for (int i = 0; i < count; ++i) {
            star[i] = radius(random) * glm::dvec3(std::cos(i * step), std::sin(i * step), 0);
        }
        double area = 0;
        for (int i = 0; i < count; ++i) {
            area += glm::length(star[i]) * glm::length(star[(i + 1) % count]) * std::sin(step) / 2;
        }
        CHECK_THAT(covered_area(star), WithinAbs(area, 1e-12));
    }
}

}  // namespace
}  // namespace bitsal::test
