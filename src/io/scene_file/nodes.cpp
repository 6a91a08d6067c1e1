// Nodes, lights, cameras and groups, as blueprints.
#include <bitsal/limits.h>
#include <fmt/core.h>

#include "io/scene_file/reader.h"
#include "scene/nearest_name.h"

namespace bitsal::io::scene_file {
namespace {

/// Under `[lights]` and `[cameras]`, a node has the keys of its light or lens among its own.
enum class Section : std::uint8_t { nodes, lights, cameras };

Blueprints read_siblings(Reader& reader, const Value* siblings, Section section,
                         const std::string& key, Tally& tally);

Light read_light(Table& table, Light light = {}) {
    table.read_fields(light_fields(), light);
    if (light.inner_angle > light.outer_angle) {
        table.value().fail("a light's 'inner_angle' cannot be above its 'outer_angle'");
    }
    return light;
}

Lens read_lens(Table& table) {
    Lens lens;
    table.read_fields(lens_fields(), lens);
    if (lens.near && lens.far && *lens.near >= *lens.far) {
        table.get("near")->fail("'near' must be below 'far'");
    }
    if (lens.near == 0 && !lens.ortho) {
        table.get("near")->fail("'near' must be above 0 for a perspective camera");
    }
    return lens;
}

void read_light_and_lens(Table& table, Section section, const std::string& key,
                         Blueprint& blueprint) {
    if (section == Section::lights) {
        blueprint.node.light = read_light(table);
        blueprint.light_key = key;
    } else if (const Value* given = table.get("light")) {
        Table light(*given);
        blueprint.node.light = read_light(light);
        blueprint.light_key = key + ".light";
        light.finish();
    }
    if (section == Section::cameras) {
        blueprint.node.camera = read_lens(table);
    } else if (const Value* given = table.get("camera")) {
        Table lens(*given);
        blueprint.node.camera = read_lens(lens);
        lens.finish();
    }
}

const std::shared_ptr<const Blueprint>& read_group(Reader& reader, Group& group,
                                                   const Value& reference) {
    if (group.being_read) {
        reference.fail("group " + in_quotes(group.definition->key) + " contains itself");
    }
    if (!group.blueprint) {
        group.being_read = true;
        Blueprint blueprint;
        blueprint.children =
            read_siblings(reader, group.definition, Section::nodes,
                          "groups." + toml_key(group.definition->key), blueprint.tally);
        group.blueprint = std::make_shared<const Blueprint>(std::move(blueprint));
        group.being_read = false;
    }
    return group.blueprint;
}

void read_contents(Reader& reader, Table& table, const std::string& key, Blueprint& blueprint) {
    blueprint.copies = read_copies(table);
    const std::shared_ptr<const Mesh> mesh = read_geometry(reader, table, blueprint);
    std::shared_ptr<const Material> material;
    if (const Value* given = mesh || table.get("model") ? table.get("material") : nullptr) {
        material = given->is_table() ? read_material(reader, *given, key + ".material")
                                     : reader.materials.find(*given, "material");
    }
    for (const std::string_view name : {"color", "map", "shader", "parameters"}) {
        const Value* stray = table.value().find(name);
        if (stray != nullptr && mesh && std::ranges::count(table.known(), name) == 0) {
            stray->fail(fmt::format("'{0}' belongs to the material: write material.{0}", name));
        }
    }
    if (mesh) {
        blueprint.node.parts.push_back({mesh, material});
    }
    blueprint.model = read_model_node(reader, table, key, material);
    if (blueprint.model) {
        blueprint.tally.add(tally_of(*blueprint.model));
    }
    if (const Value* name = table.get("group")) {
        blueprint.group = read_group(reader, reader.groups.find(*name, "group"), *name);
        blueprint.tally.add(blueprint.group->tally);
    }
    blueprint.children = read_siblings(reader, table.get("children"), Section::nodes,
                                       key + ".children", blueprint.tally);
}

/// Adds the node itself to the tally of its contents, and multiplies by its copies.
void count_node(Blueprint& blueprint) {
    Tally& tally = blueprint.tally;
    tally.still = tally.still && !blueprint.node.light && !blueprint.node.camera;
    blueprint.instanced = tally.still;
    const double copies = blueprint.copies ? blueprint.copies->count : 1;
    tally.nodes = copies * (tally.nodes + 1);
    tally.primitives *= copies;
    tally.keyframes *= copies;
    tally.depth += 1;
    if (blueprint.track) {
        tally.add({.keyframes = static_cast<double>(blueprint.track->position.times.size()),
                   .still = false});
    }
}

/// A misspelled name in an override would add a node, and leave the intended one as it was.
void check_complete(const Reader& reader, const Value& value, const Value& siblings,
                    Section section) {
    const bool overrides = value.layer() > reader.first_layer;
    const auto has = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::any_of(keys, [&](auto name) { return value.find(name) != nullptr; });
    };
    std::string_view needed;
    if (section == Section::nodes &&
        !has({"shape", "mesh", "model", "group", "light", "camera", "children"})) {
        needed = "a shape, mesh, model, group, light, camera or children";
    } else if (section == Section::lights && overrides && !has({"type"})) {
        needed = "a 'type'";
    } else if (section == Section::cameras && overrides && !has({"position"})) {
        needed = "a 'position'";
    } else {
        return;
    }
    std::vector<std::string_view> earlier;
    for (const Value& sibling : siblings.items) {
        if (sibling.layer() < value.layer()) {
            earlier.emplace_back(sibling.key);
        }
    }
    value.fail(fmt::format("{} is new, so it needs {}{}", in_quotes(value.key), needed,
                           earlier.empty() ? "" : suggest_name(value.key, earlier)));
}

/// Null if it is switched off.
std::shared_ptr<const Blueprint> read_node(Reader& reader, const Value& value, Section section,
                                           const std::string& key) {
    constexpr std::size_t longest_name = 200;
    if (value.key.size() > longest_name) {
        value.fail(fmt::format("a node's name can have at most {} bytes", longest_name));
    }
    Tally{.depth = ++reader.nesting}.check(value);
    Table table(value);
    Blueprint blueprint{.node = {.name = value.key}, .key = key};
    read_placement(reader, table, section != Section::nodes, blueprint);
    read_light_and_lens(table, section, key, blueprint);
    read_contents(reader, table, key, blueprint);
    const bool enabled = table.read("enabled", true);
    table.finish();
    count_node(blueprint);
    --reader.nesting;
    return enabled ? std::make_shared<const Blueprint>(std::move(blueprint)) : nullptr;
}

Blueprints read_siblings(Reader& reader, const Value* siblings, Section section,
                         const std::string& key, Tally& tally) {
    Blueprints blueprints;
    for (const Value& value : entries_of(siblings)) {
        const std::string own_key = key + "." + toml_key(value.key);
        if (const auto lit = reader.model_lights.find(own_key); lit != reader.model_lights.end()) {
            Table table(value);
            std::optional<Light>& light = reader.document.scene.node(lit->second).light;
            light = read_light(table, *light);
            light = table.read("enabled", true) ? light : std::nullopt;
            table.finish();
            continue;
        }
        const auto blueprint = read_node(reader, value, section, own_key);
        check_complete(reader, value, *siblings, section);
        if (blueprint) {
            blueprints.push_back(blueprint);
            tally.add(blueprint->tally);
            tally.check(value);
        }
    }
    return blueprints;
}

/// Gives a key to each light of the model that the file extends.
void name_model_lights(Reader& reader) {
    const Scene& model = reader.document.scene;
    for (NodeId id = 0; id < model.size(); ++id) {
        if (model.node(id).light) {
            std::string key = "lights." + toml_key(model.node(id).name);
            if (model.node(id).name.empty() || reader.model_lights.contains(key)) {
                key = fmt::format("lights.{}", id);
            }
            reader.model_lights[key] = id;
            reader.document.light_keys[id] = key;
        }
    }
}

}  // namespace

Blueprints read_nodes(Reader& reader, const Value& root) {
    name_model_lights(reader);
    for (const Value& group : entries_of(root.find("groups"))) {
        reader.groups.by_name[group.key] = {&group};
    }
    Tally tally = tally_of(reader.document.scene);
    const double model_keyframes = tally.keyframes;
    Blueprints roots;
    for (const auto& [key, section] :
         {std::pair("cameras", Section::cameras), std::pair("nodes", Section::nodes),
          std::pair("lights", Section::lights)}) {
        const Blueprints more = read_siblings(reader, root.find(key), section, key, tally);
        roots.insert(roots.end(), more.begin(), more.end());
    }
    // Each animation of an extended model gets a copy of the file's keyframes.
    const auto animations = static_cast<double>(reader.document.scene.animations.size());
    Tally{.keyframes = (tally.keyframes - model_keyframes) * animations}.check(
        root.find("nodes") ? *root.find("nodes") : root);
    for (auto& [name, group] : reader.groups.by_name) {
        read_group(reader, group, *group.definition);  // An unused one is checked, too.
    }
    return roots;
}

}  // namespace bitsal::io::scene_file
