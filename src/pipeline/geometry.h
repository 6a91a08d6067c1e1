#pragma once

#include "pipeline/bin.h"

namespace bitsal::pipeline {

/// Stages 1 to 5 for meshlets `first` to `end`, counted through all draws.
void run_geometry(const View& view, int first, int end, Bins& bins);

}  // namespace bitsal::pipeline
