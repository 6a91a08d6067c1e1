// What lies between the eye and a fragment, and behind everything: fog, god rays and the sky.
// Each fragment is hazed at its own distance, so edges and transparent layers come out right.
#pragma once

#include "pipeline/lanes.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

inline bool has_haze(const Picture& picture) {
    return picture.fog.mode != FogMode::none || picture.god_rays.density > 0;
}

inline bool background_is_plain(const Picture& picture) {
    return !picture.sky && picture.god_rays.density == 0;
}

/// Changes the colors of shaded fragments, which are about to be blended in `mode`.
void apply_haze(const FragmentArrays& fragments, Blend mode, const Picture& picture,
                const Lighting& scene);

/// Fills in the premultiplied colors of samples that no triangle covers.
void draw_background(const FragmentArrays& fragments, const Picture& picture,
                     const Lighting& scene);

}  // namespace bitsal::pipeline
