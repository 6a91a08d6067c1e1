#pragma once

#include <stdexcept>

namespace bitsal {

/// Bad input, a bad setting or a failed write. `what()` names the file, the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace bitsal
