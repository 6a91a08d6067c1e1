// What became of each input and picture of a batch.
#pragma once

#include <string>
#include <vector>

#include "cli/batch/plan.h"

namespace bitsal::cli {

struct InputResult {
    std::size_t index = 0;
    /// For each frame of its share that was reached, whether --resume found it finished.
    std::vector<bool> skipped;
    std::string error;  ///< Why the rest were not drawn. Empty if all were.
    std::vector<std::string> warnings;
    std::vector<std::string> missing;
};

/// A JSON document.
std::string manifest_text(const Plan& plan, const std::vector<InputResult>& results);

}  // namespace bitsal::cli
