// Draws a few lines of scene file, and reads the picture back at places in the world.
#pragma once

#include <bitsal/renderer.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <string>
#include <vector>

#include "catch.h"

namespace bitsal::test {

using Overrides = std::vector<std::string>;

inline Overrides with(Overrides overrides, const std::string& another) {
    overrides.push_back(another);
    return overrides;
}

/// Unless `overrides` say otherwise, an orthographic camera at z = 10 looks along -Z at a black
/// world with no ambient light. Pixel centers lie at the multiples of 0.1 from -5 to 5.
class Shot {
public:
    explicit Shot(const std::string& scene, const Overrides& overrides = {});

    /// Linear light, before tone mapping.
    glm::dvec3 color(double x, double y, double z = 0) const;
    double gray(double x, double y, double z = 0) const { return color(x, y, z).g; }
    /// After tone mapping, decoded from sRGB again.
    glm::dvec3 shown(double x, double y) const;
    glm::dvec3 normal(double x, double y) const;
    /// The world z of the nearest surface, for the usual camera.
    double height(double x, double y) const;
    /// The sum of green over all pixels.
    double total() const;

    Frame frame;

private:
    const float* pixel(const FloatImage& image, const glm::dvec3& place) const;
};

/// The distance between the two. A check on it that fails prints both.
double off_by(const glm::dvec3& actual, const glm::dvec3& expected);

/// "[x, y, z]"
std::string toml(const glm::dvec3& vector);

/// A white matte wall in the plane z = 0, which fills the usual view.
inline const std::string wall =
    "nodes.wall = { shape = 'quad', size = 12, material.parameters.specular = 0 }\n";

/// It shines from +X +Z, so a point at height z has its shadow z to the left.
inline const std::string slanted_sun = "lights.sun.position = [1, 0, 1]\n";
inline const double slanted_light = std::sqrt(0.5);

/// Its left half is cut out.
inline const std::string half_cut_out =
    "alpha_mode = 'mask', map = { pattern = 'gradient', colors = [[1, 1, 1, 0], 1] }";

}  // namespace bitsal::test
