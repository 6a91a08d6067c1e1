// Stage 4: culling. In: triangles on the screen. Out: those that face the right way and may cover
// a sample, all wound counter-clockwise.
//
//     area = (c.x - a.x) (b.y - a.y) - (c.y - a.y) (b.x - a.x)
//
// That is twice the triangle's area: positive if its corners run counter-clockwise on the screen.
#pragma once

#include "pipeline/vertex.h"

namespace bitsal::pipeline {

/// Pixels, including the last column and row.
struct PixelBox {
    Int left, top, right, bottom;
};

inline Float signed_area(const ScreenTriangle& triangle);
inline PixelBox pixel_box(const ScreenTriangle& triangle, const View& view);
inline void swap_corners(ScreenTriangle& triangle, Mask where);

struct CullVerdict {
    Mask facing_away;  ///< Or of no area.
    Mask between_samples;
};

inline CullVerdict cull_triangle(ScreenTriangle& triangle, Cull cull, bool mirrored,
                                 const View& view) {
    const Float area = signed_area(triangle);
    const Mask front_facing = mirrored ? area < 0.0f : area > 0.0f;
    const Mask back_facing = mirrored ? area > 0.0f : area < 0.0f;
    const Mask kept = (front_facing && cull != Cull::front) || (back_facing && cull != Cull::back);

    const PixelBox box = pixel_box(triangle, view);
    const Mask between_samples = box.left > box.right || box.top > box.bottom;
    report("cull", "id", triangle.id, "area", area * (0.5f / (subpixels * subpixels)),
           "front_facing", front_facing, "kept", kept, "between_samples", between_samples);
    swap_corners(triangle, area < 0.0f);
    return {!kept, between_samples};
}

/// In square subpixels, with an exact sign. The products need 46 bits. Floats get a large area
/// nearly right, and 32-bit integers, which wrap, get a small one exactly right.
inline Float signed_area(const ScreenTriangle& triangle) {
    const auto& [a, b, c, id] = triangle;
    const Int exact_if_small = (c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x);
    const Float estimate =
        to_float(c.x - a.x) * to_float(b.y - a.y) - to_float(c.y - a.y) * to_float(b.x - a.x);
    return select(abs(estimate) < 0x1p30f, to_float(exact_if_small), estimate);
}

/// How far a sample can be from its pixel's center, in subpixels along x or y.
inline int sample_reach(int samples) { return samples == 1 ? 0 : 6 * subpixels / 16; }

/// The pixels with a sample inside the triangle's bounding box.
inline PixelBox pixel_box(const ScreenTriangle& triangle, const View& view) {
    const auto& [a, b, c, id] = triangle;
    const int reach = sample_reach(view.samples);
    const auto first = [&](Int low) {
        return (low + (subpixels / 2 - 1 - reach)) >> subpixel_bits;
    };
    const auto last = [&](Int high) { return (high - (subpixels / 2 - reach)) >> subpixel_bits; };
    return {max(first(min(min(a.x, b.x), c.x)), view.scissor.left),
            max(first(min(min(a.y, b.y), c.y)), view.scissor.top),
            min(last(max(max(a.x, b.x), c.x)), view.scissor.right),
            min(last(max(max(a.y, b.y), c.y)), view.scissor.bottom)};
}

inline void swap_corners(ScreenTriangle& triangle, Mask where) {
    const auto pick = [&](const ScreenVertex& yes, const ScreenVertex& no) {
        return ScreenVertex{select(where, yes.x, no.x), select(where, yes.y, no.y),
                            select(where, yes.z, no.z), 0};
    };
    triangle = {triangle.a, pick(triangle.c, triangle.b), pick(triangle.b, triangle.c),
                triangle.id};
}

}  // namespace bitsal::pipeline
