#pragma once

#include <string>
#include <vector>

namespace bitsal {

struct ProcessResult {
    bool succeeded = false;
    std::string output;  ///< Standard output and standard error together, in the C locale.
};

/// Runs a program to its end. No shell sees the arguments. Throws `std::system_error` if the
/// program cannot be started.
ProcessResult run_process(std::vector<std::string> arguments);

}  // namespace bitsal
