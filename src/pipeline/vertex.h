// Stage 2: the vertex stage. In: positions in the mesh's space. Out: positions on the screen.
//
//     clip = clip_from_local * (position, 1)       ndc = clip.xyz / clip.w
//     screen = ((ndc.x + 1) * width / 2, (1 - ndc.y) * height / 2), rounded to 1/256 of a pixel
//
// A shader's `deform` has already run, since shadows and bounds need its result too.
#pragma once

#include "pipeline/lanes.h"
#include "pipeline/view.h"

namespace bitsal::pipeline {

/// Screen positions are fixed point, so that coverage can be decided exactly.
inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

/// How far from the picture's center, in pixels, a vertex may be without being clipped. The bound
/// is what keeps the rasterizer's integers from overflowing: see setup.h.
inline constexpr int guard_band = 12288;

struct Viewport {
    int half_width;  ///< In subpixels.
    int half_height;
    /// The guard band in NDC. As powers of two, these multiply without rounding.
    float guard_x;
    float guard_y;

    explicit Viewport(const View& view)
        : half_width(view.width * subpixels / 2),
          half_height(view.height * subpixels / 2),
          guard_x(static_cast<float>(std::bit_floor(2U * guard_band / view.width))),
          guard_y(static_cast<float>(std::bit_floor(2U * guard_band / view.height))) {}
};

struct ScreenVertex {
    Int x, y;  ///< Subpixels from the top left corner.
    Float z;   ///< 1 at the near plane, 0 at the far one.
    Int outcode;
};

inline Int outcode_of(const Vec4& clip, const Viewport& viewport);
inline ScreenVertex to_screen(const Vec4& clip, const Viewport& viewport);

struct TransformedVertex {
    Vec4 clip;
    ScreenVertex screen;
};

inline TransformedVertex transform_vertex(const Vec3& position, const Matrix& clip_from_local,
                                          const Viewport& viewport) {
    const Vec4 clip = transform_point(clip_from_local, position);
    ScreenVertex screen = to_screen(clip, viewport);
    screen.outcode = outcode_of(clip, viewport);
    report("vertex", "local", position, "clip", clip, "subpixel_x", screen.x, "subpixel_y",
           screen.y, "depth", screen.z, "outcode", screen.outcode);
    return {clip, screen};
}

/// The result means nothing for a vertex that must be clipped, but is safe to compute.
inline ScreenVertex to_screen(const Vec4& clip, const Viewport& viewport) {
    const Vec3 ndc = clip.xyz() * (1.0f / clip.w);
    const auto snap = [](Float along, float guard, int half_size) {
        return simd::round_to_int(clamp(along, -guard, guard) * to_float(half_size)) + half_size;
    };
    return {snap(ndc.x, viewport.guard_x, viewport.half_width),
            snap(-ndc.y, viewport.guard_y, viewport.half_height), ndc.z, 0};
}

/// Compared before the division, which would flip the signs of a point behind the eye.
inline Int outcode_of(const Vec4& clip, const Viewport& viewport) {
    const auto bit = [](Mask is_outside, int plane) { return select(is_outside, plane, 0); };
    const Mask past_guard =
        abs(clip.x) > clip.w * viewport.guard_x || abs(clip.y) > clip.w * viewport.guard_y;
    return bit(clip.x < -clip.w, outside::left) | bit(clip.x > clip.w, outside::right) |
           bit(clip.y < -clip.w, outside::bottom) | bit(clip.y > clip.w, outside::top) |
           bit(clip.z > clip.w, outside::near) | bit(clip.z < 0.0f, outside::far) |
           bit(past_guard, outside::guard) |
           bit(!is_finite(clip.x + clip.y + clip.z + clip.w), outside::numbers);
}

/// A register of triangles.
struct ScreenTriangle {
    ScreenVertex a, b, c;
    Int id;
};

/// The transformed vertices of one meshlet, for its triangles to pick from.
class VertexCache {
public:
    void store(int first, const TransformedVertex& vertex) {
        const auto& [clip, screen] = vertex;
        simd::store(clip.x, clip_[0] + first);
        simd::store(clip.y, clip_[1] + first);
        simd::store(clip.z, clip_[2] + first);
        simd::store(clip.w, clip_[3] + first);
        simd::store_rows({simd::float_from_bits(screen.x), simd::float_from_bits(screen.y),
                          screen.z, simd::float_from_bits(screen.outcode)},
                         screen_[first]);
    }

    ScreenVertex screen(Int vertex) const {
        const simd::Row row = simd::gather_rows<4>(screen_, vertex);
        return {simd::bits_of(row.x), simd::bits_of(row.y), row.z, simd::bits_of(row.w)};
    }

    glm::dvec4 clip(int vertex) const {
        return {clip_[0][vertex], clip_[1][vertex], clip_[2][vertex], clip_[3][vertex]};
    }

private:
    alignas(64) float clip_[4][Meshlet::max_vertices];
    alignas(64) float screen_[Meshlet::max_vertices][4];
};

}  // namespace bitsal::pipeline
