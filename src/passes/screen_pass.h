#pragma once

#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {

/// Fills the tile's colors, one sample a pixel, with what a `screen` shader makes of the frame.
void shade_screen(TileWork& work, const Picture& picture, const BoundShader& shader,
                  const Screen& screen);

}  // namespace bitsal::pipeline
