#pragma once

#include <bitsal/animation.h>
#include <bitsal/camera.h>
#include <bitsal/light.h>
#include <bitsal/material.h>
#include <bitsal/mesh.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitsal {

/// A mesh and the material that it is drawn with.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;  ///< Null for the default `Material`.
};

/// A skinned vertex goes where its joints take it; its own node's transform is ignored.
struct Skin {
    std::vector<NodeId> joints;
    std::vector<glm::dmat4> joint_from_mesh;  ///< The inverse bind matrices, one a joint.
};

struct Node {
    std::string name;
    /// The local transform. It is a matrix because re-parenting can shear it.
    glm::dmat4 parent_from_local{1.0};
    std::vector<Part> parts;
    /// If not empty, the parts are drawn once for each of these `local_from_instance` matrices.
    std::vector<glm::dmat4> instances;
    std::shared_ptr<const Skin> skin;
    std::vector<float> morph_weights;
    std::optional<Lens> camera;
    std::optional<Light> light;
};

/// A hierarchy of nodes. Copies are cheap: they share meshes and materials.
class Scene {
public:
    NodeId add(Node node, std::optional<NodeId> parent = {});

    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    Node& node(NodeId id) { return nodes_.at(id); }
    const Node& node(NodeId id) const { return nodes_.at(id); }
    std::optional<NodeId> parent(NodeId id) const { return parents_.at(id); }

    /// The first node of that name.
    std::optional<NodeId> find(std::string_view name) const;

    /// In the order that they were added. It visits every node.
    std::vector<NodeId> children(NodeId id) const;

    /// The product of the local transforms from the root down, without animation. Nothing is
    /// cached, so a change reaches every descendant at once.
    glm::dmat4 world_from_local(NodeId id) const;

    /// Sets the local transform that puts the node there. Throws `Error` if an ancestor has a
    /// scale of zero.
    void set_world_from_local(NodeId id, const glm::dmat4& matrix);

    /// Keeps the world transform and recomputes the local one. Throws `Error`, changing nothing,
    /// for a cycle or a parent with a scale of zero.
    void set_parent(NodeId id, std::optional<NodeId> parent);

    std::vector<Animation> animations;

private:
    glm::dmat4 local_from_world(std::optional<NodeId> id) const;

    std::vector<Node> nodes_;
    std::vector<std::optional<NodeId>> parents_;
};

struct TreeRow {
    NodeId node = 0;
    int depth = 0;
};

/// Every node, each followed by its descendants.
std::vector<TreeRow> depth_first(const Scene& scene);

/// The animation of that name, or else of that number from 0, since files often give all the same
/// name. With no name, the first. Null if there is none.
const Animation* find_animation(const Scene& scene, std::string_view name);

/// A scene at one moment, indexed by `NodeId`.
struct Pose {
    std::vector<glm::dmat4> world_from_local;
    std::vector<std::vector<float>> morph_weights;
};

/// Plays what `find_animation` finds, at `seconds`. Throws `Error` for an unknown name.
Pose pose_scene(const Scene& scene, double seconds = 0, std::string_view animation = {});

}  // namespace bitsal
