// Counts what a scene holds.
#pragma once

#include <bitsal/scene.h>

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace bitsal::cli {

/// What is drawn, counting every instance.
struct Geometry {
    std::size_t triangles = 0;
    std::size_t lines = 0;
    std::size_t points = 0;
    std::size_t vertices = 0;

    void add(const Node& node);
};

/// Pairs such as {"triangles", 12}. Meshes, materials and textures that are shared count once.
std::vector<std::pair<std::string_view, std::size_t>> take_census(const Scene& scene);

struct TreeRow {
    NodeId node = 0;
    std::size_t depth = 0;
};

/// Every node, each followed by its descendants.
std::vector<TreeRow> depth_first(const Scene& scene);

}  // namespace bitsal::cli
