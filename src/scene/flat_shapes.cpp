// Shapes with flat faces: the plane, the quad, the box and the arch.
#include <bitsal/error.h>
#include <bitsal/shapes.h>

#include <glm/geometric.hpp>

#include "scene/mesh_grid.h"
#include "scene/portable_math.h"

namespace bitsal {
namespace {

/// A rectangle that spans `right` and `up`, and faces whoever sees them that way.
void add_rectangle(Mesh& mesh, const glm::dvec3& center, const glm::dvec3& right,
                   const glm::dvec3& up, const glm::ivec2& segments) {
    const glm::dvec3 normal = glm::normalize(glm::cross(right, up));
    add_grid(mesh, segments, [&](const glm::ivec2& at) {
        // Counted from the middle, two faces round their shared edge alike from either end.
        const glm::dvec2 offset = glm::dvec2(2 * at - segments) / glm::dvec2(2 * segments);
        return GridVertex{
            center + right * offset.x + up * offset.y, normal, {0.5 + offset.x, 0.5 - offset.y}};
    });
}

/// The face of an arch toward +Z. `hole` runs counter-clockwise from its bottom right corner.
Mesh arch_face(const glm::dvec3& size, const std::vector<glm::dvec2>& hole) {
    const glm::dvec2 half = glm::dvec2(size) / 2.0;
    std::vector<glm::dvec2> points{{half.x, -half.y}, half, {-half.x, half.y}, -half};
    points.insert(points.end(), hole.begin(), hole.end());
    Mesh face;
    for (const glm::dvec2& point : points) {
        face.positions.emplace_back(point, size.z / 2);
        face.normals.emplace_back(0, 0, 1);
        face.uvs.emplace_back(0.5 + point.x / size.x, 0.5 - point.y / size.y);
    }
    // Each corner of the wall fans out to the stretch of the hole that it can see.
    constexpr std::uint32_t first = 4;
    const auto last = static_cast<std::uint32_t>(points.size() - 1);
    const std::uint32_t top = (first + last) / 2;
    face.indices = {0, 1, first, 1, 2, top, 2, 3, last, 3, 0, last, 0, first, last};
    for (std::uint32_t i = first; i < last; ++i) {
        face.indices.insert(face.indices.end(), {i < top ? 1U : 2U, i + 1, i});
    }
    return face;
}

/// The inside of an arch's opening.
void add_arch_lining(Mesh& mesh, const std::vector<glm::dvec2>& hole, double depth) {
    const glm::dvec3 right(0, 0, depth);
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const glm::dvec2 ends[] = {hole[i], hole[(i + 1) % hole.size()]};
        const glm::dvec3 normal =
            glm::normalize(glm::cross(right, glm::dvec3(ends[1] - ends[0], 0)));
        add_grid(mesh, {1, 1}, [&](const glm::ivec2& at) {
            return GridVertex{{ends[at.y], (at.x - 0.5) * depth}, normal, {at.x, 1 - at.y}};
        });
    }
}

/// The four faces of a box that do not face along Z.
void add_box_rim(Mesh& mesh, const glm::dvec3& size, const glm::ivec3& segments) {
    const glm::dvec3 x(size.x, 0, 0);
    const glm::dvec3 y(0, size.y, 0);
    const glm::dvec3 z(0, 0, size.z);
    for (const double side : {1.0, -1.0}) {
        add_rectangle(mesh, x * (side / 2), z * -side, y, {segments.z, segments.y});
        add_rectangle(mesh, y * (side / 2), x, z * -side, {segments.x, segments.z});
    }
}

}  // namespace

Mesh make_plane(const glm::dvec2& size, const glm::ivec2& segments) {
    Mesh mesh;
    add_rectangle(mesh, glm::dvec3(0), {size.x, 0, 0}, {0, 0, -size.y}, segments);
    return mesh;
}

Mesh make_quad(const glm::dvec2& size, const glm::ivec2& segments) {
    Mesh mesh;
    add_rectangle(mesh, glm::dvec3(0), {size.x, 0, 0}, {0, size.y, 0}, segments);
    return mesh;
}

Mesh make_box(const glm::dvec3& size, const glm::ivec3& segments) {
    Mesh mesh;
    for (const double side : {1.0, -1.0}) {
        add_rectangle(mesh, {0, 0, side * size.z / 2}, {side * size.x, 0, 0}, {0, size.y, 0},
                      segments);
    }
    add_box_rim(mesh, size, segments);
    return mesh;
}

Mesh make_arch(const glm::dvec3& size, const glm::dvec2& opening, double sill, int segments) {
    const double radius = opening.x / 2;
    if (opening.x >= size.x || sill <= 0 || sill + opening.y >= size.y) {
        throw Error("an arch's opening must lie inside its wall");
    }
    if (opening.y <= radius || segments < 1) {
        throw Error("an arch's opening must be taller than half its width, and have a segment");
    }
    check_shape_vertices(12.0 * segments);
    const double foot = sill - size.y / 2;
    const glm::dvec2 center(0, foot + opening.y - radius);
    std::vector<glm::dvec2> hole{{radius, foot}};
    for (int i = 0; i <= 2 * segments; ++i) {
        hole.push_back(center + radius * unit_circle(90.0 * i / segments));
    }
    hole.emplace_back(-radius, foot);

    const Mesh face = arch_face(size, hole);
    Mesh mesh = face;
    append_mesh(mesh, face, half_turn_about(1));
    add_box_rim(mesh, size, {1, 1, 1});
    add_arch_lining(mesh, hole, size.z);
    return mesh;
}

}  // namespace bitsal
