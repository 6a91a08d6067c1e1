#pragma once

#include <bitsal/shading/program.h>

#include <string>

namespace bitsal {

/// The build of a shader for one instruction set. `shader` is as `describe_shader` takes it.
const shading::Program& find_program(const std::string& shader, const std::string& simd);

}  // namespace bitsal
