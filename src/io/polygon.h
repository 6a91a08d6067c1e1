#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace bitsal::io {

/// Perpendicular to the polygon, by the right-hand rule, and twice as long as its area.
glm::dvec3 area_vector(std::span<const glm::dvec3> corners);

/// Appends n - 2 triangles that cover a polygon of n >= 3 corners and keep its winding, as indices
/// into `corners`. It may be concave, or reach its holes by doubled edges. Throws `Error` for a
/// huge one that runs over itself again and again.
void triangulate(std::span<const glm::dvec3> corners, std::vector<std::uint32_t>& triangles);

}  // namespace bitsal::io
