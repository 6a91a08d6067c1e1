// Blueprints grow into the scene's nodes.
#include <utility>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

struct Builder {
    Document& document;
    std::vector<Track> tracks;

    /// `prefix` tells apart the nodes of each use of a group: "oak/trunk".
    void add_node(const Blueprint& blueprint, std::optional<NodeId> parent,
                  const std::string& prefix);
    NodeId add_contents(const Blueprint& blueprint, Node node, std::optional<NodeId> parent,
                        const std::string& prefix);
    void add_instances(const Blueprint& blueprint, NodeId holder, const std::string& prefix);
};

std::string prefix_under(const std::string& name) {
    constexpr std::size_t longest = 200;
    return name.size() < longest ? name + "/" : "";
}

void Builder::add_node(const Blueprint& blueprint, std::optional<NodeId> parent,
                       const std::string& prefix) {
    Node node = blueprint.node;
    node.name = prefix + node.name;
    const NodeId id = blueprint.copies
                          ? document.scene.add({node.name, node.parent_from_local}, parent)
                          : add_contents(blueprint, node, parent, prefix);
    if (prefix.empty()) {
        document.node_keys[id] = blueprint.key;
    }
    if (blueprint.track) {
        tracks.emplace_back(*blueprint.track).node = id;
    }
    if (blueprint.copies && blueprint.instanced) {
        add_instances(blueprint, id, prefix);
    } else if (blueprint.copies) {
        const std::string copy_prefix = prefix_under(node.name);
        std::size_t number = 0;
        for (const glm::dmat4& placement : blueprint.copies->place()) {
            node.name = copy_prefix + std::to_string(number++);
            node.parent_from_local = placement;
            add_contents(blueprint, node, id, prefix_under(node.name));
        }
    }
}

NodeId Builder::add_contents(const Blueprint& blueprint, Node node, std::optional<NodeId> parent,
                             const std::string& prefix) {
    const std::string group_prefix = prefix_under(node.name);
    const NodeId id = document.scene.add(std::move(node), parent);
    if (blueprint.node.light) {
        document.light_keys[id] = blueprint.light_key;
    }
    if (blueprint.model) {
        add_model(document.scene, *blueprint.model, id, tracks);
    }
    if (blueprint.group) {
        for (const auto& member : blueprint.group->children) {
            add_node(*member, id, group_prefix);
        }
    }
    for (const auto& child : blueprint.children) {
        add_node(*child, id, prefix);
    }
    return id;
}

/// Builds one copy aside, then draws each of its meshes at every placement.
void Builder::add_instances(const Blueprint& blueprint, NodeId holder, const std::string& prefix) {
    Document one;
    Builder{one}.add_contents(
        blueprint, {.name = document.scene.node(holder).name, .parts = blueprint.node.parts}, {},
        prefix);
    const std::vector<glm::dmat4> placements = blueprint.copies->place();
    const Pose pose = pose_scene(one.scene);
    for (NodeId id = 0; id < one.scene.size(); ++id) {
        Node node = std::move(one.scene.node(id));
        if (node.parts.empty()) {
            continue;
        }
        std::vector<glm::dmat4> within_copy = std::exchange(node.instances, {});
        within_copy.resize(std::max<std::size_t>(within_copy.size(), 1), glm::dmat4(1));
        node.instances.reserve(placements.size() * within_copy.size());
        for (const glm::dmat4& placement : placements) {
            const glm::dmat4 holder_from_node = placement * pose.world_from_local[id];
            for (const glm::dmat4& instance : within_copy) {
                node.instances.push_back(holder_from_node * instance);
            }
        }
        if (id == 0) {
            node.parent_from_local = blueprint.node.parent_from_local;
            document.scene.node(holder) = std::move(node);
        } else {
            node.parent_from_local = glm::dmat4(1);
            document.scene.add(std::move(node), holder);
        }
    }
}

}  // namespace

void build_scene(Document& document, const Blueprints& roots) {
    Builder builder{document};
    for (const auto& root : roots) {
        builder.add_node(*root, {}, "");
    }
    // The file's own motion plays along with whichever animation an extended model has.
    std::vector<Animation>& animations = document.scene.animations;
    if (animations.empty() && !builder.tracks.empty()) {
        animations.push_back({"scene"});
    }
    for (Animation& animation : animations) {
        animation.tracks.insert(animation.tracks.end(), builder.tracks.begin(),
                                builder.tracks.end());
    }
}

}  // namespace bitsal::io::scene_file
