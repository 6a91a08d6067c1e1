// Stage 1: meshlet culling. In: the bounds of a register of meshlets. Out: which may be seen.
//
// It only saves work: what it drops, the later stages would drop a triangle at a time. The tests
// run in the mesh's own space, so that the bounds need no transforming.
#pragma once

#include <glm/matrix.hpp>

#include "pipeline/lanes.h"
#include "pipeline/matrices.h"
#include "pipeline/view.h"

namespace bitsal::pipeline {

/// The view as one draw sees it.
struct LocalView {
    Float4 planes[6];  ///< A point is inside where dot(plane, (point, 1)) >= 0.
    Float4 eye;
    float facing = 0;  ///< 1 if back faces are culled, -1 if front faces are, else 0.
};

inline Mask meshlets_in_sight(const MeshletBounds* bounds, const LocalView& view) {
    const Vec4 sphere(simd::gather_rows<12>(&bounds->center, simd::lane_index()));
    const Vec4 box(simd::gather_rows<12>(&bounds->reach, simd::lane_index()));
    const Vec3 center = sphere.xyz();
    // Beside a very distant vertex, rounding would otherwise lose the near end of the box.
    const Vec3 reach = box.xyz() * 1.00001f;

    Mask culled = false;
    for (const Vec4 plane : view.planes) {
        culled = culled || dot(plane.xyz(), center) + plane.w + dot(abs(plane.xyz()), reach) < 0.0f;
    }
    if (view.facing != 0) {
        // Every triangle faces away if the whole cone of normals does, from all over the meshlet.
        const Vec3 axis = Vec4(simd::gather_rows<12>(&bounds->cone_axis, simd::lane_index())).xyz();
        const Vec3 from_eye = center * view.eye.w - Vec4(view.eye).xyz();
        const Float cone_sine = box.w;
        const Float radius = sphere.w * view.eye.w;
        culled = culled ||
                 dot(from_eye, axis) * view.facing > cone_sine * length(from_eye) + 2.0f * radius;
    }
    return !culled;
}

/// `margin` is how many pixels a primitive may reach beyond its vertices.
inline LocalView local_view(const View& view, const Draw& draw, const Matrix& clip_from_local,
                            float margin) {
    const auto& [x, y, z, w] = clip_from_local.rows;
    const auto plane = [&w = w](const Float4& row, float sign, float limit) {
        return Float4{sign * row.x + limit * w.x, sign * row.y + limit * w.y,
                      sign * row.z + limit * w.z, sign * row.w + limit * w.w};
    };
    // The scissor's sides in NDC, moved out by a pixel so that rounding cannot matter.
    const auto ndc = [](float pixel, int size) { return pixel * 2 / static_cast<float>(size) - 1; };
    const auto low = [&](int pixel, int size) {
        return ndc(static_cast<float>(pixel - 1) - margin, size);
    };
    const auto high = [&](int pixel, int size) {
        return ndc(static_cast<float>(pixel + 2) + margin, size);
    };
    const PixelRect& rect = view.scissor;
    LocalView local{
        {plane(x, 1, -low(rect.left, view.width)), plane(x, -1, high(rect.right, view.width)),
         plane(y, -1, -low(rect.top, view.height)), plane(y, 1, high(rect.bottom, view.height)),
         plane(z, -1, 1.001f), plane(z, 1, 0.001f)}};

    const Cull cull = view.cull_of(draw);
    // For a single meshlet, the inverse below costs about as much as the cone could save.
    if (cull != Cull::none && draw.geometry->meshlets.list.size() > 1) {
        const glm::dvec3 from_node =
            glm::dvec3(view.eye) - glm::dvec3(draw.world_from_local[3]) * view.eye.w;
        const Float3 eye = to_floats(glm::inverse(glm::dmat3(draw.world_from_local)) * from_node);
        local.eye = {eye.x, eye.y, eye.z, static_cast<float>(view.eye.w)};
        local.facing = cull == Cull::back ? 1 : -1;
    }
    return local;
}

}  // namespace bitsal::pipeline
