// Shaders that are known by name: the built-in ones, and those that `load_shaders` has added.
#pragma once

#include <bitsal/shading/program.h>

#include <string>
#include <vector>

namespace bitsal {

std::vector<const shading::Program*> named_programs(const std::string& simd);

}  // namespace bitsal
