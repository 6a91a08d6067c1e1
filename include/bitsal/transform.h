// Right-handed, +Y up, column vectors. Matrices are named for what they map: `a_from_b * b = a`.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

namespace bitsal {

/// Position, rotation and scale, composed as T R S.
struct Transform {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};

    glm::dmat4 matrix() const;
};

/// What takes normals where `matrix` takes points: the inverse transpose of its upper 3 x 3, up
/// to a positive factor. It stays finite when `matrix` flattens an axis. Normalize the result.
glm::dmat3 normal_matrix(const glm::dmat4& matrix);

}  // namespace bitsal
