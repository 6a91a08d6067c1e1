#pragma once

#include <bitsal/renderer.h>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

namespace bitsal::viewer {

/// A camera on a turntable around a target. Drags are in picture heights, with y downward.
class Orbit {
public:
    Orbit(const FrameCamera& camera, UpAxis up);

    /// The scene turns with the drag: half a turn for a picture's height.
    void turn(glm::dvec2 drag);
    /// Turns the head: the eye stays, and the target swings around it.
    void look(glm::dvec2 drag);
    /// What lies at the target's depth stays under the pointer.
    void pan(glm::dvec2 drag);
    /// Each step makes what lies at the target's depth a fifth larger.
    void zoom(double steps);
    /// Moves the eye and the target together: right, up and back, in distances between the two.
    void fly(const glm::dvec3& amount);
    /// Keeps the direction, and comes as close as shows all of the box.
    void frame(const Bounds& box, double aspect);

    /// Sets the eye, target and lens, and leaves the near and far planes alone.
    void apply(CameraSettings& camera) const;

private:
    /// Its columns point right, up and toward the eye.
    glm::dmat3 world_from_view() const;
    glm::dvec3 eye() const { return target_ + world_from_view()[2] * distance_; }

    glm::dmat3 world_from_upright_;  ///< Upright space has +Y up, whatever the scene has.
    glm::dvec3 target_;
    Lens lens_;
    double distance_;
    double zoomed_steps_ = 0;
    double yaw_;    ///< Radians about the up axis; at 0 the eye is on +Z.
    double pitch_;  ///< Radians above the horizon.
};

}  // namespace bitsal::viewer
