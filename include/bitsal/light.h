#pragma once

#include <bitsal/state.h>

#include <glm/vec3.hpp>
#include <optional>

namespace bitsal {

/// A light sits at its node's origin and shines along the node's -Z.
struct Light {
    LightType type = LightType::directional;
    glm::vec3 color{1.0f};  ///< Linear.
    /// What a white matte surface that faces the light shows; for points and spots, from one unit
    /// away, falling with the square of the distance.
    float intensity = 1;
    std::optional<double> range;  ///< Where a point or spot has faded to nothing.
    double inner_angle = 0;       ///< Degrees from a spot's axis: where it starts to fade,
    double outer_angle = 45;      ///< and where it ends.
    bool casts_shadows = true;
    float softness = 0;    ///< Extra radius of the shadow filter, in shadow map texels.
    bool god_rays = true;  ///< Whether a sun or spot lights the fog.
};

}  // namespace bitsal
