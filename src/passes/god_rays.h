// God rays. In: a view ray, how far it goes before it meets a surface, and the lights' shadow maps.
// Out: the light that fog of density s scatters toward the eye along it.
//
//     light = phase * integral over t of lit(t) * s * exp(-s t)
//     phase = (1 - g^2) / (1 + g^2 - 2 g dot(view direction, to light))^1.5     (Henyey-Greenstein)
//
// Each step is weighted by its exact share of that integral, so fully lit fog is equally bright
// for any number of steps.
#pragma once

#include <bitsal/shading/lighting.h>

#include "pipeline/lanes.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

/// The part of a view ray that is inside the fog and before the surface.
struct FogSegment {
    Vec3 start;
    Vec3 direction;  ///< Of unit length.
    Float length;
};

/// A stretch of a segment, as distances from its start.
struct Stretch {
    Float from, to;
};

inline Float phase(Float cosine, float g) {
    const Float base = (1 + g * g) - 2 * g * cosine;
    return (1 - g * g) / (base * sqrt(base));
}

/// The integral of `light_at(t) * s * exp(-s t)` over a stretch. `jitter`, from 0 to 1, is where
/// in each step the sample is taken.
auto march(const Stretch& stretch, float density, int steps, Float jitter, auto light_at) {
    // Past this, the fog in front hides all but a thousandth.
    const Float length = clamp(stretch.to - stretch.from, 0.0f, 7 / density);
    const Float step_length = length * (1.0f / static_cast<float>(steps));
    const Float fade_per_step = exp(-density * step_length);
    Float weight = 1.0f;
    Float total_weight = 0.0f;
    Float sum = 0.0f;
    Float t = stretch.from + jitter * step_length;
    for (int step = 0; step < steps; ++step, t += step_length) {
        sum += light_at(t) * weight;
        total_weight += weight;
        report("march_step", "t", t, "weight", weight, "sum", sum);
        weight *= fade_per_step;
    }
    return sum / total_weight * exp(-density * stretch.from) * (1.0f - exp(-density * length));
}

/// `texel` is (column, row, depth) in the map. Fog needs no bias: it is not in the map itself.
inline Float lit_in_map(const ShadowMap& map, const Vec3& texel) {
    const Int column = simd::truncate(clamp(texel.x, 0.0f, map.width - 1));
    const Int row = simd::truncate(clamp(texel.y, 0.0f, map.height - 1));
    const Float nearest = simd::gather_rows<1>(map.depth, row * map.width + column).x;
    const Mask lit = max(texel.z, 0.0f) >= nearest;
    report("march_sample", "texel", texel, "map_depth", nearest, "lit", lit);
    return select(lit, 1.0f, 0.0f);
}

inline Float scatter_sun(const Light& sun, const FogSegment& ray, const GodRays& fog, int steps,
                         Float jitter) {
    const ShadowMap map = sun.shadow;  // A copy stays in registers.
    // A line in the world is a line in a sun's map, so the march can step through the map itself.
    const Vec3 start = transform_point(map.texel_from_light, ray.start - sun.position).xyz();
    const Vec3 direction = transform_direction(map.texel_from_light, ray.direction).xyz();
    const Float lit = map.depth == nullptr
                          ? 1.0f - exp(-fog.density * ray.length)
                          : march({0.0f, ray.length}, fog.density, steps, jitter,
                                  [&](Float t) { return lit_in_map(map, start + direction * t); });
    return lit * phase(dot(ray.direction, sun.direction), fog.anisotropy);
}

inline Float scatter_spot(const Light& spot, const FogSegment& ray, const GodRays& fog, int steps,
                          Float jitter) {
    const ShadowMap map = spot.shadow;
    const Vec4 start = transform_point(map.texel_from_light, ray.start - spot.position);
    const Vec4 direction = transform_direction(map.texel_from_light, ray.direction);

    // Spend the steps inside the pyramid around the beam. Each side's test is linear in t.
    Stretch beam{0.0f, ray.length};
    const auto keep_positive = [&](Float at_start, Float slope) {
        const Float crossing = -at_start / slope;
        beam.from = select(slope > 0.0f, max(crossing, beam.from), beam.from);
        beam.to = select(slope < 0.0f, min(crossing, beam.to), beam.to);
    };
    keep_positive(start.x, direction.x);
    keep_positive(start.y, direction.y);
    keep_positive(start.w * map.width - start.x, direction.w * map.width - direction.x);
    keep_positive(start.w * map.height - start.y, direction.w * map.height - direction.y);

    return when(beam.from < beam.to, [&] {
        return march(beam, fog.density, steps, jitter, [&](Float t) {
            const Incident light = incident(spot, ray.start + ray.direction * t);
            const Vec4 texel = start + direction * t;
            const Float lit =
                map.depth == nullptr ? 1.0f : lit_in_map(map, texel.xyz() * (1.0f / texel.w));
            return lit * light.strength *
                   phase(dot(ray.direction, light.direction), fog.anisotropy);
        });
    });
}

inline Vec3 scattered_light(const FogSegment& ray, const GodRays& fog, const Lighting& scene,
                            int steps, Float jitter) {
    Vec3 sum;
    for (const Light& light : scene.lights) {
        if (light.god_rays) {
            report("march", "light", &light - scene.lights.data(), "start", ray.start, "direction",
                   ray.direction, "length", ray.length, "jitter", jitter);
            const bool is_sun = light.type == LightType::directional;
            sum += light.color * (is_sun ? scatter_sun(light, ray, fog, steps, jitter)
                                         : scatter_spot(light, ray, fog, steps, jitter));
        }
    }
    return sum * fog.color;
}

/// `distance` is the surface's, along the view axis, and may be infinite.
inline FogSegment fog_segment(const Ray& ray, Float distance, const GodRays& fog) {
    // Where the ray is between each pair of the box's faces.
    const Vec3 per_direction = 1.0f / ray.direction;
    const Vec3 low = (fog.box_min - ray.origin) * per_direction;
    const Vec3 high = (fog.box_max - ray.origin) * per_direction;
    const Float enter = clamp(max_component(min(low, high)), fog.nearest, 0x1p100f);
    const Float leave =
        min(min_component(max(low, high)), fog.ends_at_surface ? distance : Float(infinity));
    const Float speed = length(ray.direction);
    return {ray.origin + ray.direction * enter, ray.direction * (1.0f / speed),
            max(leave - enter, 0.0f) * speed};
}

}  // namespace bitsal::pipeline
