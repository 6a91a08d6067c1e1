// Matrices are composed in double, and rounded to float once, when they are about to be used.
#pragma once

#include <bitsal/lanes/uniform.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

namespace bitsal::pipeline {

inline shading::Float3 to_floats(const glm::dvec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline shading::Matrix to_floats(const glm::dmat4& m) {
    const auto row = [&](int i) {
        return shading::Float4{static_cast<float>(m[0][i]), static_cast<float>(m[1][i]),
                               static_cast<float>(m[2][i]), static_cast<float>(m[3][i])};
    };
    return {{row(0), row(1), row(2), row(3)}};
}

inline glm::dmat4 moved_by(glm::dmat4 affine, const glm::dvec3& offset) {
    affine[3] += glm::dvec4(offset, 0);
    return affine;
}

/// The inverse transpose times the determinant. It exists for a matrix that flattens, too.
template <class Matrix3>
Matrix3 cofactors(const Matrix3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

/// Scaled so that its largest entry is 1: for directions that are normalized afterwards.
inline glm::dmat4 unit_scaled(const glm::dmat3& m) {
    double largest = 1e-300;
    for (int column = 0; column < 3; ++column) {
        largest = std::max(
            {largest, std::abs(m[column].x), std::abs(m[column].y), std::abs(m[column].z)});
    }
    return {m * (1 / largest)};
}

/// Normals transform by the inverse transpose, which keeps them at right angles to the surface.
inline shading::Matrix normal_matrix(const glm::dmat4& world_from_local, bool mirrored) {
    return to_floats(
        unit_scaled(cofactors(glm::dmat3(world_from_local)) * (mirrored ? -1.0 : 1.0)));
}

}  // namespace bitsal::pipeline
