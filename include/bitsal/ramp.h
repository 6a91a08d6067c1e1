#pragma once

#include <glm/vec4.hpp>
#include <vector>

namespace bitsal {

/// Linear colors along a line from 0 to 1. Past its ends it holds still.
struct Ramp {
    std::vector<glm::vec4> colors{{0, 0, 0, 1}, {1, 1, 1, 1}};
    /// Where each color is, never falling; two at one place make a hard edge. Empty: evenly spaced.
    std::vector<double> stops;

    /// Throws `Error` if there is no color, or the stops do not match the colors.
    glm::vec4 at(double place) const;
};

}  // namespace bitsal
