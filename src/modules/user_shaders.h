// Shaders that are files: sources to compile, and modules that are compiled already.
#pragma once

#include <bitsal/shading/program.h>

#include <filesystem>
#include <string>
#include <vector>

namespace bitsal {

struct UserShader {
    const shading::Program* program = nullptr;  ///< It lasts as long as the process.
    std::vector<std::filesystem::path> files;   ///< What it was made from.
};

/// The shader as its files stand now. Any thread may call this. Throws `Error`.
UserShader load_user_shader(const std::filesystem::path& file, const std::string& simd);

}  // namespace bitsal
