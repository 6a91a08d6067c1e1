#include <bitsal/camera.h>
#include <bitsal/error.h>
#include <bitsal/transform.h>

#include <algorithm>

#include "scene/portable_math.h"

namespace bitsal {
namespace {

glm::dquat turn_about(const glm::dvec3& axis, double degrees) {
    const glm::dvec2 half = unit_circle(degrees / 2);
    return {half.x, axis * half.y};
}

/// The plane is the slice z = 0 of space, so its matrices lack only a row and a column.
glm::dmat3 without_z(const glm::dmat4& m) {
    return {{m[0].x, m[0].y, m[0].w}, {m[1].x, m[1].y, m[1].w}, {m[3].x, m[3].y, m[3].w}};
}

glm::dmat4 with_z(const glm::dmat3& m) {
    return {{m[0].x, m[0].y, 0, m[0].z},
            {m[1].x, m[1].y, 0, m[1].z},
            {0, 0, 1, 0},
            {m[2].x, m[2].y, 0, m[2].z}};
}

Transform in_space(const Transform2D& flat) {
    return {{flat.position, 0}, turn_about({0, 0, 1}, flat.angle), {flat.scale, 1}};
}

}  // namespace

glm::dmat4 Transform::matrix() const {
    // T R S: each column is a rotated axis at its scaled length, and the last is the position.
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
            glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(position, 1)};
}

glm::dmat4 Transform::inverse_matrix() const {
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        throw Error("a transform with a scale of zero has no inverse");
    }
    // Undo each step, the last one first.
    return Transform{.scale = 1.0 / scale}.matrix() *
           Transform{.rotation = glm::conjugate(rotation)}.matrix() *
           Transform{.position = -position}.matrix();
}

glm::dvec3 Transform::local_to_world(const glm::dvec3& point) const {
    return matrix() * glm::dvec4(point, 1);
}

glm::dvec3 Transform::world_to_local(const glm::dvec3& point) const {
    return inverse_matrix() * glm::dvec4(point, 1);
}

glm::dmat3 Transform2D::matrix() const { return without_z(in_space(*this).matrix()); }

glm::dmat3 Transform2D::inverse_matrix() const {
    return without_z(in_space(*this).inverse_matrix());
}

glm::dvec2 Transform2D::local_to_world(const glm::dvec2& point) const {
    return matrix() * glm::dvec3(point, 1);
}

glm::dvec2 Transform2D::world_to_local(const glm::dvec2& point) const {
    return inverse_matrix() * glm::dvec3(point, 1);
}

glm::dvec2 Transform2D::right() const { return unit_circle(angle); }
glm::dvec2 Transform2D::up() const { return unit_circle(angle + 90); }

std::optional<Transform> decompose(const glm::dmat4& matrix) {
    if (glm::transpose(matrix)[3] != glm::dvec4(0, 0, 0, 1)) {
        return std::nullopt;
    }
    glm::dmat3 axes(matrix);
    const glm::dvec3 scale(glm::length(axes[0]) * (mirrors(matrix) ? -1 : 1), glm::length(axes[1]),
                           glm::length(axes[2]));
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] /= scale[axis];
    }
    // The margin admits matrices that were stored as floats. A flattened axis is NaN, and fails.
    constexpr double largest_cosine = 1e-6;
    for (int axis = 0; axis < 3; ++axis) {
        const bool square = std::abs(glm::dot(axes[axis], axes[(axis + 1) % 3])) < largest_cosine;
        if (!square) {
            return std::nullopt;
        }
    }
    return Transform{matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

std::optional<Transform2D> decompose(const glm::dmat3& matrix) {
    const std::optional<Transform> solid = decompose(with_z(matrix));
    if (!solid) {
        return std::nullopt;
    }
    return Transform2D{solid->position, euler_from_rotation(solid->rotation).z, solid->scale};
}

glm::dquat rotation_from_euler(const glm::dvec3& degrees) {
    return turn_about({0, 1, 0}, degrees.y) * turn_about({1, 0, 0}, degrees.x) *
           turn_about({0, 0, 1}, degrees.z);
}

glm::dvec3 euler_from_rotation(const glm::dquat& rotation) {
    // Roll leaves the Z axis alone, so that axis gives pitch and yaw.
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    const double level = std::hypot(axes[2].x, axes[2].z);
    const double pitch = std::atan2(-axes[2].y, level);
    if (level < 1e-8) {
        return glm::degrees(glm::dvec3(pitch, std::atan2(-axes[0].z, axes[0].x), 0));
    }
    return glm::degrees(
        glm::dvec3(pitch, std::atan2(axes[2].x, axes[2].z), std::atan2(axes[0].y, axes[1].y)));
}

glm::dquat rotation_toward(const glm::dvec3& direction, const glm::dvec3& up) {
    return glm::quat_cast(glm::transpose(glm::dmat3(look_at(glm::dvec3(0), direction, up))));
}

bool mirrors(const glm::dmat4& matrix) { return glm::determinant(glm::dmat3(matrix)) < 0; }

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
