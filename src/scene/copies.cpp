#include <bitsal/copies.h>
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <bitsal/transform.h>

#include <algorithm>
#include <string>

#include "scene/portable_math.h"

namespace bitsal {
namespace {

std::vector<glm::dmat4> room_for_copies(double count) {
    if (count < 0 || count > limits::nodes) {
        throw Error("the number of copies must be from 0 to " + std::to_string(limits::nodes));
    }
    std::vector<glm::dmat4> copies;
    copies.reserve(static_cast<std::size_t>(count));
    return copies;
}

glm::dvec3 random_in_cube(SeededRandom& random) {
    // Braces fix the order of the calls; parentheses would leave it to the compiler.
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

glm::dmat4 varied_copy(const glm::dvec3& position, const Variation& variation,
                       SeededRandom& random) {
    const glm::dquat rotation = rotation_from_euler(variation.turn * random_in_cube(random));
    const double scale = random.between(variation.scale.x, variation.scale.y);
    return Transform{position, rotation, glm::dvec3(scale)}.matrix();
}

/// Drawing again until a point fits keeps the density even.
glm::dvec3 scattered_point(const Scatter& scatter, SeededRandom& random) {
    const glm::dvec3 spread_axes = glm::sign(glm::abs(scatter.size));
    while (true) {
        const glm::dvec3 point = random_in_cube(random) * spread_axes;
        const double reach =
            scatter.round ? glm::length(point)
                          : std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
        if (reach <= 1 && (reach >= scatter.hollow || spread_axes == glm::dvec3(0))) {
            return point * scatter.size / 2.0;
        }
    }
}

}  // namespace

std::vector<glm::dmat4> place_copies(const Grid& grid) {
    const glm::dvec3 count(glm::max(grid.count, 0));
    std::vector<glm::dmat4> copies = room_for_copies(count.x * count.y * count.z);
    SeededRandom random(grid.variation.seed);
    for (int z = 0; z < grid.count.z && count.x * count.y > 0; ++z) {
        for (int y = 0; y < grid.count.y; ++y) {
            for (int x = 0; x < grid.count.x; ++x) {
                const glm::dvec3 cell = glm::dvec3(x, y, z) - (count - 1.0) / 2.0;
                copies.push_back(varied_copy(cell * grid.spacing, grid.variation, random));
            }
        }
    }
    return copies;
}

std::vector<glm::dmat4> place_copies(const Scatter& scatter) {
    const bool leaves_room = scatter.hollow <= 0.95;
    if (!leaves_room) {
        throw Error("a scatter can be at most 0.95 hollow");
    }
    std::vector<glm::dmat4> copies = room_for_copies(scatter.count);
    SeededRandom random(scatter.variation.seed);
    for (int i = 0; i < scatter.count; ++i) {
        const glm::dvec3 position = scattered_point(scatter, random);
        copies.push_back(varied_copy(position, scatter.variation, random));
    }
    return copies;
}

}  // namespace bitsal
