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
/// About 50,000 times either way, well before the eye could round to the target.
constexpr double most_zoom_steps = 60;

}  // namespace

Orbit::Orbit(const FrameCamera& camera, UpAxis up)
    : world_from_upright_(up == UpAxis::z ? glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::dmat3(1)),
      target_(camera.target),
      lens_(camera.lens),
      distance_(glm::distance(camera.eye, camera.target)) {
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

void Orbit::look(glm::dvec2 drag) {
    const glm::dvec3 before = eye();
    turn(drag / 2.0);
    target_ += before - eye();
}

void Orbit::pan(glm::dvec2 drag) {
    const double height =
        lens_.ortho.value_or(2 * distance_ * std::tan(glm::radians(lens_.fov) / 2));
    target_ += world_from_view() * glm::dvec3(-drag.x, drag.y, 0) * height;
}

void Orbit::zoom(double steps) {
    const double zoomed = std::clamp(zoomed_steps_ + steps, -most_zoom_steps, most_zoom_steps);
    // Coming closer changes nothing through an orthographic lens, so that one narrows instead.
    (lens_.ortho ? *lens_.ortho : distance_) /= std::pow(zoom_step, zoomed - zoomed_steps_);
    zoomed_steps_ = zoomed;
}

void Orbit::fly(const glm::dvec3& amount) { target_ += world_from_view() * amount * distance_; }

void Orbit::frame(const Bounds& box, double aspect) {
    if (box.empty()) {
        return;
    }
    target_ = box.center();
    zoomed_steps_ = 0;
    if (const double radius = glm::length(box.size()) / 2; radius > 0) {
        const double narrowing = std::min(aspect, 1.0);
        distance_ = radius / std::sin(std::atan(std::tan(glm::radians(lens_.fov) / 2) * narrowing));
        lens_.ortho = lens_.ortho ? std::optional(2 * radius / narrowing) : std::nullopt;
    }
}

void Orbit::apply(CameraSettings& camera) const {
    camera = {.eye = eye(),
              .target = target_,
              .fov = lens_.ortho || camera.intrinsics ? std::nullopt : std::optional(lens_.fov),
              .ortho = lens_.ortho,
              .near = camera.near,
              .far = camera.far,
              .intrinsics = camera.intrinsics};
}

glm::dmat3 Orbit::world_from_view() const {
    const glm::dvec3 right(std::cos(yaw_), 0, -std::sin(yaw_));
    const glm::dvec3 back(std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_),
                          std::cos(yaw_) * std::cos(pitch_));
    return world_from_upright_ * glm::dmat3(right, glm::cross(back, right), back);
}

}  // namespace bitsal::viewer
