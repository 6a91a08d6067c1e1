// Materials and their passes. A table is a set of changes, to the default or to a model's own.
#include <fmt/core.h>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

void read_deformers(Reader& reader, Table& table, std::vector<std::string>& deformers,
                    ShaderSet& shaders) {
    if (const Value* given = table.get("deformers")) {
        deformers.clear();
        for (const Value& name : given->list()) {
            deformers.push_back(read_shader(reader, name, ShaderRole::deformer));
        }
        shaders.layer = std::max(shaders.layer, given->layer());
    }
}

/// Returns one of the values that it read, if any.
const Value* read_pass_state(Reader& reader, Table& table, Pass& pass, ShaderSet& shaders) {
    const Value* any = table.read_fields(pass_fields(), pass);
    if (const Value* shader = table.get("shader")) {
        pass.shader = read_shader(reader, *shader, ShaderRole::surface);
        shaders.layer = std::max(shaders.layer, shader->layer());
    }
    return any;
}

Pass read_pass(Reader& reader, const Value& value, const Material& material, ShaderSet& shaders) {
    Table table(value);
    Pass pass;
    read_pass_state(reader, table, pass, shaders);
    read_deformers(reader, table, pass.deformers, shaders);
    const Value* parameters = table.get("parameters");
    table.finish();
    ShaderSet own{{material.deformers.begin(), material.deformers.end()}, shaders.layer};
    own.names.insert(pass.shader);
    own.names.insert(pass.deformers.begin(), pass.deformers.end());
    read_parameters(reader, parameters, own, pass.parameters);
    return pass;
}

void read_passes(Reader& reader, Table& table, Material& material, ShaderSet& shaders) {
    constexpr std::size_t most_passes = 64;
    const Value* passes = table.get("passes");
    if (passes) {
        if (passes->kind != Value::Kind::array || passes->items.empty() ||
            passes->items.size() > most_passes) {
            passes->fail(fmt::format("'passes' must be a list of 1 to {} tables", most_passes));
        }
        material.passes.clear();
        for (const Value& pass : passes->items) {
            material.passes.push_back(read_pass(reader, pass, material, shaders));
        }
    }
    Pass unused;
    const bool single = material.passes.size() == 1;
    const Value* state =
        read_pass_state(reader, table, single ? material.passes[0] : unused, shaders);
    if (state && !single && (!passes || state->layer() >= passes->layer())) {
        state->fail(
            fmt::format("this material has {} passes, so '{}' goes in one of them, as "
                        "passes.0.{}",
                        material.passes.size(), state->key, state->key));
    }
}

/// A model may leave materials unnamed, or name two alike; those go by their number.
std::string material_label(const Material* material, std::set<std::string>& taken) {
    std::string label = material ? material->name : "";
    for (std::size_t number = taken.size(); label.empty() || taken.contains(label); ++number) {
        label = std::to_string(number);
    }
    taken.insert(label);
    return label;
}

}  // namespace

std::shared_ptr<const Material> read_material(Reader& reader, const Value& value,
                                              const std::string& key, Material material) {
    Table table(value);
    ShaderSet shaders;
    if (material.name.empty()) {
        material.name = value.key == "material" ? key : value.key;
    }
    read_deformers(reader, table, material.deformers, shaders);
    // These two defaults follow from other keys, and the fields below may override them.
    if (table.get("deformers") && !material.deformers.empty()) {
        material.use_vertex_colors = false;
    }
    if (material.alpha_mode == AlphaMode::opaque && table.read("color", glm::vec4(1)).a < 1) {
        material.alpha_mode = AlphaMode::blend;
    }
    table.read_fields(material_fields(), material);
    if (const Value* map = table.get("map")) {
        material.base_map = read_texture(reader, *map);
    }
    read_passes(reader, table, material, shaders);
    const Value* parameters = table.get("parameters");
    table.finish();
    shaders.add(material);
    read_parameters(reader, parameters, shaders, material.parameters);

    auto shared = std::make_shared<const Material>(std::move(material));
    reader.document.material_keys[shared] = key;
    return shared;
}

std::set<std::string> edit_materials(Reader& reader, Scene& model, const Value* edits,
                                     const std::string& key) {
    std::map<std::string_view, const Value*> waiting;
    for (const Value& edit : entries_of(edits)) {
        waiting[edit.key] = &edit;
    }
    std::set<std::string> labels;
    std::map<std::shared_ptr<const Material>, std::shared_ptr<const Material>> edited;
    const auto edit = [&](const std::shared_ptr<const Material>& material) {
        const std::string label = material_label(material.get(), labels);
        const std::string own_key = key + "." + toml_key(label);
        const Material original = material ? *material : Material();
        if (const auto changes = waiting.extract(label)) {
            return read_material(reader, *changes.mapped(), own_key, original);
        }
        // Each use of a model has keys of its own, and so materials of its own.
        auto copy = std::make_shared<const Material>(original);
        reader.document.material_keys[copy] = own_key;
        return copy;
    };
    for (NodeId id = 0; id < model.size(); ++id) {
        for (Part& part : model.node(id).parts) {
            const auto [known, is_new] = edited.try_emplace(part.material);
            if (is_new) {
                known->second = edit(part.material);
            }
            part.material = known->second;
        }
    }
    return labels;
}

}  // namespace bitsal::io::scene_file
