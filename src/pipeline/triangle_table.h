#pragma once

#include <bitsal/shading/triangles.h>

#include "pipeline/fragment_queue.h"

namespace bitsal::pipeline {

/// Fills the table for as many of the batch's fragments as it can hold, and returns their number.
int fetch_triangles(const shading::FragmentBatch& batch, const TriangleRuns& triangles,
                    const View& view, shading::TriangleTable& table);

}  // namespace bitsal::pipeline
