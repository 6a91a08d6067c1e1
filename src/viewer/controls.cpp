#include "viewer/controls.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>

namespace bitsal::viewer {
namespace {

/// The way from a document to one of its parts.
template <class T>
struct Place {
    std::string key;
    std::function<const T*(const Document&)> find;  ///< Null if the document has no such part.
    std::function<void(Document&, const std::function<void(T&)>&)> change;
};

/// `step` takes a whole, constant or not, to a pointer to its part.
template <class Part, class Whole, class Step>
Place<Part> within(const Place<Whole>& whole, const std::string& suffix, Step step) {
    return {whole.key + suffix,
            [=](const Document& document) -> const Part* {
                const Whole* found = whole.find(document);
                return found ? step(*found) : nullptr;
            },
            [=](Document& document, const std::function<void(Part&)>& edit) {
                whole.change(document, [&](Whole& found) {
                    if (Part* part = step(found)) {
                        edit(*part);
                    }
                });
            }};
}

template <class Whole>
Place<ParameterValues> parameters_of(const Place<Whole>& whole, const std::string& suffix) {
    return within<ParameterValues>(whole, suffix, [](auto& found) { return &found.parameters; });
}

Place<Settings> settings_place() {
    return {"", [](const Document& document) { return &document.settings; },
            [](Document& document, const auto& edit) { edit(document.settings); }};
}

/// The copies of a light share its key, and change together.
Place<Light> light_place(const std::string& key) {
    return {key + ".",
            [key](const Document& document) -> const Light* {
                for (const auto& [id, own_key] : document.light_keys) {
                    if (own_key == key && document.scene.node(id).light) {
                        return &*document.scene.node(id).light;
                    }
                }
                return nullptr;
            },
            [key](Document& document, const auto& edit) {
                for (const auto& [id, own_key] : document.light_keys) {
                    if (own_key == key && document.scene.node(id).light) {
                        edit(*document.scene.node(id).light);
                    }
                }
            }};
}

/// Materials are constant, since a frame may be reading them. A changed copy takes their place.
void change_material(Document& document, const std::string& key,
                     const std::function<void(Material&)>& edit) {
    std::map<std::shared_ptr<const Material>, std::shared_ptr<const Material>> replacements;
    for (const auto& [material, own_key] : document.material_keys) {
        if (own_key == key) {
            Material copy = *material;
            edit(copy);
            replacements[material] = std::make_shared<const Material>(std::move(copy));
        }
    }
    for (const auto& [before, after] : replacements) {
        document.material_keys.erase(before);
        document.material_keys[after] = key;
    }
    for (NodeId id = 0; id < document.scene.size(); ++id) {
        for (Part& part : document.scene.node(id).parts) {
            if (const auto found = replacements.find(part.material); found != replacements.end()) {
                part.material = found->second;
            }
        }
    }
}

Place<Material> material_place(const std::string& key) {
    return {key + ".",
            [key](const Document& document) -> const Material* {
                for (const auto& [material, own_key] : document.material_keys) {
                    if (own_key == key) {
                        return material.get();
                    }
                }
                return nullptr;
            },
            [key](Document& document, const auto& edit) { change_material(document, key, edit); }};
}

template <class T>
Control control_at(const Place<T>& place, const Field<T>& field) {
    return {place.key + std::string(field.key), static_cast<const FieldInfo&>(field),
            [find = place.find, get = field.get](const Document& document) {
                const T* found = find(document);
                return found ? get(*found) : FieldValue();
            },
            [change = place.change, set = field.set](Document& document, const FieldValue& value) {
                change(document, [&](T& found) { set(found, value); });
            }};
}

template <class T>
Controls controls_at(const Place<T>& place, const std::vector<Field<T>>& fields) {
    Controls controls;
    for (const Field<T>& field : fields) {
        controls.push_back(control_at(place, field));
    }
    return controls;
}

/// The double that reads as the float does: 0.1, not 0.10000000149.
double shortest_double(float number) { return std::stod(fmt::format("{}", number)); }

FieldValue parameter_value(const ParameterInfo& parameter, const ParameterValues& values) {
    glm::vec3 value = parameter.default_value;
    if (const auto given = values.find(parameter.name); given != values.end()) {
        if (const auto* number = std::get_if<float>(&given->second)) {
            value = glm::vec3(*number);
        } else if (const auto* triple = std::get_if<glm::vec3>(&given->second)) {
            value = *triple;
        }
    }
    if (parameter.type == ParameterInfo::Type::number) {
        return shortest_double(value.x);
    }
    return std::vector{shortest_double(value.x), shortest_double(value.y),
                       shortest_double(value.z)};
}

Field<ParameterValues> parameter_field(const ParameterInfo& parameter) {
    FieldInfo info{.key = parameter.name, .type = FieldType::vector};
    if (parameter.type == ParameterInfo::Type::number) {
        info.type = FieldType::number;
        info.range = {shortest_double(parameter.min), shortest_double(parameter.max)};
    } else if (parameter.type == ParameterInfo::Type::color) {
        info.type = FieldType::color;
        info.range.min = 0;
    }
    return {
        info,
        [parameter](const ParameterValues& values) { return parameter_value(parameter, values); },
        [name = parameter.name](ParameterValues& values, const FieldValue& value) {
            if (const auto* triple = std::get_if<std::vector<double>>(&value)) {
                values[name] = glm::vec3(triple->at(0), triple->at(1), triple->at(2));
            } else {
                values[name] = static_cast<float>(std::get<double>(value));
            }
        }};
}

struct ParameterLayer {
    const ParameterValues* values;
    Place<ParameterValues> place;
};

/// A control changes the value in force: that of the first layer that has one, or else the last.
void add_parameters(Controls& controls, const std::string& shader, const ShaderCatalog& shaders,
                    const std::vector<ParameterLayer>& layers) {
    const auto described = shaders.find(shader);
    if (described == shaders.end()) {
        return;
    }
    for (const ParameterInfo& parameter : described->second.parameters) {
        if (parameter.type == ParameterInfo::Type::color_map ||
            parameter.type == ParameterInfo::Type::data_map) {
            continue;
        }
        const auto layer = std::find_if(layers.begin(), layers.end() - 1, [&](const auto& one) {
            return one.values->contains(parameter.name);
        });
        controls.push_back(control_at(layer->place, parameter_field(parameter)));
        controls.back().info.key = {};  // It would point into the catalog, which reloads replace.
    }
}

std::string shader_title(const std::string& role, const std::string& shader) {
    return role + ": " + std::filesystem::path(shader).filename().string();
}

ControlGroup sampler_controls(const Place<Material>& material) {
    const auto sampler =
        within<Sampler>(material, "map.", [](auto& found) { return &found.base_map.sampler; });
    ControlGroup group{"Sampler of the map", controls_at(sampler, sampler_fields())};
    // A key under `map` would replace a map that is given by name, or that a model holds.
    for (Control& control : group.controls) {
        control.can_be_saved = false;
    }
    return group;
}

}  // namespace

const Controls& settings_controls() {
    static const Controls controls = controls_at(settings_place(), settings_fields());
    return controls;
}

Controls light_controls(const std::string& key) {
    return controls_at(light_place(key), light_fields());
}

std::vector<ControlGroup> material_controls(const Material& material, const std::string& key,
                                            const Settings& settings,
                                            const ShaderCatalog& shaders) {
    const Place<Material> place = material_place(key);
    const ParameterLayer shared{&settings.parameters,
                                parameters_of(settings_place(), "parameters.")};
    const ParameterLayer own{&material.parameters, parameters_of(place, "parameters.")};
    std::vector<ControlGroup> groups{{"Surface", controls_at(place, material_fields())}};
    const auto add_shader = [&](const std::string& role, const std::string& shader,
                                const std::vector<ParameterLayer>& layers) {
        groups.push_back({shader_title(role, shader)});
        add_parameters(groups.back().controls, shader, shaders, layers);
    };
    if (!settings.shader.empty()) {
        add_shader("Shader of every material", settings.shader, {shared});
    }
    for (const std::string& deformer : material.deformers) {
        add_shader("Deformer", deformer, {shared, own});
    }
    for (std::size_t index = 0; index < material.passes.size(); ++index) {
        const Pass& pass = material.passes[index];
        const auto step = [index](auto& found) {
            return index < found.passes.size() ? &found.passes[index] : nullptr;
        };
        const Place<Pass> listed = within<Pass>(place, fmt::format("passes.{}.", index), step);
        const std::vector<ParameterLayer> layers{
            shared, {&pass.parameters, parameters_of(listed, "parameters.")}, own};
        for (const std::string& deformer : pass.deformers) {
            add_shader("Deformer", deformer, layers);
        }
        if (settings.shader.empty()) {
            add_shader("Shader", pass.shader, layers);
        }
        const bool alone = material.passes.size() == 1;
        groups.push_back(
            {alone ? "Pipeline state" : fmt::format("State of pass {}", index),
             controls_at(alone ? within<Pass>(place, "", step) : listed, pass_fields())});
    }
    if (material.base_map.source) {
        groups.push_back(sampler_controls(place));
    }
    return groups;
}

std::vector<ControlGroup> screen_pass_controls(const Settings& settings,
                                               const ShaderCatalog& shaders) {
    std::vector<ControlGroup> groups;
    for (std::size_t index = 0; index < settings.screen_passes.size(); ++index) {
        const ScreenPass& pass = settings.screen_passes[index];
        const auto place = within<ScreenPass>(
            settings_place(), fmt::format("screen_passes.{}.", index), [index](auto& found) {
                return index < found.screen_passes.size() ? &found.screen_passes[index] : nullptr;
            });
        groups.push_back({shader_title("Screen pass", pass.shader)});
        add_parameters(groups.back().controls, pass.shader, shaders,
                       {{&pass.parameters, parameters_of(place, "parameters.")}});
    }
    return groups;
}

ShaderCatalog describe_shaders(const Document& document) {
    const std::vector<std::string> built_in = built_in_shader_names();
    std::set<std::string> names(built_in.begin(), built_in.end());
    names.insert(document.settings.shader);
    for (const ScreenPass& pass : document.settings.screen_passes) {
        names.insert(pass.shader);
    }
    for (const auto& [material, key] : document.material_keys) {
        names.insert(material->deformers.begin(), material->deformers.end());
        for (const Pass& pass : material->passes) {
            names.insert(pass.shader);
            names.insert(pass.deformers.begin(), pass.deformers.end());
        }
    }
    names.erase("");
    ShaderCatalog catalog;
    for (const std::string& name : names) {
        catalog[name] = describe_shader(name);
    }
    return catalog;
}

}  // namespace bitsal::viewer
