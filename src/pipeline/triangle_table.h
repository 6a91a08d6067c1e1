#pragma once

#include <bitsal/shading/triangles.h>

namespace bitsal::pipeline {

/// Fills the table for as many of the batch's fragments as it can hold, and returns their number.
int fetch_triangles(const shading::FragmentBatch& batch, shading::TriangleTable& table);

}  // namespace bitsal::pipeline
