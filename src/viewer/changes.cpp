#include "viewer/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace bitsal::viewer {
namespace {

/// Every control whose value may differ between the two.
Controls suspect_controls(const Document& loaded, const Document& shown,
                          const ShaderCatalog& shaders) {
    Controls controls = settings_controls();
    std::set<std::string> seen;
    const auto add = [&](const Controls& more) {
        for (const Control& control : more) {
            if (seen.insert(control.key).second) {
                controls.push_back(control);
            }
        }
    };
    const auto add_groups = [&](const std::vector<ControlGroup>& groups) {
        for (const ControlGroup& group : groups) {
            add(group.controls);
        }
    };
    add_groups(screen_pass_controls(shown.settings, shaders));
    for (const auto& [id, key] : shown.light_keys) {
        if (seen.insert(key).second) {
            add(light_controls(key));
        }
    }
    // The parameters that all materials share are reached through any that uses them.
    const bool shares_parameters = !shown.settings.parameters.empty();
    for (const auto& [material, key] : shown.material_keys) {
        if (shares_parameters || !loaded.material_keys.contains(material)) {
            add_groups(material_controls(*material, key, shown.settings, shaders));
        }
    }
    return controls;
}

/// A scene file that lacks these keys infers them from their neighbors, so they are spelled out.
bool follows_from(const std::string& key, const std::string& changed_key) {
    const std::string table = changed_key.substr(0, changed_key.rfind('.') + 1);
    return (key == "fog.mode" && table == "fog.") ||
           (key == table + "alpha_mode" && changed_key == table + "color");
}

bool same_place(const Scene& a, const Scene& b, NodeId id) {
    return id < a.size() && id < b.size() && a.node(id).name == b.node(id).name &&
           a.parent(id) == b.parent(id) &&
           a.node(id).parent_from_local == b.node(id).parent_from_local;
}

/// Empty if a scene file cannot put the node there.
std::vector<std::string> placement_of(const Document& loaded, const Document& shown, NodeId id) {
    const auto key = shown.node_keys.find(id);
    const std::optional<Transform> parts = decompose(shown.scene.node(id).parent_from_local);
    if (key == shown.node_keys.end() || !parts ||
        shown.scene.parent(id) != loaded.scene.parent(id) || has_track(shown.scene, id)) {
        return {};
    }
    const auto line = [&](const char* name, const glm::dvec3& v) {
        return fmt::format("{}.{}={:.12g},{:.12g},{:.12g}", key->second, name, v.x, v.y, v.z);
    };
    return {line("position", parts->position),
            line("rotation", euler_from_rotation(parts->rotation)), line("scale", parts->scale)};
}

/// Nodes are known by their numbers, so moves survive only a reload that keeps the hierarchy.
void carry_moves(const Scene& loaded, const Scene& shown, const std::vector<NodeId>& moved,
                 Scene& reloaded) {
    bool same_tree = loaded.size() == reloaded.size();
    for (NodeId id = 0; same_tree && id < loaded.size(); ++id) {
        same_tree = loaded.node(id).name == reloaded.node(id).name &&
                    loaded.parent(id) == reloaded.parent(id);
    }
    if (!same_tree || moved.empty()) {
        return;
    }
    Scene carried = shown;
    for (NodeId id = 0; id < loaded.size(); ++id) {
        carried.node(id) = reloaded.node(id);
        if (same_place(loaded, reloaded, id) || shown.parent(id) != loaded.parent(id)) {
            carried.node(id).parent_from_local = shown.node(id).parent_from_local;
        }
    }
    carried.animations = std::move(reloaded.animations);
    reloaded = std::move(carried);
}

}  // namespace

bool has_track(const Scene& scene, NodeId id) {
    return std::ranges::any_of(scene.animations, [id](const Animation& animation) {
        return std::ranges::count(animation.tracks, id, &Track::node) > 0;
    });
}

Changes find_changes(const Document& loaded, const Document& shown, const ShaderCatalog& shaders) {
    const Controls controls = suspect_controls(loaded, shown, shaders);
    Changes changes;
    // Setting one value may clear another, so the changes are replayed to see what else they need.
    Document replayed = loaded;
    for (const Control& control : controls) {
        FieldValue value = control.get(shown);
        if (value != control.get(loaded) || value != control.get(replayed)) {
            control.set(replayed, value);
            changes.values.push_back({control, std::move(value)});
        }
    }
    for (const Control& control : controls) {
        const auto is_it = [&](const Change& one) { return one.control.key == control.key; };
        const auto implies_it = [&](const Change& one) {
            return follows_from(control.key, one.control.key);
        };
        if (std::ranges::any_of(changes.values, implies_it) &&
            std::ranges::none_of(changes.values, is_it)) {
            changes.values.push_back({control, control.get(shown)});
        }
    }
    for (NodeId id = 0; id < shown.scene.size(); ++id) {
        if (!same_place(loaded.scene, shown.scene, id)) {
            changes.moved_nodes.push_back(id);
            const std::vector<std::string> lines = placement_of(loaded, shown, id);
            changes.placements.insert(changes.placements.end(), lines.begin(), lines.end());
            changes.every_move_placed = changes.every_move_placed && !lines.empty();
        }
    }
    return changes;
}

Document carry_changes(const Document& loaded, const Document& shown, const ShaderCatalog& shaders,
                       Document reloaded) {
    Changes changes = find_changes(loaded, shown, shaders);
    std::erase_if(changes.values, [&](const Change& change) {
        return change.control.get(reloaded) != change.control.get(loaded);
    });
    for (const Change& change : changes.values) {
        change.control.set(reloaded, change.value);
    }
    carry_moves(loaded.scene, shown.scene, changes.moved_nodes, reloaded.scene);
    return reloaded;
}

std::vector<std::string> as_overrides(const Changes& changes, const Document& shown,
                                      const LoadOptions& options) {
    std::vector<std::string> overrides = options.overrides;
    const auto add = [&](const Control& control) {
        const std::string text = control.key + "=" + value_text(control.info, control.get(shown));
        std::erase_if(overrides, [&](const std::string& earlier) {
            return earlier.starts_with(control.key + "=");
        });
        overrides.push_back(text);
    };
    for (const Control& control : settings_controls()) {
        if (options.flags.contains(control.info.flag)) {
            add(control);
        }
    }
    for (const Change& change : changes.values) {
        if (change.control.can_be_saved) {
            add(change.control);
        }
    }
    overrides.insert(overrides.end(), changes.placements.begin(), changes.placements.end());
    return overrides;
}

std::string left_out_of_overrides(const Changes& changes) {
    const bool samplers = std::ranges::any_of(
        changes.values, [](const Change& change) { return !change.control.can_be_saved; });
    if (changes.every_move_placed) {
        return samplers ? "samplers" : "";
    }
    return samplers ? "samplers and moves that have no key in a scene file"
                    : "moves that have no key in a scene file";
}

}  // namespace bitsal::viewer
