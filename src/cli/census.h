// Counts what a scene holds.
#pragma once

#include <bitsal/load.h>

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
std::vector<std::pair<std::string_view, std::size_t>> take_census(const Document& document);
std::size_t count_textures(const Document& document);

}  // namespace bitsal::cli
