// What `bitsal explain --json` prints.
#pragma once

#include <bitsal/explain.h>

#include "cli/json.h"

namespace bitsal::cli {

Json explanation_json(const PixelExplanation& told);
Json explanation_json(const TriangleExplanation& told);
Json explanation_json(const VertexExplanation& told);

}  // namespace bitsal::cli
