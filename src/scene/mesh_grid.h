// Nearly every generated shape is a bent sheet of quads.
#pragma once

#include <bitsal/mesh.h>

#include <functional>
#include <glm/mat4x4.hpp>

namespace bitsal {

/// Throws `Error` if a shape of `count` vertices would pass the limit.
void check_shape_vertices(double count);

struct GridVertex {
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec2 uv;
};

/// Adds the vertices from (0, 0) to `segments`. From the front, x runs right and y runs up.
/// Triangles that collapse, as at a sphere's poles, are left out.
void add_grid(Mesh& mesh, const glm::ivec2& segments,
              const std::function<GridVertex(const glm::ivec2&)>& vertex_at);

inline glm::dmat4 half_turn_about(int axis) {
    glm::dmat4 matrix(-1);
    matrix[axis][axis] = matrix[3][3] = 1;
    return matrix;
}

}  // namespace bitsal
