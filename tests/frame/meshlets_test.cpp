#include "catch.h"
#include "prepare/prepared_mesh.h"

namespace bitsal {
namespace {

Mesh bumpy_grid(int side) {
    Mesh mesh;
    for (int vertex = 0; vertex < side * side; ++vertex) {
        mesh.positions.emplace_back(vertex % side, vertex / side, vertex % 3);
        if (vertex % side + 1 < side && vertex / side + 1 < side) {
            for (const int step : {0, 1, side, 1, side + 1, side}) {
                mesh.indices.push_back(vertex + step);
            }
        }
    }
    return mesh;
}

Mesh soup_of(const Mesh& mesh) {
    Mesh soup;
    for (const std::uint32_t index : mesh.indices) {
        soup.positions.push_back(mesh.positions[index]);
    }
    return soup;
}

PreparedMesh prepared_on(int threads, const Mesh& mesh) {
    Workers workers(threads);
    PreparedMesh prepared;
    prepared.prepare(mesh, {.any_order = true, .file_order = true}, workers);
    return prepared;
}

/// The positions of each triangle's corners, in the file's order, as the meshlets give them.
std::vector<glm::vec3> unpacked(const pipeline::Geometry& geometry) {
    const pipeline::Meshlets& meshlets = geometry.meshlets;
    const auto& [x, y, z] = meshlets.position;
    std::vector<glm::vec3> corners(std::size_t{3} * geometry.primitive_count, glm::vec3(-1));
    for (const pipeline::Meshlet& meshlet : meshlets.list) {
        REQUIRE(meshlet.vertex_count <= pipeline::Meshlet::max_vertices);
        REQUIRE(meshlet.triangle_count <= pipeline::Meshlet::max_triangles);
        for (int corner = 0; corner < 3 * meshlet.triangle_count; ++corner) {
            const int at = meshlet.first_triangle + corner / 3;
            const int vertex =
                meshlet.first_vertex + ((meshlets.corners[at] >> (8 * (corner % 3))) & 255);
            corners[3 * meshlets.triangle_numbers[at] + corner % 3] = {x[vertex], y[vertex],
                                                                       z[vertex]};
        }
    }
    return corners;
}

}  // namespace

TEST_CASE("A large mesh's meshlets hold every triangle, and are the same for any threads") {
    const Mesh mesh = bumpy_grid(270);
    const Mesh soup = soup_of(mesh);
    const PreparedMesh by_one = prepared_on(1, mesh);
    const PreparedMesh by_three = prepared_on(3, mesh);
    for (const bool in_file_order : {false, true}) {
        CHECK((unpacked(by_three.variant(in_file_order).geometry) == soup.positions));
        CHECK((by_three.variant(in_file_order).layout.vertex_numbers ==
               by_one.variant(in_file_order).layout.vertex_numbers));
    }
}

TEST_CASE("Meshlets share the vertices of loose triangles, unless they may differ") {
    const Mesh mesh = bumpy_grid(30);
    Mesh soup = soup_of(mesh);
    const auto vertices_of = [](const Mesh& any) {
        return prepared_on(1, any).variant(false).layout.vertex_numbers.size();
    };
    CHECK((unpacked(prepared_on(1, soup).variant(false).geometry) == soup.positions));
    CHECK(vertices_of(soup) == vertices_of(mesh));
    soup.normals = soup.positions;
    CHECK(vertices_of(soup) == soup.positions.size());
}

}  // namespace bitsal
