#pragma once

#include <bitsal/scene.h>

#include "support/parallel.h"

namespace bitsal {

/// `pose_scene`, on all workers and into a pose whose memory is used again.
void update_pose(Pose& pose, const Scene& scene, double seconds, std::string_view animation,
                 Workers& workers);

}  // namespace bitsal
