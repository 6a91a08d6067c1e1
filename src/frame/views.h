// From a pair of matrices to what the pipeline needs to look through them.
#pragma once

#include <bitsal/renderer.h>

#include "frame/scene_draws.h"
#include "pipeline/picture.h"

namespace bitsal {

/// From clip space to (column, row, depth, 1) times w.
glm::dmat4 pixel_from_clip(int width, int height);

/// See `Picture::distance_from_depth`.
shading::Float4 distance_from_depth(const glm::dmat4& m);

bool is_orthographic(const glm::dmat4& clip_from_view);

/// The caller sets `scene`, and whatever else differs from a plain camera of one sample.
pipeline::View make_view(const SceneDraws& draws, int width, int height,
                         const glm::dmat4& view_from_world, const glm::dmat4& clip_from_view);

/// Everything but the targets and the ray grid.
pipeline::Picture make_picture(const pipeline::View& view, const FrameCamera& camera,
                               const Settings& settings, const Bounds& scene_bounds);

}  // namespace bitsal
