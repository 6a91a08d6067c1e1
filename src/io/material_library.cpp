#include "io/material_library.h"

#include <fmt/core.h>

#include <glm/common.hpp>

#include "io/image_decode.h"
#include "io/text_reader.h"

namespace bitsal::io {
namespace {

/// Blanks part two names only after ".mtl". A backslash may protect a blank.
std::vector<std::string> split_library_names(std::string_view line) {
    std::vector<std::string> names(1);
    for (std::size_t i = 0; i < line.size(); ++i) {
        std::string& name = names.back();
        const bool is_blank = line[i] == ' ' || line[i] == '\t';
        if (is_blank && name.size() > 4 && is_word(name.substr(name.size() - 4), ".mtl")) {
            names.emplace_back();
        } else if (line[i] != '"' && !line.substr(i).starts_with("\\ ") &&
                   !(is_blank && name.empty())) {
            name += line[i];
        }
    }
    return names;
}

}  // namespace

float MaterialLibrary::Definition::number(const char* keyword, float fallback) const {
    return color(keyword, fallback).x;
}

glm::vec3 MaterialLibrary::Definition::color(const char* keyword, float fallback) const {
    const auto found = statements.values.find(keyword);
    return found == statements.values.end() ? glm::vec3(fallback) : glm::max(found->second, 0.0f);
}

MaterialLibrary::MaterialLibrary(const std::filesystem::path& model, const LoadOptions& options,
                                 Document& document)
    : model_(model), document_(document), finder_(model, options) {}

void MaterialLibrary::read(const std::string& names) {
    const std::string line = bare_name(names);
    if (line.empty() || !lines_read_.insert(line).second) {
        return;
    }
    for (const std::string& name : split_library_names(line)) {
        try {
            read_file(finder_.find(name));
        } catch (const Error& error) {
            lacks_a_library_ = true;
            document_.missing.emplace_back(error.what());
        }
    }
}

void MaterialLibrary::read_file(const std::filesystem::path& path) {
    if (std::error_code ignored; !files_read_.insert(canonical(path, ignored)).second) {
        return;
    }
    document_.files.push_back(path);
    MtlFile parsed = naming(path, [&] {
        FileStream file(path);
        return parse_mtl(file);
    });
    for (const std::string& fault : parsed.faults) {
        document_.missing.push_back(path.string() + ": " + fault);
    }
    if (parsed.materials.empty()) {
        empty_library_ = path;
    }
    const auto finder = std::make_shared<FileFinder>(finder_.beside(path));
    // A picture that is not drawn may be missing, but no output may replace it.
    Document named;
    for (MtlMaterial& material : parsed.materials) {
        for (const auto& [keyword, picture] : material.maps) {
            texture_file(picture.file, *finder, named);
        }
        const std::string name = material.name;
        const auto kept = definitions_.try_emplace(name, Definition{std::move(material), finder});
        loose_names_.try_emplace(lowercase(bare_name(name)), &kept.first->second);
    }
    document_.files.insert(document_.files.end(), named.files.begin(), named.files.end());
}

std::shared_ptr<const Material> MaterialLibrary::material(const std::string& name) {
    const std::string loose_name = lowercase(bare_name(name));
    if (!loose_names_.contains(loose_name)) {
        static const std::set<std::string> names_for_none{"", "(null)", "none", "default"};
        if (!lacks_a_library_ && !names_for_none.contains(loose_name)) {
            report_undefined(name);
        }
        return nullptr;
    }
    const Definition& definition =
        definitions_.contains(name) ? definitions_.at(name) : *loose_names_.at(loose_name);

    Material material{.name = bare_name(definition.statements.name),
                      .base_map = map(definition, "map_kd").texture,
                      .double_sided = true};
    // Maya writes black for a color that a texture replaces.
    const bool names_texture = definition.statements.maps.contains("map_kd");
    const glm::vec3 diffuse = definition.color("kd", names_texture ? 1 : 0.8f);
    material.base_color = {names_texture && diffuse == glm::vec3(0) ? glm::vec3(1) : diffuse, 1};
    set_opacity(definition, material);
    set_lighting(definition, material);
    set_maps(definition, material);
    warn_of_unused(definition);
    return std::make_shared<Material>(std::move(material));
}

/// Exporters write an empty library for a model without materials, so it is a fault only now.
void MaterialLibrary::report_undefined(const std::string& name) {
    if (empty_library_.empty()) {
        warn_once(name, "no MTL file defines the material " + in_quotes(name));
    } else {
        lacks_a_library_ = true;
        document_.missing.push_back(empty_library_.string() + ": the file defines no materials");
    }
}

MaterialLibrary::Map MaterialLibrary::map(const Definition& definition, const char* keyword) {
    const auto found = definition.statements.maps.find(keyword);
    if (found == definition.statements.maps.end()) {
        return {};
    }
    const MtlMap& map = found->second;
    const auto [source, is_new] = sources_.try_emplace({definition.finder.get(), map.file});
    if (is_new) {
        source->second = texture_file(map.file, *definition.finder, document_);
    }
    Texture texture{.source = source->second};
    texture.sampler.wrap_u = texture.sampler.wrap_v = map.clamps ? Wrap::clamp : Wrap::repeat;
    // The file's v points up and ours down, so ours becomes 1 - (scale (1 - v) + offset).
    texture.uv_transform[0].x = map.scale.x;
    texture.uv_transform[1].y = map.scale.y;
    texture.uv_transform[2] = {map.offset.x, 1 - map.scale.y - map.offset.y, 1};
    return {texture, {texture.source, map.channel}, map.bump_strength};
}

SharedSource MaterialLibrary::merged(const SharedSource& base, int channel,
                                     const ScalarMap& values) {
    SharedSource& source = merged_[{base, channel, values}];
    if (!source) {
        source = with_channel(base, channel, values);
    }
    return source;
}

void MaterialLibrary::set_opacity(const Definition& definition, Material& material) {
    // Tr is 1 - d, but some exporters mean opaque by "Tr 1".
    const float transparency = definition.number("tr", 0);
    float opacity = std::min(definition.number("d", transparency < 1 ? 1 - transparency : 1), 1.0f);
    if (Map mask = map(definition, "map_d")) {
        opacity = opacity > 0 ? opacity : 1;
        // A color map that is its own opacity map means its alpha, even if it has none.
        if (mask.texture.source == material.base_map.source) {
            mask.values.channel = 3;
        } else {
            const SharedSource colors = material.base_map.source;
            material.base_map = colors ? material.base_map : mask.texture;
            material.base_map.source = merged(colors, 3, mask.values);
        }
        const auto [mode, is_new] = alpha_modes_.try_emplace(mask.values, AlphaMode::mask);
        try {
            mode->second = is_new && is_translucent(mask.values) ? AlphaMode::blend : mode->second;
        } catch (const Error&) {
            // The renderer meets the same fault, and reports it.
        }
        material.alpha_mode = mode->second;
    }
    material.base_color.a = opacity;
    if (opacity < 1) {
        material.alpha_mode = AlphaMode::blend;
    }
    if (opacity == 0) {
        warn_once(material.name, fmt::format("the material {} has 'd 0', so it is invisible",
                                             in_quotes(material.name)));
    }
}

/// Sets the parameters of both shaders, so that either can replace the other.
void MaterialLibrary::set_lighting(const Definition& definition, Material& material) {
    // Below an exponent of 1 a highlight would cover the whole surface; exporters mean none.
    const float shininess = definition.number("ns", 32);
    const bool has_highlight = shininess >= 1 && definition.number("illum", 2) >= 2;
    const glm::vec3 specular = has_highlight ? definition.color("ks", 0) : glm::vec3(0);
    // The lobes match where roughness^4 = 2 / (shininess + 2) (Walter et al., 2007).
    const float roughness =
        specular == glm::vec3(0) ? 1 : std::sqrt(std::sqrt(2 / (shininess + 2)));
    material.parameters = {{"specular", specular},
                           {"shininess", std::max(shininess, 1.0f)},
                           {"emissive", definition.color("ke", 0)},
                           {"roughness", std::min(definition.number("pr", roughness), 1.0f)},
                           {"metallic", std::min(definition.number("pm", 0), 1.0f)}};
    if (definition.statements.values.contains("pr") ||
        definition.statements.values.contains("pm")) {
        material.passes[0].shader = "pbr";
    }
}

/// These maps are the `pbr` shader's, so any of them chooses it.
void MaterialLibrary::set_maps(const Definition& definition, Material& material) {
    ParameterValues& parameters = material.parameters;
    const auto add = [&](const char* name, const Map& map, const SharedSource& source) {
        Texture texture = map.texture;
        texture.source = source;
        parameters[name] = std::move(texture);
        material.passes[0].shader = "pbr";
    };
    if (const Map glow = map(definition, "map_ke")) {
        add("emissive_map", glow, glow.texture.source);
        const glm::vec3 color = definition.color("ke", 0);
        parameters["emissive"] = color == glm::vec3(0) ? glm::vec3(1) : color;
    }
    if (const Map bump =
            map(definition, definition.statements.maps.contains("norm") ? "norm" : "bump")) {
        SharedSource& normals = normal_maps_[bump.values];
        normals = normals ? normals : normals_from_bump(bump.values);
        add("normal_map", bump, normals);
        parameters["normal_scale"] = bump.bump_strength;
    }
    SharedSource packed;
    for (const auto& [keyword, channel, factor] :
         {std::tuple{"map_pr", 1, "roughness"}, std::tuple{"map_pm", 2, "metallic"}}) {
        if (const Map values = map(definition, keyword)) {
            packed = merged(packed, channel, values.values);
            add("metallic_roughness_map", values, packed);
            parameters[factor] = 1.0f;
        }
    }
}

void MaterialLibrary::warn_of_unused(const Definition& definition) {
    // Ambient light takes the diffuse color here, so an ambient map is not missed.
    static const std::set<std::string> handled{"map_kd", "map_d",  "map_ke", "map_pr",
                                               "map_pm", "map_ka", "norm",   "bump"};
    const auto warn = [&](const std::string& keyword) {
        warn_once(keyword, fmt::format("{} is not drawn (material {})", in_quotes(keyword),
                                       in_quotes(definition.statements.name)));
    };
    for (const auto& [keyword, map] : definition.statements.maps) {
        if (!handled.contains(keyword)) {
            warn(keyword);
        }
    }
    for (const char* sheen_or_clear_coat : {"ps", "pc"}) {
        if (definition.number(sheen_or_clear_coat, 0) > 0) {
            warn(sheen_or_clear_coat);
        }
    }
}

void MaterialLibrary::warn_once(const std::string& topic, const std::string& text) {
    constexpr std::size_t most_warnings = 20;
    if (topics_warned_.size() < most_warnings && topics_warned_.insert(topic).second) {
        document_.warnings.push_back(model_.string() + ": " + text);
    }
}

}  // namespace bitsal::io
