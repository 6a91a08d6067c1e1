// From the stages' reports to what people are shown: scene units in place of reversed depth,
// pixels in place of fixed point, UVs in place of texels.
#pragma once

#include "inspect/replay.h"

namespace bitsal::inspect {

/// For each sample: the triangle's edge functions and depth. Then its depth tests.
std::vector<Step> raster_steps(const Replay& replay, const Recorder& recorder, int about);
/// What interpolation, shaders and the atmosphere did.
std::vector<Step> shading_steps(const Replay& replay, const Recorder& recorder, int about);
std::vector<Step> blend_steps(const Recorder& recorder, int about);
std::vector<Step> finishing_steps(const Recorder& recorder);

std::vector<RayMarch> ray_marches(const Replay& replay, const Recorder& recorder, glm::ivec2 pixel);

}  // namespace bitsal::inspect
