// A camera looks along its own -Z, with +Y up.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

namespace bitsal {

struct Lens {
    double fov = 45;  ///< Vertical field of view, in degrees.
    std::optional<double>
        ortho;                   ///< Makes the lens orthographic, seeing this many units of height.
    std::optional<double> near;  ///< Distances in scene units. Unset, nothing is cut off.
    std::optional<double> far;
};

/// The view matrix V = R^-1 T^-1, built by hand. It is valid when looking along `up`, too.
glm::dmat4 look_at(const glm::dvec3& eye, const glm::dvec3& target,
                   const glm::dvec3& up = {0, 1, 0});

/// The view matrix of a camera that a node carries. The node's scale is ignored.
glm::dmat4 view_from_world(const glm::dmat4& world_from_camera);

/// Clip depth is reversed: z / w is 1 at `near` and 0 at `far`, which may be infinite.
/// `aspect` is width over height.
glm::dmat4 perspective(double fov_degrees, double aspect, double near, double far);

/// Clip depth is reversed, and linear.
glm::dmat4 orthographic(double height, double aspect, double near, double far);

}  // namespace bitsal
