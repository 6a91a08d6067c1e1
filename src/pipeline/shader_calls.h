// Running a draw's shaders on the fragments in a queue.
#pragma once

#include "pipeline/fragment_queue.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

/// The alpha test, then the shader's own `cutout`. The answers are in `FragmentQueue::exists`.
void run_cutouts(FragmentQueue& queue, const Draw& draw, const View& view);

/// The fragment shader, then fog and god rays. The results are in `FragmentQueue::color_of`.
/// Returns the number of fragments.
int run_fragment_shader(FragmentQueue& queue, const Draw& draw, const View& view,
                        const Picture& picture);

}  // namespace bitsal::pipeline
