// A hard edge has two vertices in one place, with different normals. Pushed out along those, an
// outline's hull would split there. These normals are the same for both.
#include <meshoptimizer.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "prepare/prepared_mesh.h"
#include "prepare/vectors.h"

namespace bitsal {

Buffer<shading::Float4> smooth_normals(const pipeline::Geometry& geometry,
                                       std::size_t vertex_count) {
    // Adding zero makes -0 and 0 the same bits.
    std::vector<glm::vec3> positions(vertex_count);
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        positions[vertex] = to_glm(geometry.vertices.packed[vertex].position) + 0.0f;
    }
    std::vector<unsigned> place_of(vertex_count);
    std::vector<glm::dvec3> sums(
        meshopt_generateVertexRemap(place_of.data(), nullptr, vertex_count, positions.data(),
                                    vertex_count, sizeof(glm::vec3)),
        glm::dvec3(0));
    for (std::size_t first = 0; first < std::size_t{3} * geometry.primitive_count; first += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto vertex = [&](std::size_t step) {
                return geometry.corners[first + (corner + step) % 3];
            };
            const glm::dvec3 next =
                glm::normalize(glm::dvec3(positions[vertex(1)] - positions[vertex(0)]));
            const glm::dvec3 last =
                glm::normalize(glm::dvec3(positions[vertex(2)] - positions[vertex(0)]));
            const double angle = std::acos(std::clamp(glm::dot(next, last), -1.0, 1.0));
            if (const glm::dvec3 share = glm::normalize(glm::cross(next, last)) * angle;
                is_finite(share)) {
                sums[place_of[vertex(0)]] += share;
            }
        }
    }
    Buffer<shading::Float4> normals(vertex_count);
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        // Lines and points have no faces, and the two sides of a sheet cancel.
        const glm::dvec3& sum = sums[place_of[vertex]];
        const glm::vec3 normal = glm::length(sum) > 1e-6
                                     ? glm::vec3(glm::normalize(sum))
                                     : to_glm(geometry.vertices.packed[vertex].normal);
        normals[vertex] = from_glm(glm::vec4(normal, 0));
    }
    return normals;
}

}  // namespace bitsal
