// Automatic framing: where the eye goes when neither the settings nor the scene say.
#pragma once

#include <bitsal/renderer.h>

#include "frame/scene_draws.h"

namespace bitsal {

/// Turns a direction that is given with +Y up to the settings' up axis.
glm::dvec3 with_up_axis(const glm::dvec3& direction, UpAxis up);

/// Sets the camera's eye and target so that the scene fills the frame through its lens.
void frame_scene(FrameCamera& camera, const Settings& settings, const SceneDraws& draws,
                 const Bounds& bounds);

}  // namespace bitsal
