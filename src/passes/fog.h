// Distance fog. In: how far a fragment is from the eye. Out: how much of its color gets through.
#pragma once

#include "pipeline/lanes.h"
#include "pipeline/picture.h"

namespace bitsal::pipeline {

inline Float fog_transmittance(const DistanceFog& fog, Float distance) {
    // An orthographic camera also sees what is behind its eye, and fog must not brighten that.
    distance = max(distance, 0.0f);
    switch (fog.mode) {
        case FogMode::linear:
            return saturate((fog.end - distance) / (fog.end - fog.start));
        case FogMode::exponential:
            return exp(-fog.density * distance);
        case FogMode::exponential_squared:
            return exp(-square(fog.density * distance));
        case FogMode::none:
            break;
    }
    return 1.0f;
}

}  // namespace bitsal::pipeline
