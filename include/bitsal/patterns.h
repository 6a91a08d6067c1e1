// Procedural textures. A pattern gives the linear color and alpha at a UV, and `paint` turns it
// into pixels. The checker, tiles, noise and ripples repeat without a seam.
#pragma once

#include <bitsal/image.h>
#include <bitsal/ramp.h>

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>

namespace bitsal {

using Pattern = std::function<glm::vec4(const glm::dvec2& uv)>;

/// 8-bit sRGB, from the pattern at the center of each texel.
Image paint(const Pattern& pattern, const glm::ivec2& size = {256, 256});

/// The colors take turns along each row and column.
struct Checker {
    std::vector<glm::vec4> colors{{0.8f, 0.8f, 0.8f, 1}, {0.1f, 0.1f, 0.1f, 1}};
    glm::ivec2 cells{2, 2};

    glm::vec4 operator()(const glm::dvec2& uv) const;
};

/// Smooth random values, as a sum of ever finer and fainter layers.
struct Noise {
    Ramp ramp;
    glm::ivec2 cells{4, 4};  ///< Of the coarsest layer.
    int octaves = 4;
    std::uint32_t seed = 0;

    double value(const glm::dvec2& uv) const;  ///< From 0 to 1.
    glm::vec4 operator()(const glm::dvec2& uv) const { return ramp.at(value(uv)); }
};

/// A checker with grout between its cells: a floor, or with `stagger` a brick wall.
struct Tiles {
    Checker checker{{{0.7f, 0.62f, 0.5f, 1}, {0.3f, 0.12f, 0.07f, 1}}, {4, 4}};
    glm::vec4 grout{0.08f, 0.07f, 0.06f, 1};
    double gap = 0.04;        ///< The grout's width, as a fraction of a tile's shorter side.
    double stagger = 0;       ///< How far every other row is shifted, in tiles.
    double variation = 0.15;  ///< How much brighter or darker a tile may be,
    double mottle = 0.15;     ///< and a spot within it.
    std::uint32_t seed = 0;

    glm::vec4 operator()(const glm::dvec2& uv) const;
};

struct Gradient {
    enum class Direction : std::uint8_t { u, v, radial };

    Ramp ramp;
    Direction direction = Direction::u;

    glm::vec4 operator()(const glm::dvec2& uv) const;
};

/// A leaf that points up, with an alpha of 0 around it. The ramp runs from stalk to tip.
struct Leaf {
    Ramp ramp{{{0.05f, 0.16f, 0.02f, 1}, {0.2f, 0.36f, 0.04f, 1}}};
    glm::vec4 vein{0.3f, 0.42f, 0.1f, 1};

    glm::vec4 operator()(const glm::dvec2& uv) const;
};

/// A tangent-space normal map of bumps as high as the noise. Green is up, as in glTF.
struct Ripples {
    Noise noise{.cells = {6, 6}, .octaves = 2};
    double strength = 0.5;  ///< The height of the bumps, as a fraction of their width.

    glm::vec4 operator()(const glm::dvec2& uv) const;
};

}  // namespace bitsal
