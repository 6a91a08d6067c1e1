// A glTF file is read in two passes. The first checks the JSON and adds up what the scene needs,
// so that a broken or oversized file is refused at once. The second reads the binary data.
#include "io/gltf/animations.h"
#include "io/gltf/extensions.h"
#include "io/gltf/instances.h"
#include "io/gltf/meshes.h"
#include "io/gltf/optics.h"
#include "io/gltf/uri.h"
#include "io/image_decode.h"
#include "io/readers.h"

namespace bitsal::io {
namespace gltf {
namespace {

class SceneReader {
public:
    SceneReader(Asset& asset, std::string_view scene)
        : asset_(asset),
          hierarchy_(read_hierarchy(asset.root, scene)),
          buffers_(asset),
          meshes_(asset, buffers_),
          target_counts_(hierarchy_.nodes.size()) {}

    void plan() {
        for (NodeId id = 0; id < hierarchy_.nodes.size(); ++id) {
            if (const PlacedNode& node = hierarchy_.nodes[id]; node.shown && node.json["mesh"]) {
                plan_mesh(id, node.json);
            }
        }
        meshes_.claim();
        channels_ = plan_animations(asset_, buffers_, hierarchy_, target_counts_);
        asset_.budget.check();
    }

    Scene read() {
        buffers_.decompress();
        meshes_.read();
        Scene scene;
        for (const PlacedNode& node : hierarchy_.nodes) {
            scene.add(read_node(node), node.parent);
        }
        scene.animations = read_animations(asset_.root, reader_, hierarchy_, channels_);
        return scene;
    }

private:
    void plan_mesh(NodeId id, const Json& node) {
        const MeshParts& mesh = meshes_.plan(node["mesh"]);
        const std::size_t instances = find_instances(asset_, buffers_, node).count;
        const std::size_t copies = std::max<std::size_t>(instances, 1);
        node_count_ += copies - 1;
        if (node_count_ > limits::nodes) {
            node.fail("takes the scene past the limit of " + std::to_string(limits::nodes) +
                      " nodes and instances");
        }
        shape_count_ += copies * mesh.shape_count;
        if (shape_count_ > limits::triangles) {
            node.fail("takes the scene past the limit of " + std::to_string(limits::triangles) +
                      " triangles, lines and points");
        }
        if (const Json skin = node["skin"]) {
            // Its view must be known before views are decompressed.
            find_bind_matrices(skin.follow("skins"));
        }
        target_counts_[id] = mesh.target_count;
        asset_.budget.claim(instances, sizeof(glm::dmat4), node);
        asset_.budget.claim(mesh.parts.size(), sizeof(Part), node);
        asset_.budget.claim(mesh.target_count, sizeof(float), node);
    }

    Node read_node(const PlacedNode& placed) {
        const Json& json = placed.json;
        Node node{.name = name_or_number(json, "node", placed.index),
                  .parent_from_local = read_local_matrix(json)};
        if (!placed.shown) {
            return node;
        }
        if (json["mesh"]) {
            attach_mesh(json, node);
        }
        if (const Json camera = json["camera"]) {
            node.camera = read_lens(camera.follow("cameras"));
        }
        if (const Json light = json["extensions"]["KHR_lights_punctual"]) {
            node.light = read_light(light["light"]);
        }
        return node;
    }

    void attach_mesh(const Json& json, Node& node) {
        const MeshParts& mesh = meshes_.plan(json["mesh"]);
        node.parts = mesh.parts;
        node.instances = read_instances(reader_, find_instances(asset_, buffers_, json));
        if (mesh.target_count > 0) {
            std::vector<double> weights(mesh.target_count);
            (json["weights"] ? json : json["mesh"].follow("meshes"))["weights"].numbers(weights);
            node.morph_weights.assign(weights.begin(), weights.end());
        }
        if (const Json skin = json["skin"]; skin && mesh.joint_count > 0) {
            node.skin = shared_skin(skin);
            if (mesh.joint_count > node.skin->joints.size()) {
                skin.fail("has " + std::to_string(node.skin->joints.size()) +
                          " joints, but the mesh uses joint " +
                          std::to_string(mesh.joint_count - 1));
            }
        }
    }

    std::shared_ptr<const Skin> shared_skin(const Json& reference) {
        std::shared_ptr<const Skin>& skin = skins_[reference.whole()];
        if (!skin) {
            skin = std::make_shared<Skin>(read_skin(reference.follow("skins")));
        }
        return skin;
    }

    std::optional<Accessor> find_bind_matrices(const Json& skin) {
        const Json reference = skin["inverseBindMatrices"];
        if (!reference) {
            return std::nullopt;
        }
        Accessor accessor = find_accessor(buffers_, reference, 16);
        if (accessor.count < skin["joints"].size()) {
            reference.fail("has fewer matrices than the skin has joints");
        }
        // Spare matrices are allowed, and must cost nothing.
        accessor.count = skin["joints"].size();
        return accessor;
    }

    Skin read_skin(const Json& json) {
        Skin skin;
        for (const Json& joint : json["joints"].elements()) {
            skin.joints.push_back(hierarchy_.ids[joint.whole()].value());
        }
        skin.joint_from_mesh.assign(skin.joints.size(), glm::dmat4(1));
        if (const std::optional<Accessor> accessor = find_bind_matrices(json)) {
            const auto matrices = read_finite<glm::mat4>(reader_, *accessor);
            skin.joint_from_mesh.assign(matrices.begin(), matrices.end());
        }
        return skin;
    }

    Asset& asset_;
    const Hierarchy hierarchy_;
    Buffers buffers_;
    ByteReader reader_;
    Meshes meshes_;
    std::vector<std::size_t> target_counts_;
    std::vector<Channel> channels_;
    std::map<std::size_t, std::shared_ptr<const Skin>> skins_;
    std::size_t node_count_ = hierarchy_.nodes.size();
    std::size_t shape_count_ = 0;
};

/// An image that is not drawn may be missing, but no output may replace it.
void list_image_files(Asset& asset) {
    Document named;
    for (const Json& image : asset.root["images"].elements()) {
        if (const Json uri = image["uri"]; uri && !is_data_uri(uri)) {
            texture_file(file_name_of(uri), asset.finder, named);
        }
    }
    asset.document.files.insert(asset.document.files.end(), named.files.begin(), named.files.end());
}

}  // namespace
}  // namespace gltf

Document read_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    gltf::Asset asset(path, options);
    gltf::check_version_and_extensions(asset);
    gltf::list_image_files(asset);
    gltf::SceneReader reader(asset, options.scene);
    reader.plan();
    asset.document.scene = reader.read();
    gltf::meter_lights(asset);
    asset.document.warnings = asset.warnings();
    return std::move(asset.document);
}

}  // namespace bitsal::io
