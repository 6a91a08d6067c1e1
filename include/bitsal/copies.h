// Placements for `Node::instances`. A seed gives the same bits on every CPU and standard library.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace bitsal {

/// How copies differ from each other.
struct Variation {
    std::uint64_t seed = 0;
    glm::dvec3 turn{0.0};    ///< Each Euler angle is random within this many degrees either way.
    glm::dvec2 scale{1, 1};  ///< The smallest and the largest.
};

/// Rows, layers and columns, centered on the origin. X changes fastest.
struct Grid {
    glm::ivec3 count{1};
    glm::dvec3 spacing{1.0};
    Variation variation;
};

/// Random places in a box that is centered on the origin, and may be flat. A larger count adds
/// copies and moves none.
struct Scatter {
    int count = 1;
    glm::dvec3 size{1, 0, 1};
    bool round = false;  ///< Keep to the ellipsoid inside the box.
    double hollow = 0;   ///< The middle is empty out to this fraction of the size, at most 0.95.
    Variation variation;
};

/// Both throw `Error` past `limits::nodes`.
std::vector<glm::dmat4> place_copies(const Grid& grid);
std::vector<glm::dmat4> place_copies(const Scatter& scatter);

}  // namespace bitsal
