// Questions about a tile, for `Explainer`. They find what is worth replaying in the slow build.
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {

std::vector<std::int32_t> list_triangles_over(const TileWork& work, int x, int y);
std::vector<VisibleSample> list_visible_samples(TileWork& work);

}  // namespace bitsal::pipeline
