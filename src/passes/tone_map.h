// Tone mapping. In: linear light, of any brightness. Out: linear light that a screen can show.
#pragma once

#include "pipeline/lanes.h"

namespace bitsal::pipeline {

/// Khronos PBR Neutral: base colors stay as they are, and only highlights are compressed.
inline Vec3 neutral_tone_map(const Vec3& light) {
    constexpr float knee = 0.76f;
    constexpr float headroom = 1 - knee;
    // Take away the 4% that every dielectric reflects, fading that out near black.
    const Float darkest = min(min_component(light), 0.08f);
    const Vec3 color = light - (darkest - 6.25f * square(darkest));
    const Float peak = max_component(color);
    const Mask bright = peak > knee;
    if (!simd::any(bright)) {
        return color;
    }
    const Float new_peak = 1.0f - headroom * headroom / (peak + (headroom - knee));
    const Float whiten = 1.0f - 1.0f / (0.15f * (peak - new_peak) + 1.0f);
    return select(bright, mix(color * (new_peak / peak), Vec3(new_peak), whiten), color);
}

/// Krzysztof Narkowicz's fit of the ACES film curve.
inline Vec3 aces_tone_map(const Vec3& light) {
    return light * (2.51f * light + 0.03f) / (light * (2.43f * light + 0.59f) + 0.14f);
}

/// NaN and negative light give black.
inline Vec3 tone_map(const Vec3& light, Tonemap curve) {
    constexpr float brightest = 65504;
    switch (curve) {
        case Tonemap::neutral:
            return neutral_tone_map(clamp(light, 0.0f, brightest));
        case Tonemap::aces:
            return saturate(aces_tone_map(clamp(light, 0.0f, brightest)));
        case Tonemap::none:
            break;
    }
    return saturate(light);
}

}  // namespace bitsal::pipeline
