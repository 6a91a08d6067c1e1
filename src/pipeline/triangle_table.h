#pragma once

#include <bitsal/shading/triangles.h>

namespace bitsal::pipeline {

/// Fills the table for as many of the batch's fragments as it can hold, and returns their number.
int fetch_triangles(const shading::FragmentBatch& batch, shading::TriangleTable& table);

/// Divides the table's corners by their w, so that weights are linear on the screen. That is
/// affine interpolation, and a `Mistake`.
void drop_perspective(shading::TriangleTable& table, int fragments);

}  // namespace bitsal::pipeline
