// Building meshes from grids and from other meshes.
#include <bitsal/bounds.h>
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <bitsal/shapes.h>
#include <bitsal/transform.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "scene/mesh_grid.h"

namespace bitsal {
namespace {

std::uint32_t vertex_of_corner(const Mesh& mesh, std::size_t corner) {
    return mesh.indices.empty() ? static_cast<std::uint32_t>(corner) : mesh.indices.at(corner);
}

std::vector<std::uint32_t> triangle_edges(const Mesh& mesh) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t first = 0; first < 3 * mesh.primitive_count(); first += 3) {
        for (std::size_t i = 0; i < 3; ++i) {
            edges.emplace_back(std::minmax(
                {vertex_of_corner(mesh, first + i), vertex_of_corner(mesh, first + (i + 1) % 3)}));
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    std::vector<std::uint32_t> indices;
    for (const auto& [from, to] : edges) {
        indices.insert(indices.end(), {from, to});
    }
    return indices;
}

}  // namespace

void check_shape_vertices(double count) {
    if (count > limits::generated_vertices) {
        throw Error("a shape's segments take it past the limit of " +
                    std::to_string(limits::generated_vertices) + " vertices");
    }
}

void add_grid(Mesh& mesh, const glm::ivec2& segments,
              const std::function<GridVertex(const glm::ivec2&)>& vertex_at) {
    if (segments.x < 1 || segments.y < 1) {
        throw Error("a shape needs at least one segment each way");
    }
    check_shape_vertices((segments.x + 1.0) * (segments.y + 1.0));
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const std::vector<glm::vec3>& at = mesh.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) {
            mesh.indices.insert(mesh.indices.end(), {a, b, c});
        }
    };
    for (int y = 0; y <= segments.y; ++y) {
        for (int x = 0; x <= segments.x; ++x) {
            const GridVertex vertex = vertex_at({x, y});
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.emplace_back(vertex.position + 0.0);  // Adding 0 turns -0 into 0.
            mesh.normals.emplace_back(vertex.normal + 0.0);
            mesh.uvs.emplace_back(vertex.uv);
            if (x > 0 && y > 0) {
                const std::uint32_t below = here - segments.x - 1;
                add_triangle(below - 1, below, here);
                add_triangle(below - 1, here, here - 1);
            }
        }
    }
}

void append_mesh(Mesh& mesh, const Mesh& part, const glm::dmat4& mesh_from_part) {
    const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
    if (mesh.indices.empty()) {
        for (std::uint32_t vertex = 0; vertex < first_vertex; ++vertex) {
            mesh.indices.push_back(vertex);
        }
    }
    mesh.topology = part.topology;
    for (const glm::vec3& position : part.positions) {
        mesh.positions.emplace_back(mesh_from_part * glm::dvec4(position, 1));
    }
    const glm::dmat3 for_normals = normal_matrix(mesh_from_part);
    for (const glm::vec3& normal : part.normals) {
        mesh.normals.emplace_back(glm::normalize(for_normals * glm::dvec3(normal)));
    }
    mesh.uvs.insert(mesh.uvs.end(), part.uvs.begin(), part.uvs.end());
    mesh.colors.insert(mesh.colors.end(), part.colors.begin(), part.colors.end());

    const std::size_t corners = part.corners_per_primitive();
    const bool reversed = mirrors(mesh_from_part);
    for (std::size_t first = 0; first < corners * part.primitive_count(); first += corners) {
        for (std::size_t i = 0; i < corners; ++i) {
            const std::size_t corner = first + (reversed ? corners - 1 - i : i);
            mesh.indices.push_back(first_vertex + vertex_of_corner(part, corner));
        }
    }
}

Mesh with_topology(Mesh mesh, Topology topology) {
    if (topology == Topology::points) {
        mesh.indices.clear();
    } else if (topology == Topology::lines && mesh.topology == Topology::triangles) {
        mesh.indices = triangle_edges(mesh);
    } else if (topology != mesh.topology) {
        throw Error("only triangles can become lines, and nothing can become triangles");
    }
    mesh.topology = topology;
    return mesh;
}

void paint_vertices(Mesh& mesh, const VertexGradient& gradient) {
    if (gradient.axis < 0 || gradient.axis > 2) {
        throw Error("a gradient's axis must be 0, 1 or 2");
    }
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.add(position);
    }
    const double start = gradient.start.value_or(bounds.min[gradient.axis]);
    const double length = gradient.end.value_or(bounds.max[gradient.axis]) - start;
    mesh.colors.clear();
    for (const glm::vec3& position : mesh.positions) {
        const double along = length == 0 ? 1 : (position[gradient.axis] - start) / length;
        mesh.colors.push_back(
            gradient.ramp.at(std::pow(std::clamp(along, 0.0, 1.0), gradient.power)));
    }
}

}  // namespace bitsal
