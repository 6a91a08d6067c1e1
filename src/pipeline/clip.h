// Stage 3: clipping. In: a triangle in clip space. Out: the convex polygon that is left of it
// between the near and far planes and inside the guard band (Sutherland and Hodgman, 1974).
//
// A triangle that merely leaves the picture is not clipped: the rasterizer skips those pixels for
// free. So few come here, and they come one at a time, in double precision.
#pragma once

#include <array>

#include "pipeline/vertex.h"

namespace bitsal::pipeline {

/// A point is inside a plane where dot(plane, point) >= 0.
using ClipPlanes = std::array<glm::dvec4, 6>;

struct Polygon {
    /// Each plane adds at most one corner. The rest is for a sliver that rounding makes concave.
    static constexpr int capacity = 16;

    glm::dvec4 corners[capacity];
    int count = 0;

    void add(const glm::dvec4& corner) {
        if (count < capacity) {
            corners[count++] = corner;
        }
    }
};

inline Polygon clip_to_plane(const Polygon& polygon, const glm::dvec4& plane);

inline Polygon clip_triangle(const glm::dvec4& a, const glm::dvec4& b, const glm::dvec4& c,
                             const ClipPlanes& planes) {
    Polygon polygon{{a, b, c}, 3};
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        polygon = clip_to_plane(polygon, planes[plane]);
        report("clip", "plane", plane, "corners", polygon.count);
        for (int corner = 0; corner < polygon.count; ++corner) {
            report("clip_corner", "clip", polygon.corners[corner]);
        }
    }
    return polygon;
}

/// Where an edge crosses a plane. Always measuring from the inside end gives the two triangles
/// that share the edge the very same point, so that no crack opens between them.
inline glm::dvec4 crossing(const glm::dvec4& inside, const glm::dvec4& outside,
                           const glm::dvec4& plane) {
    const double inside_distance = glm::dot(plane, inside);
    const double outside_distance = glm::dot(plane, outside);
    const double t = inside_distance / (inside_distance - outside_distance);
    return inside + (outside - inside) * t;
}

inline Polygon clip_to_plane(const Polygon& polygon, const glm::dvec4& plane) {
    Polygon kept;
    for (int corner = 0; corner < polygon.count; ++corner) {
        const glm::dvec4& from = polygon.corners[corner];
        const glm::dvec4& to = polygon.corners[corner + 1 < polygon.count ? corner + 1 : 0];
        const bool from_inside = glm::dot(plane, from) >= 0;
        const bool to_inside = glm::dot(plane, to) >= 0;
        if (from_inside) {
            kept.add(from);
        }
        if (from_inside != to_inside) {
            kept.add(from_inside ? crossing(from, to, plane) : crossing(to, from, plane));
        }
    }
    return kept;
}

/// Shortens the line in place. False if nothing is left of it.
inline bool clip_line(glm::dvec4& a, glm::dvec4& b, const ClipPlanes& planes) {
    for (const glm::dvec4& plane : planes) {
        const bool a_inside = glm::dot(plane, a) >= 0;
        const bool b_inside = glm::dot(plane, b) >= 0;
        if (!a_inside && !b_inside) {
            return false;
        }
        if (!a_inside) {
            a = crossing(b, a, plane);
        } else if (!b_inside) {
            b = crossing(a, b, plane);
        }
    }
    return true;
}

/// Near, far, then the guard band's left, right, bottom and top. Depth is reversed.
inline ClipPlanes clip_planes(const Viewport& viewport) {
    return {{{0, 0, -1, 1},
             {0, 0, 1, 0},
             {1, 0, 0, viewport.guard_x},
             {-1, 0, 0, viewport.guard_x},
             {0, 1, 0, viewport.guard_y},
             {0, -1, 0, viewport.guard_y}}};
}

struct ClipVerdict {
    Mask rejected;
    Mask needs_clipping;
};

/// Most triangles are settled by their corners' outcodes alone. `planes` are those that reject a
/// triangle when all three corners are outside the same one.
inline ClipVerdict classify_triangle(const ScreenTriangle& triangle, int planes) {
    const Int outside_for_all = triangle.a.outcode & triangle.b.outcode & triangle.c.outcode;
    const Int outside_for_any = triangle.a.outcode | triangle.b.outcode | triangle.c.outcode;
    const Mask rejected = ((outside_for_all & planes) | (outside_for_any & outside::numbers)) != 0;
    const Mask crosses = (outside_for_any & (outside::near | outside::far | outside::guard)) != 0;
    report("classify", "id", triangle.id, "outside_for_all", outside_for_all, "outside_for_any",
           outside_for_any, "rejected", rejected, "crosses", crosses);
    return {rejected, crosses && !rejected};
}

}  // namespace bitsal::pipeline
