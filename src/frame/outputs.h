#pragma once

#include <bitsal/renderer.h>

#include "pipeline/picture.h"
#include "support/buffer.h"
#include "support/parallel.h"

namespace bitsal {

/// Sizes a frame's color pictures, and says where the pipeline is to write: straight into them,
/// or, when supersampling, into larger ones that `finish` averages down.
class ColorOutputs {
public:
    ColorOutputs(Frame& frame, const Settings& settings, const Outputs& outputs);

    const pipeline::Targets& targets() const { return targets_; }
    void finish(Workers& workers);

private:
    Frame& frame_;
    int factor_;
    pipeline::Targets targets_;
    Buffer<shading::Float4> large_display_;
    Buffer<shading::Float4> large_linear_;
};

}  // namespace bitsal
