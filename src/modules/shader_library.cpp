#include "modules/shader_library.h"

#include <bitsal/error.h>
#include <bitsal/renderer.h>
#include <bitsal/shaders.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "modules/shader_folders.h"
#include "modules/user_shaders.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

/// Gives every parameter its default, and writes down that it was asked for.
class ParameterLister final : public shading::ParameterSource {
public:
    using Type = ParameterInfo::Type;

    float number(const char* name, float fallback, float min, float max) override {
        parameters.push_back({name, Type::number, {fallback, 0, 0}, min, max});
        return fallback;
    }
    shading::Float3 triple(const char* name, shading::Float3 fallback, bool is_color) override {
        parameters.push_back({name, is_color ? Type::color : Type::vector, to_glm(fallback)});
        return fallback;
    }
    shading::Texture map(const char* name, bool is_color) override {
        parameters.push_back({name, is_color ? Type::color_map : Type::data_map});
        return {};
    }

    std::vector<ParameterInfo> parameters;
};

}  // namespace

const shading::Program& find_program(const std::string& shader, const std::string& simd) {
    if (is_shader_file(shader)) {
        return *load_user_shader(shader, simd).program;
    }
    for (const shading::Program* program : named_programs(simd)) {
        if (shader == program->name) {
            return *program;
        }
    }
    throw Error(
        fmt::format("there is no shader named \"{}\"; the name of your own ends in .cpp, and the "
                    "built-in ones are {}",
                    shader, fmt::join(built_in_shader_names(), ", ")));
}

std::vector<std::string> built_in_shader_names() {
    std::vector<std::string> names;
    for (const shading::Program* program : named_programs(available_simd().back())) {
        if (program->name[0] != '.') {
            names.emplace_back(program->name);
        }
    }
    std::ranges::sort(names);
    return names;
}

ShaderInfo describe_shader(const std::string& shader) {
    const std::string simd = available_simd().back();
    UserShader found = is_shader_file(shader) ? load_user_shader(shader, simd)
                                              : UserShader{&find_program(shader, simd)};
    const shading::Program& program = *found.program;
    ParameterLister lister;
    std::vector<std::max_align_t> params(program.params_size / sizeof(std::max_align_t) + 1);
    program.bind(lister, params.data());
    return {program.name,
            program.deform != nullptr,
            program.fragment != nullptr,
            program.screen != nullptr,
            std::move(lister.parameters),
            std::move(found.files)};
}

}  // namespace bitsal
