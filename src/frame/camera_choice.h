// Choosing the camera: from the settings, else from the scene, else so that the scene fills the
// frame.
#pragma once

#include <bitsal/renderer.h>

#include "frame/scene_draws.h"

namespace bitsal {

FrameCamera choose_camera(const Scene& scene, const Pose& pose, const Settings& settings,
                          const SceneDraws& draws);

}  // namespace bitsal
