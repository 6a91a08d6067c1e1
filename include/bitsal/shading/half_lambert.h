// Half-Lambert light wraps around to the back, so the dark side keeps its shape. The toon and
// ramp shaders start from the same number.
//
//     lightness = (0.5 dot(n, l) + 0.5)^2
#pragma once

#include <bitsal/shading/lighting.h>

namespace bitsal::shading {

/// The ambient light, plus each light's color times `tone(lightness)`.
Vec3 sum_wrapped_lights(const Lighting& scene, const Point& at, auto tone) {
    Vec3 sum = ambient(scene, at.normal);
    for (const Light& light : scene.lights) {
        const Incident ray = incident(light, at.position);
        const Float cosine = dot(at.normal, ray.direction);
        // The back of every object is in its own shadow, so a black shadow would undo the wrap.
        // Instead, a surface in shadow is lit as if it were edge-on to the light.
        const Float facing = when(cosine > 0.0f && ray.strength > 0.0f,
                                  [&] { return cosine * visibility(light, at); });
        const Float lightness = square(0.5f * min(cosine, facing) + 0.5f);
        sum += light.color * ray.strength * tone(saturate(lightness));
    }
    return sum;
}

}  // namespace bitsal::shading
