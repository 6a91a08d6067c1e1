#include "io/gltf/hierarchy.h"

#include <bitsal/limits.h>

#include "io/files.h"

namespace bitsal::io::gltf {
namespace {

using Parents = std::vector<std::optional<std::size_t>>;

Parents read_parents(const Json& nodes) {
    if (nodes.size() > limits::nodes) {
        nodes.fail("is past the limit of " + std::to_string(limits::nodes) + " nodes");
    }
    Parents parents(nodes.size());
    for (std::size_t index = 0; index < parents.size(); ++index) {
        for (const Json& child : nodes.at(index)["children"].elements()) {
            std::optional<std::size_t>& parent = parents[child.index_in(nodes)];
            if (parent) {
                child.fail("node " + std::to_string(child.whole()) +
                           " is already a child of node " + std::to_string(*parent) +
                           ", and a node has one parent");
            }
            parent = index;
        }
    }
    return parents;
}

/// Each node climbs to an ancestor of known depth. Meeting its own trail means a cycle.
void check_depths(const Json& nodes, const Parents& parents) {
    constexpr std::size_t unknown = 0;
    constexpr std::size_t on_trail = ~unknown;
    std::vector<std::size_t> depths(parents.size(), unknown);
    std::vector<std::size_t> trail;
    for (std::size_t start = 0; start < parents.size(); ++start) {
        std::optional<std::size_t> node = start;
        for (; node && depths[*node] == unknown; node = parents[*node]) {
            depths[*node] = on_trail;
            trail.push_back(*node);
        }
        std::size_t depth = node ? depths[*node] : 0;
        if (depth == on_trail) {
            nodes.at(*node).fail("is its own ancestor: the nodes form a cycle");
        }
        for (; !trail.empty(); trail.pop_back()) {
            depths[trail.back()] = ++depth;
        }
        if (depth > limits::node_depth) {
            nodes.at(start).fail("is nested past the limit of " +
                                 std::to_string(limits::node_depth) + " levels");
        }
    }
}

std::optional<Json> choose_scene(const Json& root, std::string_view wanted) {
    const Json scenes = root["scenes"];
    if (wanted.empty()) {
        if (root["scene"]) {
            return root["scene"].follow("scenes");
        }
        return scenes.size() > 0 ? std::optional(scenes.at(0)) : std::nullopt;
    }
    std::optional<Json> numbered;
    std::string known;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        const std::string name(scenes.at(index)["name"].text(""));
        if (name == wanted) {
            return scenes.at(index);
        }
        if (std::to_string(index) == wanted) {
            numbered = scenes.at(index);
        }
        known += (index == 0 ? "" : ", ") + std::to_string(index) +
                 (name.empty() ? "" : " " + in_quotes(name));
    }
    if (!numbered) {
        root.fail("there is no scene " + in_quotes(wanted) + "; the file has " +
                  (known.empty() ? "none" : known));
    }
    return numbered;
}

/// With no scene, every tree is shown.
std::vector<std::size_t> find_roots(const std::optional<Json>& scene, const Parents& parents) {
    std::vector<std::size_t> roots;
    if (scene) {
        for (const Json& reference : (*scene)["nodes"].elements()) {
            roots.push_back(reference.index_in("nodes"));
            if (const auto parent = parents[roots.back()]) {
                reference.fail("a scene's root cannot also be a child of node " +
                               std::to_string(*parent));
            }
        }
        return roots;
    }
    for (std::size_t index = 0; index < parents.size(); ++index) {
        if (!parents[index]) {
            roots.push_back(index);
        }
    }
    return roots;
}

void place_tree(const Json& nodes, std::size_t root, bool shown, Hierarchy& hierarchy) {
    if (hierarchy.ids[root]) {
        return;
    }
    std::vector<PlacedNode> waiting{{nodes.at(root), root, std::nullopt, shown}};
    while (!waiting.empty()) {
        const PlacedNode node = waiting.back();
        waiting.pop_back();
        const auto id = static_cast<NodeId>(hierarchy.nodes.size());
        hierarchy.ids[node.index] = id;
        hierarchy.nodes.push_back(node);
        const Json children = node.json["children"];
        for (std::size_t i = children.size(); i-- > 0;) {
            const std::size_t child = children.at(i).whole();
            waiting.push_back({nodes.at(child), child, id, shown});
        }
    }
}

/// Some exporters leave a skeleton out of the scene, though its joints move a mesh in it.
void place_skeletons(const Json& root, const Parents& parents, Hierarchy& hierarchy) {
    std::vector<bool> used(root["skins"].size());
    for (const PlacedNode& node : hierarchy.nodes) {
        if (const Json skin = node.json["skin"]) {
            used[skin.index_in("skins")] = true;
        }
    }
    for (std::size_t skin = 0; skin < used.size(); ++skin) {
        if (!used[skin]) {
            continue;
        }
        for (const Json& joint : root["skins"].at(skin)["joints"].elements()) {
            std::size_t top = joint.index_in("nodes");
            while (!hierarchy.ids[top] && parents[top]) {
                top = *parents[top];
            }
            place_tree(root["nodes"], top, false, hierarchy);
        }
    }
}

}  // namespace

Hierarchy read_hierarchy(const Json& root, std::string_view scene) {
    const Json nodes = root["nodes"];
    const Parents parents = read_parents(nodes);
    check_depths(nodes, parents);
    Hierarchy hierarchy;
    hierarchy.nodes.reserve(parents.size());
    hierarchy.ids.resize(parents.size());
    for (const std::size_t tree : find_roots(choose_scene(root, scene), parents)) {
        place_tree(nodes, tree, true, hierarchy);
    }
    place_skeletons(root, parents, hierarchy);
    return hierarchy;
}

Transform read_rest_transform(const Json& node) {
    if (node["matrix"]) {
        const glm::dmat4 matrix = read_local_matrix(node);
        glm::dmat3 axes(matrix);
        const double handedness = glm::determinant(axes) < 0 ? -1 : 1;
        glm::dvec3 scale(0);
        for (int axis = 0; axis < 3; ++axis) {
            scale[axis] = handedness * glm::length(axes[axis]);
            axes[axis] /= scale[axis] == 0 ? 1 : scale[axis];
        }
        return {glm::dvec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
    }
    const glm::dvec4 xyzw = node["rotation"].vector(glm::dvec4(0, 0, 0, 1));
    return {node["translation"].vector(glm::dvec3(0)),
            glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw))),
            node["scale"].vector(glm::dvec3(1))};
}

glm::dmat4 read_local_matrix(const Json& node) {
    if (!node["matrix"]) {
        return read_rest_transform(node).matrix();
    }
    glm::dmat4 matrix(1);
    node["matrix"].numbers({&matrix[0].x, 16});
    return matrix;
}

}  // namespace bitsal::io::gltf
