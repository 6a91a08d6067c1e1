// The light that arrives at a point.
#pragma once

#include <bitsal/shading/environment.h>
#include <bitsal/shading/inputs.h>

namespace bitsal::shading {

struct Incident {
    Vec3 direction;  ///< Toward the light, of unit length.
    Float strength;  ///< What distance and a spot's cone leave of the light's color.
};

/// Shadows are not included: see `visibility`.
inline Incident incident(const Light& light, const Vec3& position) {
    if (light.type == LightType::directional) {
        return {light.direction, 1.0f};
    }
    const Vec3 to_light = light.position - position;
    const Float distance_squared = max(dot(to_light, to_light), 0x1p-100f);
    const Float inverse_distance = 1.0f / sqrt(distance_squared);
    const Vec3 direction = to_light * inverse_distance;
    // The window and the cone are those of glTF's KHR_lights_punctual.
    const Float window = saturate(1.0f - square(distance_squared * square(light.inverse_range)));
    const Float cone =
        saturate(dot(direction, light.direction) * light.cone_scale + light.cone_offset);
    return {direction, square(inverse_distance * cone) * window};
}

/// The filtered shadow test: 1 where the light reaches a surface with this normal, 0 in shadow.
BITSAL_PURE Float filter_shadow(const Light& light, const Vec3& position, const Vec3& normal);

inline Float visibility(const Light& light, const Vec3& position, const Vec3& normal) {
    return light.shadow.depth == nullptr ? 1.0f
                                         : filter_shadow(light, Vec3(position), Vec3(normal));
}

inline Float visibility(const Light& light, const Point& at) {
    return visibility(light, at.position, at.normal);
}

/// Adds up `reflected(direction to the light)` times the light that arrives, over every light in
/// front of `normal`. Lights that reach no lane cost almost nothing.
Vec3 sum_lights(const Lighting& scene, const Point& at, const Vec3& normal, auto reflected) {
    Vec3 sum;
    for (const Light& light : scene.lights) {
        const Incident ray = incident(light, at.position);
        const Mask reaches = dot(normal, ray.direction) > 0.0f && ray.strength > 0.0f;
        const Float lit = when(reaches, [&] { return ray.strength * visibility(light, at); });
        sum += when(lit > 0.0f, [&] { return light.color * lit * reflected(ray.direction); });
    }
    return sum;
}

}  // namespace bitsal::shading
