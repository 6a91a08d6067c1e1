#pragma once

#include "inspect/elements.h"

namespace bitsal::inspect {

/// `report` is the vertex stage's. It goes from local to clip space in one step, so the spaces
/// between are worked out here.
Positions positions_of(const Replay& replay, const DrawnVertex& vertex, const Event& report);

/// "right of the frustum (clip x > w)", for one of the planes in an outcode. Empty if it has none.
std::string_view side_of_frustum(int outcode);

}  // namespace bitsal::inspect
