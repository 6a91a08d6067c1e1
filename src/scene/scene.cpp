#include <bitsal/error.h>
#include <bitsal/scene.h>

#include <algorithm>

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

}  // namespace bitsal
