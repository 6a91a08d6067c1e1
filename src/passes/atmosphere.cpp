#include "passes/atmosphere.h"

#include <bitsal/shading/entry.h>

#include "passes/fog.h"
#include "passes/ray_grid.h"
#include "passes/sky.h"
#include "pipeline/fragment_queue.h"

namespace bitsal::pipeline {
namespace {

/// The eye sees color * transmittance + added.
struct Haze {
    Float transmittance = 1.0f;
    Vec3 added;
};

/// The god rays in front of a batch of fragments. Each step is a loop of its own: in one long loop,
/// the CPU could not begin the next fragments while these wait for a root or a division.
class GodRaysHaze {
public:
    /// With no `depth`, the fragments are of the background.
    GodRaysHaze(const FragmentArrays& fragments, const Picture& picture, const Lighting& scene)
        : fragments_(fragments), picture_(picture), fog_(picture.god_rays), scene_(scene) {
        if (fog_.density > 0) {
            each_register([&](int first) { simd::store(segment(first).length, length_ + first); });
            each_register([&](int first) {
                simd::store(exp(-fog_.density * simd::load(length_ + first)),
                            transmittance_ + first);
            });
            each_register([&](int first) { share_cells(first); });
        }
    }

    Haze at(int first) const {
        if (fog_.density == 0) {
            return {};
        }
        const Float length = simd::load(length_ + first);
        const Float transmittance = simd::load(transmittance_ + first);
        const auto shared = [&](int index) { return simd::load(shared_[index] + first); };
        // No cell matches a thing thinner than the grid, or a transparent one.
        const Mask has_cells = shared(3) > 0.005f;
        const Vec3 own = when(!has_cells && length > 0.0f, [&] { return march_own_rays(first); });
        const Vec3 added = select(
            has_cells, Vec3(shared(0), shared(1), shared(2)) * ((1.0f - transmittance) / shared(3)),
            own);
        report("god_rays", "length", length, "transmittance", transmittance, "from_grid", has_cells,
               "added", added);
        return {transmittance, added};
    }

private:
    void each_register(auto visit) const {
        for (int first = 0; first < fragments_.count; first += lane_count) {
            visit(first);
        }
    }

    Vec2 pixel(int first) const { return pixel_center(simd::load(fragments_.place + first)); }

    FogSegment segment(int first) const {
        const Float distance =
            fragments_.depth == nullptr ? Float(infinity) : simd::load(fragments_.depth + first);
        return fog_segment(ray_through(picture_.rays, pixel(first)), distance, fog_);
    }

    void share_cells(int first) {
        const Vec4 sum = fog_.scale == 1
                             ? Vec4()
                             : interpolate_cells(fog_, pixel(first), simd::load(length_ + first));
        simd::store(sum.x, shared_[0] + first);
        simd::store(sum.y, shared_[1] + first);
        simd::store(sum.z, shared_[2] + first);
        simd::store(sum.w, shared_[3] + first);
    }

    [[gnu::noinline]] BITSAL_HOT_LOOP Vec3 march_own_rays(int first) const {
        // Among blurred neighbors a ray needs more steps to look as smooth as they do.
        const int steps = fog_.scale == 1 ? fog_.steps : 2 * fog_.steps;
        return scattered_light(segment(first), fog_, scene_, steps, 0.5f);
    }

    const FragmentArrays fragments_;
    const Picture& picture_;
    const GodRays fog_;
    const Lighting& scene_;
    alignas(64) float length_[FragmentQueue::capacity];
    alignas(64) float transmittance_[FragmentQueue::capacity];
    alignas(64) float shared_[4][FragmentQueue::capacity];
};

}  // namespace

BITSAL_HOT_LOOP void apply_haze(const FragmentArrays& fragments, Blend mode, const Picture& picture,
                                const Lighting& scene) {
    const GodRaysHaze god_rays(fragments, picture, scene);
    for (int first = 0; first < fragments.count; first += lane_count) {
        Haze haze = god_rays.at(first);
        if (picture.fog.mode != FogMode::none) {
            const Ray ray =
                ray_through(picture.rays, pixel_center(simd::load(fragments.place + first)));
            const Float distance = simd::load(fragments.depth + first) * length(ray.direction);
            const Float clear = fog_transmittance(picture.fog, distance);
            report("fog", "distance", distance, "transmittance", clear);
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
    const GodRaysHaze god_rays({fragments.count, fragments.place}, picture, scene);
    for (int first = 0; first < fragments.count; first += lane_count) {
        const Vec2 pixel = pixel_center(simd::load(fragments.place + first));
        const Ray ray = ray_through(picture.rays, pixel);
        Vec4 color = picture.sky
                         ? Vec4(sky_color(*picture.sky, scene, normalize(ray.direction)), 1.0f)
                         : Vec4();
        if (picture.god_rays.density > 0) {
            const Haze haze = god_rays.at(first);
            color = {color.rgb() * haze.transmittance + haze.added,
                     1.0f - (1.0f - color.alpha()) * haze.transmittance};
        }
        entry::store_color(fragments, first, color);
    }
}

}  // namespace bitsal::pipeline
