#include "passes/atmosphere.h"

#include <bitsal/shading/entry.h>

#include "passes/fog.h"
#include "passes/ray_grid.h"
#include "passes/sky.h"

namespace bitsal::pipeline {
namespace {

/// The eye sees color * transmittance + added.
struct Haze {
    Float transmittance = 1.0f;
    Vec3 added;
};

[[gnu::noinline]] BITSAL_HOT_LOOP Vec3 march_own_ray(const FogSegment& ray, const GodRays& fog,
                                                     const Lighting& scene) {
    // Among blurred neighbors it needs more steps to look as smooth as they do.
    return scattered_light(ray, fog, scene, fog.scale == 1 ? fog.steps : 2 * fog.steps, 0.5f);
}

Haze god_rays_haze(const Vec2& pixel, const Ray& view_ray, Float distance, const GodRays& fog,
                   const Lighting& scene) {
    const FogSegment ray = fog_segment(view_ray, distance, fog);
    const Float transmittance = exp(-fog.density * ray.length);
    const Vec4 shared = fog.scale == 1 ? Vec4() : interpolate_cells(fog, pixel, ray.length);
    // No cell matches a thing thinner than the grid, or a transparent one.
    const Mask has_cells = shared.w > 0.005f;
    const Vec3 own = when(!has_cells && ray.length > 0.0f,
                          [&] { return march_own_ray(FogSegment(ray), fog, scene); });
    const Vec3 added = select(has_cells, shared.rgb() * ((1.0f - transmittance) / shared.w), own);
    report("god_rays", "length", ray.length, "transmittance", transmittance, "from_grid", has_cells,
           "added", added);
    return {transmittance, added};
}

}  // namespace

BITSAL_HOT_LOOP void apply_haze(const FragmentArrays& fragments, Blend mode, const Picture& picture,
                                const Lighting& scene) {
    for (int first = 0; first < fragments.count; first += lane_count) {
        const Vec2 pixel = pixel_center(simd::load(fragments.place + first));
        const Ray ray = ray_through(picture.rays, pixel);
        const Float distance = simd::load(fragments.depth + first);
        Haze haze;
        if (picture.god_rays.density > 0) {
            haze = god_rays_haze(pixel, ray, distance, picture.god_rays, scene);
        }
        if (picture.fog.mode != FogMode::none) {
            const Float clear = fog_transmittance(picture.fog, distance * length(ray.direction));
            report("fog", "distance", distance * length(ray.direction), "transmittance", clear);
            haze.added += picture.fog.color * ((1.0f - clear) * haze.transmittance);
            haze.transmittance *= clear;
        }
        const auto channel = [&](int index) { return simd::load(fragments.color[index] + first); };
        Vec4 color(channel(0), channel(1), channel(2), channel(3));
        if (mode == Blend::additive || mode == Blend::multiply) {
            // What is behind already has the haze's light. These layers only fade.
            color.w *= haze.transmittance;
        } else {
            color = {color.rgb() * haze.transmittance + haze.added, color.alpha()};
        }
        entry::store_color(fragments, first, color);
    }
}

BITSAL_HOT_LOOP void draw_background(const FragmentArrays& fragments, const Picture& picture,
                                     const Lighting& scene) {
    for (int first = 0; first < fragments.count; first += lane_count) {
        const Vec2 pixel = pixel_center(simd::load(fragments.place + first));
        const Ray ray = ray_through(picture.rays, pixel);
        Vec4 color = picture.sky
                         ? Vec4(sky_color(*picture.sky, scene, normalize(ray.direction)), 1.0f)
                         : Vec4();
        if (picture.god_rays.density > 0) {
            const Haze haze = god_rays_haze(pixel, ray, infinity, picture.god_rays, scene);
            color = {color.rgb() * haze.transmittance + haze.added,
                     1.0f - (1.0f - color.alpha()) * haze.transmittance};
        }
        entry::store_color(fragments, first, color);
    }
}

}  // namespace bitsal::pipeline
