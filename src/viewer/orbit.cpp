#include "viewer/orbit.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

namespace bitsal::viewer {
namespace {

/// Just short of the poles, where the eye and the target no longer say which way is up.
constexpr double steepest_pitch = std::numbers::pi / 2 - 1e-3;
constexpr double zoom_step = 1.2;
constexpr double zoom_range = 1e5;

}  // namespace

Orbit::Orbit(const FrameCamera& camera, UpAxis up)
    : world_from_upright_(up == UpAxis::z ? glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::dmat3(1)),
      target_(camera.target),
      lens_(camera.lens),
      first_distance_(glm::distance(camera.eye, camera.target)) {
    const glm::dmat3 upright_from_view =
        glm::transpose(glm::dmat3(camera.view_from_world) * world_from_upright_);
    const glm::dvec3 right = upright_from_view[0];
    const glm::dvec3 back = upright_from_view[2];
    const double pitch = std::atan2(back.y, std::hypot(back.x, back.z));
    pitch_ = std::clamp(pitch, -steepest_pitch, steepest_pitch);
    // From straight above or below, only the picture's sideways direction tells the heading.
    yaw_ = pitch == pitch_ ? std::atan2(back.x, back.z) : std::atan2(-right.z, right.x);
}

void Orbit::turn(glm::dvec2 drag) {
    yaw_ -= drag.x * std::numbers::pi;
    pitch_ = std::clamp(pitch_ + drag.y * std::numbers::pi, -steepest_pitch, steepest_pitch);
}

void Orbit::pan(glm::dvec2 drag) {
    const double first_height =
        lens_.ortho.value_or(2 * first_distance_ * std::tan(glm::radians(lens_.fov) / 2));
    target_ += world_from_view() * glm::dvec3(-drag.x, drag.y, 0) * (first_height / magnification_);
}

void Orbit::zoom(double steps) {
    magnification_ =
        std::clamp(magnification_ * std::pow(zoom_step, steps), 1 / zoom_range, zoom_range);
}

void Orbit::apply(CameraSettings& camera) const {
    // Coming closer changes nothing through an orthographic lens, so that one narrows instead.
    const double distance = lens_.ortho ? first_distance_ : first_distance_ / magnification_;
    camera.target = target_;
    camera.eye = target_ + world_from_view()[2] * distance;
    camera.fov = lens_.ortho ? std::nullopt : std::optional(lens_.fov);
    camera.ortho = lens_.ortho ? std::optional(*lens_.ortho / magnification_) : std::nullopt;
}

glm::dmat3 Orbit::world_from_view() const {
    const glm::dvec3 right(std::cos(yaw_), 0, -std::sin(yaw_));
    const glm::dvec3 back(std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_),
                          std::cos(yaw_) * std::cos(pitch_));
    return world_from_upright_ * glm::dmat3(right, glm::cross(back, right), back);
}

}  // namespace bitsal::viewer
