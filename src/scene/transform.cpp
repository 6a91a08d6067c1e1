#include <bitsal/transform.h>

#include <algorithm>

namespace bitsal {

glm::dmat4 Transform::matrix() const {
    // T R S: each column is a rotated axis at its scaled length, and the last is the position.
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
            glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(position, 1)};
}

glm::dmat3 normal_matrix(const glm::dmat4& matrix) {
    // Bringing the axes to about unit length keeps the result within the range of `float`.
    glm::dmat3 axes(matrix);
    const double longest =
        std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    if (longest > 0) {
        axes /= longest;
    }
    // The cofactors are the inverse transpose times the determinant, so nothing is divided by
    // zero. A mirror has a negative determinant, whose sign is taken back out.
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    return glm::determinant(axes) < 0 ? -cofactors : cofactors;
}

}  // namespace bitsal
