#include "cli/census.h"

#include <unordered_set>

namespace bitsal::cli {
namespace {

std::unordered_set<const Material*> materials_of(const Scene& scene) {
    std::unordered_set<const Material*> materials;
    for (NodeId id = 0; id < scene.size(); ++id) {
        for (const Part& part : scene.node(id).parts) {
            materials.insert(part.material.get());
        }
    }
    materials.erase(nullptr);
    return materials;
}

}  // namespace

std::size_t count_textures(const Document& document) {
    std::unordered_set<const TextureSource*> sources;
    const auto add_maps = [&sources](const ParameterValues& parameters) {
        for (const auto& [name, value] : parameters) {
            if (const auto* texture = std::get_if<Texture>(&value)) {
                sources.insert(texture->source.get());
            }
        }
    };
    for (const Material* material : materials_of(document.scene)) {
        sources.insert(material->base_map.source.get());
        add_maps(material->parameters);
        for (const Pass& pass : material->passes) {
            add_maps(pass.parameters);
        }
    }
    add_maps(document.settings.parameters);
    for (const ScreenPass& pass : document.settings.screen_passes) {
        add_maps(pass.parameters);
    }
    sources.erase(nullptr);
    return sources.size();
}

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

std::vector<std::pair<std::string_view, std::size_t>> take_census(const Document& document) {
    const Scene& scene = document.scene;
    Geometry geometry;
    std::unordered_set<const Mesh*> meshes;
    std::unordered_set<const Skin*> skins;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        geometry.add(node);
        skins.insert(node.skin.get());
        for (const Part& part : node.parts) {
            meshes.insert(part.mesh.get());
        }
    }
    skins.erase(nullptr);
    return {{"triangles", geometry.triangles},
            {"lines", geometry.lines},
            {"points", geometry.points},
            {"vertices", geometry.vertices},
            {"nodes", scene.size()},
            {"meshes", meshes.size()},
            {"materials", materials_of(scene).size()},
            {"textures", count_textures(document)},
            {"skins", skins.size()}};
}

}  // namespace bitsal::cli
