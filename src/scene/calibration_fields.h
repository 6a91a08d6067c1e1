#pragma once

#include <bitsal/fields.h>

#include <vector>

namespace bitsal {

/// A camera as calibration gives it: intrinsics and a pose, each in two conventions.
std::vector<Field<Settings>> calibration_fields();

}  // namespace bitsal
