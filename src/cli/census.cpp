#include "cli/census.h"

#include <unordered_set>

namespace bitsal::cli {
namespace {

std::size_t count_textures(const std::unordered_set<const Material*>& materials) {
    std::unordered_set<const TextureSource*> sources;
    const auto add_maps = [&sources](const ParameterValues& parameters) {
        for (const auto& [name, value] : parameters) {
            if (const auto* texture = std::get_if<Texture>(&value)) {
                sources.insert(texture->source.get());
            }
        }
    };
    for (const Material* material : materials) {
        sources.insert(material->base_map.source.get());
        add_maps(material->parameters);
        for (const Pass& pass : material->passes) {
            add_maps(pass.parameters);
        }
    }
    sources.erase(nullptr);
    return sources.size();
}

}  // namespace

void Geometry::add(const Node& node) {
    const std::size_t copies = node.instances.empty() ? 1 : node.instances.size();
    for (const Part& part : node.parts) {
        const Topology topology = part.mesh->topology;
        std::size_t& primitives = topology == Topology::triangles ? triangles
                                  : topology == Topology::lines   ? lines
                                                                  : points;
        primitives += copies * part.mesh->primitive_count();
        vertices += copies * part.mesh->positions.size();
    }
}

std::vector<std::pair<std::string_view, std::size_t>> take_census(const Scene& scene) {
    Geometry geometry;
    std::unordered_set<const Mesh*> meshes;
    std::unordered_set<const Material*> materials;
    std::unordered_set<const Skin*> skins;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        geometry.add(node);
        skins.insert(node.skin.get());
        for (const Part& part : node.parts) {
            meshes.insert(part.mesh.get());
            materials.insert(part.material.get());
        }
    }
    materials.erase(nullptr);
    skins.erase(nullptr);
    return {{"triangles", geometry.triangles},
            {"lines", geometry.lines},
            {"points", geometry.points},
            {"vertices", geometry.vertices},
            {"nodes", scene.size()},
            {"meshes", meshes.size()},
            {"materials", materials.size()},
            {"textures", count_textures(materials)},
            {"skins", skins.size()}};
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

}  // namespace bitsal::cli
