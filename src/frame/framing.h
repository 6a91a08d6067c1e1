// Choosing the camera: from the settings, else from the scene, else so that the scene fills the
// frame.
#pragma once

#include <bitsal/renderer.h>

#include "frame/scene_draws.h"

namespace bitsal {

/// Turns a direction that is given with +Y up to the settings' up axis.
glm::dvec3 with_up_axis(const glm::dvec3& direction, UpAxis up);

FrameCamera choose_camera(const Scene& scene, const Pose& pose, const Settings& settings,
                          const SceneDraws& draws);

}  // namespace bitsal
