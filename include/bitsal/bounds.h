#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace bitsal {

/// An axis-aligned box. It starts empty.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
    glm::dvec3 center() const { return (min + max) * 0.5; }
    glm::dvec3 size() const { return max - min; }

    /// Bits 0, 1 and 2 of `index` choose the high side in x, y and z.
    glm::dvec3 corner(int index) const {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y,
                (index & 4) != 0 ? max.z : min.z};
    }

    void add(const glm::dvec3& point) { add(Bounds{point, point}); }
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The box around this one after an affine transform.
    Bounds transformed(const glm::dmat4& matrix) const {
        if (empty()) {
            return {};
        }
        const glm::dvec3 middle(matrix * glm::dvec4(center(), 1));
        glm::dvec3 reach(0);
        for (int axis = 0; axis < 3; ++axis) {
            reach += glm::abs(glm::dvec3(matrix[axis])) * (size()[axis] * 0.5);
        }
        return {middle - reach, middle + reach};
    }
};

}  // namespace bitsal
