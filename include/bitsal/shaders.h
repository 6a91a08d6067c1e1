// What a program can ask about shaders. To write one, include <bitsal/shader.h>.
#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace bitsal {

struct ParameterInfo {
    /// A `color_map` holds sRGB color; a `data_map` is read as it is stored.
    enum class Type { number, vector, color, color_map, data_map };

    std::string name;
    Type type = Type::number;
    glm::vec3 default_value{0.0f};  ///< A number is in x.
    float min = 0;                  ///< The range of a number.
    float max = 0;
};

struct ShaderInfo {
    std::string name;
    bool deforms = false;         ///< It can be a deformer.
    bool shades_surface = false;  ///< It can be a pass's shader.
    bool shades_screen = false;   ///< It can be a screen pass.
    std::vector<ParameterInfo> parameters;
    /// A user's shader's own file, then those that it includes.
    std::vector<std::filesystem::path> files;
};

std::vector<std::string> built_in_shader_names();

/// Adds the shaders that CMake's `bitsal_add_shader` built into `folder`. From then on they count
/// as built in, for the whole process. Throws `Error` if they do not load, or a name is taken.
void load_shaders(const std::filesystem::path& folder);

/// Whether `shader` is the path of a program: a `.cpp` source or a `.so` module.
bool is_shader_file(const std::string& shader);

/// `shader` is a built-in's name or a file, which is compiled if it has changed, and run. Any
/// thread may call this. Throws `Error` for an unknown name or with the compiler's messages.
ShaderInfo describe_shader(const std::string& shader);

}  // namespace bitsal
