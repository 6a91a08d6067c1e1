// The sky. In: a direction. Out: a gradient from ground to zenith, with a glow around each sun.
#pragma once

#include "pipeline/lanes.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

inline Vec3 sky_color(const Sky& sky, const Lighting& scene, const Vec3& direction) {
    const Float height = dot(direction, scene.up);
    const Vec3 above = mix(Vec3(sky.zenith), sky.horizon, square(square(1.0f - saturate(height))));
    const Float below = smoothstep(0.0f, 0.05f, -height);
    Vec3 glow;
    for (const Light& light : scene.lights) {
        if (light.type == LightType::directional) {
            const Float away = 1.0f - dot(direction, light.direction);
            glow += light.color * (0.25f * exp(-12.0f * away) + exp(-300.0f * away) +
                                   20.0f * exp(-8000.0f * away));
        }
    }
    return mix(above + glow * sky.sun_glow, sky.ground, below);
}

}  // namespace bitsal::pipeline
