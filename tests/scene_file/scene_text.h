#pragma once

#include <bitsal/load.h>

#include "io/scratch_folder.h"

namespace bitsal::test {

inline Document load_text(std::string_view text, const std::vector<std::string>& overrides = {}) {
    return load(ScratchFolder().write("scene.toml", text), {.overrides = overrides});
}

inline void check_mistake(std::string_view text, const std::string& words,
                          const std::vector<std::string>& overrides = {}) {
    check_mentions(failure_of([&] { load_text(text, overrides); }), words);
}

inline NodeId id_of(const Document& document, std::string_view name) {
    const std::optional<NodeId> id = document.scene.find(name);
    INFO(name);
    REQUIRE(id);
    return *id;
}

inline const Node& node_of(const Document& document, std::string_view name) {
    return document.scene.node(id_of(document, name));
}

inline const Material& material_of(const Document& document, std::string_view name) {
    return *node_of(document, name).parts.at(0).material;
}

/// Where a point of the node is in the world.
inline glm::vec3 placed(const Document& document, std::string_view name,
                        const glm::dvec3& point = {0, 0, 0}, double seconds = 0) {
    return pose_scene(document.scene, seconds).world_from_local[id_of(document, name)] *
           glm::dvec4(point, 1);
}

}  // namespace bitsal::test
