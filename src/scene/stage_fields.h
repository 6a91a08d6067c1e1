#pragma once

#include <bitsal/fields.h>

#include <vector>

namespace bitsal {

/// The settings of bitsal/stages.h: which stage to show, which mistakes to make, where to stop.
std::vector<Field<Settings>> stage_fields();

}  // namespace bitsal
