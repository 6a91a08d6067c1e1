#include <bitsal/error.h>
#include <bitsal/scene.h>

#include <algorithm>
#include <cmath>

namespace bitsal {

NodeId Scene::add(Node node, std::optional<NodeId> parent) {
    if (parent && *parent >= size()) {
        throw Error("the parent of node '" + node.name + "' is not in the scene");
    }
    nodes_.push_back(std::move(node));
    parents_.push_back(parent);
    return size() - 1;
}

std::optional<NodeId> Scene::find(std::string_view name) const {
    const auto found = std::ranges::find(nodes_, name, &Node::name);
    if (found == nodes_.end()) {
        return std::nullopt;
    }
    return static_cast<NodeId>(found - nodes_.begin());
}

std::vector<NodeId> Scene::children(NodeId id) const {
    std::vector<NodeId> found;
    for (NodeId other = 0; other < size(); ++other) {
        if (parents_[other] == id) {
            found.push_back(other);
        }
    }
    return found;
}

glm::dmat4 Scene::world_from_local(NodeId id) const {
    glm::dmat4 matrix = node(id).parent_from_local;
    for (auto above = parent(id); above; above = parent(*above)) {
        matrix = node(*above).parent_from_local * matrix;
    }
    return matrix;
}

glm::dmat4 Scene::local_from_world(std::optional<NodeId> id) const {
    if (!id) {
        return glm::dmat4(1);
    }
    const glm::dmat4 matrix = world_from_local(*id);
    const glm::dmat3 axes(matrix);
    // Rounding leaves a flattened space with a trace of volume, so compare with the axes' lengths.
    const double box = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    if (std::abs(glm::determinant(axes)) <= 1e-14 * box) {
        throw Error("node '" + node(*id).name +
                    "' is scaled to zero, so nothing under it can be placed in the world");
    }
    // Inverting the parts keeps the last row exactly 0 0 0 1.
    return glm::dmat4(glm::inverse(axes)) * Transform{.position = -matrix[3]}.matrix();
}

void Scene::set_world_from_local(NodeId id, const glm::dmat4& matrix) {
    node(id).parent_from_local = local_from_world(parent(id)) * matrix;
}

void Scene::set_parent(NodeId id, std::optional<NodeId> parent) {
    for (auto above = parent; above; above = parents_.at(*above)) {
        if (*above == id) {
            throw Error("node '" + node(id).name + "' cannot go under '" + node(*parent).name +
                        "': it would be its own ancestor");
        }
    }
    node(id).parent_from_local = local_from_world(parent) * world_from_local(id);
    parents_[id] = parent;
}

std::vector<TreeRow> depth_first(const Scene& scene) {
    // Filled backward, so that the stack gives siblings in their own order.
    std::vector<std::vector<NodeId>> children(scene.size());
    std::vector<TreeRow> stack;
    for (NodeId id = scene.size(); id-- > 0;) {
        if (const std::optional<NodeId> parent = scene.parent(id)) {
            children[*parent].push_back(id);
        } else {
            stack.push_back({id, 0});
        }
    }
    std::vector<TreeRow> rows;
    while (!stack.empty()) {
        rows.push_back(stack.back());
        stack.pop_back();
        for (const NodeId child : children[rows.back().node]) {
            stack.push_back({child, rows.back().depth + 1});
        }
    }
    return rows;
}

}  // namespace bitsal
