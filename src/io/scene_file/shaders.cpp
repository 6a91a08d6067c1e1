// Shaders by name or path, and their parameters, which are checked against what they declare.
#include <bitsal/error.h>
#include <fmt/core.h>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

std::string shader_name_or_path(Reader& reader, const Value& value) {
    std::string name = value.text();
    const std::vector<std::string> built_in = built_in_shader_names();
    if (std::ranges::count(built_in, name) > 0) {
        return name;
    }
    if (!is_shader_file(name)) {
        fail_unknown(value, "shader", name, {built_in.begin(), built_in.end()});
    }
    if (value.source->finder && !reader.options.allow_code) {
        value.fail(in_quotes(name) +
                   " is a program, which can do anything that you can; if you trust it, pass "
                   "--allow-code");
    }
    return std::filesystem::absolute(reader.find_file(value));
}

ParameterValue read_parameter(Reader& reader, const Value& value, const ParameterInfo& info) {
    switch (info.type) {
        case ParameterInfo::Type::number: {
            // The bounds are floats, so the number is compared as the float that it becomes.
            const auto number = read_as<float>(value);
            if (number < info.min || number > info.max) {
                value.fail(fmt::format("{} must be from {} to {}, not {}", in_quotes(value.key),
                                       info.min, info.max, number));
            }
            return number;
        }
        case ParameterInfo::Type::vector:
            return read_as<glm::vec3>(value);
        case ParameterInfo::Type::color:
            return from_field_value<glm::vec3>(
                {}, value.as({.type = FieldType::color, .range = at_least_zero}));
        default:
            return read_texture(reader, value);
    }
}

}  // namespace

void ShaderSet::add(const Material& material) {
    names.insert(material.deformers.begin(), material.deformers.end());
    for (const Pass& pass : material.passes) {
        names.insert(pass.shader);
        names.insert(pass.deformers.begin(), pass.deformers.end());
    }
}

std::string read_shader(Reader& reader, const Value& value, ShaderRole role) {
    std::string name = shader_name_or_path(reader, value);
    const ShaderInfo* info = nullptr;
    try {
        info = &reader.shader(name);
    } catch (const Error& error) {
        value.fail(error.what());
    }
    if (role == ShaderRole::surface  ? !info->shades_surface
        : role == ShaderRole::screen ? !info->shades_screen
                                     : !info->deforms) {
        value.fail(fmt::format("{} cannot be used here; it belongs under '{}'",
                               in_quotes(value.text()),
                               info->shades_surface  ? "shader"
                               : info->shades_screen ? "screen_passes"
                                                     : "deformers"));
    }
    reader.last_shader_layer = std::max(reader.last_shader_layer, value.layer());
    return name;
}

void read_parameters(Reader& reader, const Value* table, const ShaderSet& shaders,
                     ParameterValues& values) {
    if (!table) {
        return;
    }
    std::vector<std::string> names(shaders.names.begin(), shaders.names.end());
    if (!reader.document.settings.shader.empty()) {
        names.push_back(reader.document.settings.shader);
    }
    // Shaders may share a name and differ on its range, so one that takes the value is enough.
    std::multimap<std::string_view, const ParameterInfo*> declared;
    std::vector<std::string_view> known;
    for (const std::string& name : names) {
        for (const ParameterInfo& info : reader.shader(name).parameters) {
            declared.emplace(info.name, &info);
            known.emplace_back(info.name);
        }
    }
    for (const Value& entry : table->entries()) {
        auto [candidate, end] = declared.equal_range(entry.key);
        if (candidate == end && entry.layer() >= shaders.layer) {
            fail_unknown(entry, "shader parameter", entry.key, known);
        }
        for (; candidate != end; ++candidate) {
            try {
                values[entry.key] = read_parameter(reader, entry, *candidate->second);
                break;
            } catch (const Error&) {
                if (std::next(candidate) == end) {
                    throw;
                }
            }
        }
    }
}

}  // namespace bitsal::io::scene_file
