// Right-handed, +Y up, column vectors. Matrices are named for what they map: `a_from_b * b = a`.
//
// Neither the inverse nor the product of two T R S is a T R S in general: a rotation between two
// uneven scales shears. So both are matrices here, and `decompose` may refuse.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>

namespace bitsal {

/// Position, rotation and scale, composed as T R S. "World" is the space that it is placed in.
struct Transform {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};

    glm::dmat4 matrix() const;
    /// S^-1 R^-1 T^-1. Throws `Error` if a scale is zero.
    glm::dmat4 inverse_matrix() const;

    glm::dvec3 local_to_world(const glm::dvec3& point) const;
    glm::dvec3 world_to_local(const glm::dvec3& point) const;

    /// The rotated +X, +Y and -Z, at unit length.
    glm::dvec3 right() const { return rotation * glm::dvec3(1, 0, 0); }
    glm::dvec3 up() const { return rotation * glm::dvec3(0, 1, 0); }
    glm::dvec3 forward() const { return rotation * glm::dvec3(0, 0, -1); }
};

/// The same in the plane, with 3 x 3 matrices that act on (x, y, 1).
struct Transform2D {
    glm::dvec2 position{0.0};
    double angle = 0;  ///< Degrees from +X toward +Y.
    glm::dvec2 scale{1.0};

    glm::dmat3 matrix() const;
    glm::dmat3 inverse_matrix() const;

    glm::dvec2 local_to_world(const glm::dvec2& point) const;
    glm::dvec2 world_to_local(const glm::dvec2& point) const;

    glm::dvec2 right() const;
    glm::dvec2 up() const;
};

/// The T R S that equals `matrix`, or nothing if it shears, flattens or projects. A mirror comes
/// back as a negative scale in X.
std::optional<Transform> decompose(const glm::dmat4& matrix);
std::optional<Transform2D> decompose(const glm::dmat3& matrix);

/// Degrees about X, Y and Z, composed as Ry Rx Rz: roll first, then pitch, then yaw.
glm::dquat rotation_from_euler(const glm::dvec3& degrees);

/// Pitch is within 90 degrees. Straight up or down, roll and yaw are one turn, and roll is 0.
glm::dvec3 euler_from_rotation(const glm::dquat& rotation);

/// The rotation that points -Z along `direction`, with +Y toward `up`.
glm::dquat rotation_toward(const glm::dvec3& direction, const glm::dvec3& up = {0, 1, 0});

/// Whether `matrix` turns counter-clockwise triangles clockwise.
bool mirrors(const glm::dmat4& matrix);

/// What takes normals where `matrix` takes points: the inverse transpose of its upper 3 x 3, up
/// to a positive factor. It stays finite when `matrix` flattens an axis. Normalize the result.
glm::dmat3 normal_matrix(const glm::dmat4& matrix);

}  // namespace bitsal
