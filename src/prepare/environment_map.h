// The light from all around, as a grid on the unfolded octahedron of `shading::Environment`.
#pragma once

#include <bitsal/settings.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

#include "support/parallel.h"

namespace bitsal {

/// `size` x `size` cells, with a color at each corner. Corners on the border that fold onto each
/// other have one direction, and so one color: there is no seam.
struct EnvironmentMap {
    explicit EnvironmentMap(int cells_a_side)
        : size(cells_a_side), colors(static_cast<std::size_t>(size + 1) * (size + 1)) {}

    std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * (size + 1) + column;
    }

    /// The point of the octahedron |x| + |y| + |z| = 1 at a place in the grid.
    glm::vec3 point(glm::vec2 place) const {
        const glm::vec2 at = place * (2.0f / static_cast<float>(size)) - 1.0f;
        const float height = 1 - std::abs(at.x) - std::abs(at.y);
        const float fold = std::min(height, 0.0f);
        return {at.x - std::copysign(fold, at.x), height, at.y - std::copysign(fold, at.y)};
    }

    /// The inverse of `point`, for a direction of any length.
    glm::vec2 place(const glm::vec3& direction) const {
        const glm::vec3 on = direction / glm::dot(glm::abs(direction), glm::vec3(1));
        const float fold = std::min(on.y, 0.0f);
        const glm::vec2 at(on.x + std::copysign(fold, on.x), on.z + std::copysign(fold, on.z));
        return (at + 1.0f) * (0.5f * static_cast<float>(size));
    }

    int size;
    std::vector<glm::vec3> colors;
};

/// A photographer's studio: soft boxes above a gray floor.
EnvironmentMap map_studio(UpAxis up, float brightness);

/// `picture` is equirectangular. With +Y up, its middle is +X and a quarter to the right is +Z.
EnvironmentMap map_picture(const FloatImage& picture, UpAxis up, Workers& workers);

}  // namespace bitsal
