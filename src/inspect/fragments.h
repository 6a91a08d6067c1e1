// Every triangle over a pixel, and what became of it.
#pragma once

#include "inspect/replay.h"

namespace bitsal::inspect {

/// One pixel, drawn again by the one-lane build.
struct ReplayedPixel {
    ReplayedPixel(Replay& replay, glm::ivec2 at);

    glm::ivec2 pixel;
    std::vector<std::int32_t> ids;  ///< Of the triangles that the frame rasterized there.
    Recorder recorder;
    shading::Float4 encoded;  ///< Only when supersampling.
    std::int32_t bytes = 0;   ///< Only when not.
};

/// From near to far, with those that were culled for facing away.
std::vector<FragmentExplanation> explain_fragments(Replay& replay, const ReplayedPixel& replayed);

/// "Its corners run clockwise on the screen, so ...", for a triangle that was culled.
std::string why_culled(const pipeline::Draw& draw);

}  // namespace bitsal::inspect
