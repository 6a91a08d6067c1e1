#include <bitsal/camera.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace bitsal {
namespace {

/// V = R^-1 T^-1 for a camera at `eye` whose +Z axis points along `backward`.
glm::dmat4 view_matrix(const glm::dvec3& eye, const glm::dvec3& backward, const glm::dvec3& up) {
    const glm::dvec3 z = glm::length(backward) > 0 ? glm::normalize(backward) : glm::dvec3(0, 0, 1);
    glm::dvec3 right = glm::cross(up, z);
    if (glm::length(right) <= 1e-12 * glm::length(up)) {
        // Looking along `up` leaves the roll open: keep the world's X to the right if it can be.
        const glm::dvec3 axis = std::abs(z.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
        right = axis - z * glm::dot(axis, z);
    }
    const glm::dvec3 x = glm::normalize(right);
    const glm::dvec3 y = glm::cross(z, x);

    // A rotation's inverse is its transpose, so the camera's axes become the rows.
    const glm::dmat4 inverse_rotation(glm::transpose(glm::dmat3(x, y, z)));
    glm::dmat4 inverse_translation(1);
    inverse_translation[3] = glm::dvec4(-eye, 1);
    return inverse_rotation * inverse_translation;
}

}  // namespace

glm::dmat4 look_at(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up) {
    return view_matrix(eye, eye - target, up);
}

glm::dmat4 view_from_world(const glm::dmat4& world_from_camera) {
    return view_matrix(world_from_camera[3], world_from_camera[2], world_from_camera[1]);
}

glm::dmat4 perspective(double fov_degrees, double aspect, double near, double far) {
    const double focal_length = 1 / std::tan(glm::radians(fov_degrees) / 2);
    const double depth_slope = near / (far - near);  // 0 when `far` is infinite.
    glm::dmat4 clip_from_view(0);                    // Indexed [column][row].
    clip_from_view[0][0] = focal_length / aspect;
    clip_from_view[1][1] = focal_length;
    clip_from_view[2][2] = depth_slope;
    clip_from_view[3][2] = near * (1 + depth_slope);
    clip_from_view[2][3] = -1;  // w is the distance in front of the camera.
    return clip_from_view;
}

glm::dmat4 orthographic(double height, double aspect, double near, double far) {
    glm::dmat4 clip_from_view(1);
    clip_from_view[0][0] = 2 / (height * aspect);
    clip_from_view[1][1] = 2 / height;
    clip_from_view[2][2] = 1 / (far - near);
    clip_from_view[3][2] = far / (far - near);
    return clip_from_view;
}

}  // namespace bitsal
