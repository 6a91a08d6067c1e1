// Model files as parts of a scene.
#include <bitsal/error.h>
#include <bitsal/limits.h>

#include "io/readers.h"
#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

const Scene& model_file(Reader& reader, const Value& name) {
    const std::filesystem::path path = reader.find_file(name);
    if (const auto known = reader.models.find(path); known != reader.models.end()) {
        return known->second;
    }
    Document model;
    try {
        model = read_model(path, {.roots = reader.options.roots});
    } catch (const Error& error) {
        name.fail(error.what());
    }
    const auto append = [](auto& all, const auto& more) {
        all.insert(all.end(), more.begin(), more.end());
    };
    append(reader.document.warnings, model.warnings);
    append(reader.document.missing, model.missing);
    append(reader.document.files, model.files);
    return reader.models.emplace(path, std::move(model.scene)).first->second;
}

void keep_one_animation(Scene& model, const Value* name) {
    auto chosen = model.animations.begin();
    if (name) {
        chosen = std::ranges::find(model.animations, name->text(), &Animation::name);
        if (chosen == model.animations.end() && !name->text().empty()) {
            std::vector<std::string_view> names(model.animations.size());
            std::ranges::transform(model.animations, names.begin(), &Animation::name);
            fail_unknown(*name, "animation", name->text(), names);
        }
    }
    model.animations =
        chosen == model.animations.end() ? std::vector<Animation>() : std::vector{*chosen};
}

}  // namespace

Model read_model_node(Reader& reader, Table& node, const std::string& key,
                      const std::shared_ptr<const Material>& material) {
    const Value* name = node.get("model");
    if (!name) {
        return nullptr;
    }
    const Scene& original = model_file(reader, *name);
    spend(reader.model_nodes, original.size(), limits::nodes, "nodes and copies", node.value());
    Scene model = original;
    keep_one_animation(model, node.get("animation"));
    for (NodeId id = 0; id < model.size(); ++id) {
        model.node(id).camera.reset();  // It would take over the view.
        for (Part& part : model.node(id).parts) {
            part.material = material ? material : part.material;
        }
    }
    if (const Value* chosen = node.one_of({"material", "materials"});
        !chosen || chosen->key == "materials") {
        const std::set<std::string> names =
            edit_materials(reader, model, chosen, key + ".materials");
        for (const Value& edit : entries_of(chosen)) {
            if (!names.contains(edit.key)) {
                fail_unknown(edit, "material", edit.key, {names.begin(), names.end()});
            }
        }
    }
    return std::make_shared<const Scene>(std::move(model));
}

Tally tally_of(const Scene& scene) {
    Tally tally{.still = scene.animations.empty()};
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        const auto copies = static_cast<double>(std::max<std::size_t>(node.instances.size(), 1));
        tally.nodes += copies;
        for (const Part& part : node.parts) {
            tally.primitives += copies * static_cast<double>(part.mesh->primitive_count());
        }
        tally.still = tally.still && !node.skin && !node.light;
    }
    if (!scene.animations.empty()) {
        for (const Track& track : scene.animations[0].tracks) {
            for (const Curve* curve :
                 {&track.position, &track.rotation, &track.scale, &track.morph_weights}) {
                // A keyframe of a whole transform has ten numbers.
                tally.keyframes += static_cast<double>(curve->values.size()) / 10;
            }
        }
    }
    return tally;
}

void add_model(Scene& scene, const Scene& model, NodeId parent, std::vector<Track>& tracks) {
    // A model may list a child before its parent, and a parent has to be added first.
    std::vector<std::optional<NodeId>> added(model.size());
    std::vector<NodeId> climbed;
    for (NodeId start = 0; start < model.size(); ++start) {
        for (std::optional<NodeId> id = start; id && !added[*id]; id = model.parent(*id)) {
            climbed.push_back(*id);
        }
        for (; !climbed.empty(); climbed.pop_back()) {
            const std::optional<NodeId> above = model.parent(climbed.back());
            added[climbed.back()] =
                scene.add(model.node(climbed.back()), above ? added[*above] : parent);
        }
    }
    std::map<const Skin*, std::shared_ptr<const Skin>> skins;
    for (const std::optional<NodeId> id : added) {
        std::shared_ptr<const Skin>& skin = scene.node(*id).skin;
        if (skin && !skins.contains(skin.get())) {
            Skin renumbered = *skin;
            for (NodeId& joint : renumbered.joints) {
                joint = *added.at(joint);
            }
            skins[skin.get()] = std::make_shared<const Skin>(std::move(renumbered));
        }
        skin = skin ? skins[skin.get()] : nullptr;
    }
    for (const Animation& animation : model.animations) {
        for (const Track& track : animation.tracks) {
            tracks.emplace_back(track).node = *added.at(track.node);
        }
    }
}

}  // namespace bitsal::io::scene_file
