// Stage 10: blending. In: a fragment's color and what is behind it. Out: the two combined, in
// linear light.
//
// The tile's color is premultiplied by its alpha, and the background is put behind it last. That
// is what lets the background be transparent, or stay exactly as it was given.
#pragma once

#include "pipeline/lanes.h"

namespace bitsal::pipeline {

inline Vec4 blend_fragment(Blend mode, const Vec4& source, const Vec4& behind,
                           const Vec3& background) {
    const Float alpha = saturate(source.alpha());
    switch (mode) {
        case Blend::alpha:
            return Vec4(source.rgb(), 1.0f) * alpha + behind * (1.0f - alpha);
        case Blend::additive:
            return behind + Vec4(source.rgb() * alpha, 0.0f);
        case Blend::multiply: {
            // Alpha can dim the background only evenly. The tint that is left over becomes color.
            const Vec3 filter = mix(Vec3(1.0f), source.rgb(), alpha);
            const Float gray = saturate(min_component(filter));
            const Float uncovered = 1.0f - behind.alpha();
            return {behind.rgb() * filter + background * uncovered * (filter - gray),
                    1.0f - uncovered * gray};
        }
        case Blend::opaque:
            break;
    }
    return {source.rgb(), 1.0f};
}

/// `Data` is stored decoded, so that the encoding at the end gives it back.
inline Float decode_data(Float value) { return linear_from_srgb(value); }

/// The sign of a tile's alpha says whether its color is `Data`, which is not tone mapped.
inline Vec4 mark_as_data(const Vec4& color) { return {color.rgb(), -color.alpha()}; }
inline Mask is_data(const Vec4& stored) { return stored.alpha() < 0.0f; }
inline Vec4 unmarked(const Vec4& stored) { return {stored.rgb(), abs(stored.alpha())}; }

}  // namespace bitsal::pipeline
