// Interpolation. In: a pixel and a triangle. Out: the Surface that the fragment shader reads.
//
// A value at the pixel is a weighted mean of its values at the three corners. On the screen, the
// weight of a corner is the area of the triangle between the pixel and the other two corners; in
// space, it is that area divided by the corner's w, scaled so that the three add up to 1.
//
// It is in a header so that it inlines into each shader, where unused values disappear.
#pragma once

#include <bitsal/shading/inputs.h>
#include <bitsal/shading/triangles.h>

namespace bitsal::shading {

/// Perspective-correct weights, and how they change from one pixel to the next.
struct Weights {
    Vec3 at;
    Vec3 ddx;
    Vec3 ddy;
    Mask clockwise;
};

template <class T>
T interpolate(const Corners<T>& values, const Weights& weights) {
    return values.a + (values.b - values.a) * weights.at.y + (values.c - values.a) * weights.at.z;
}

inline Uv interpolate_uv(const Corners<Vec2>& uvs, const Weights& weights) {
    const Vec2 ab = uvs.b - uvs.a;
    const Vec2 ac = uvs.c - uvs.a;
    return {interpolate(uvs, weights), ab * weights.ddx.y + ac * weights.ddx.z,
            ab * weights.ddy.y + ac * weights.ddy.z};
}

/// A corner relative to the pixel's center, before the division by w: (x w, y w, w).
inline Vec3 corner_from_pixel(const Vec3& corner, const Vec2& pixel) {
    return {corner.x - pixel.x * corner.z, corner.y - pixel.y * corner.z, corner.z};
}

/// The cross product of two undivided corners is their screen area times w1 w2, which is the area
/// over w0, up to a factor that all three share. So no corner is ever divided by its w, and a
/// triangle that the near plane cuts needs no special care.
inline Weights triangle_weights(const Corners<Vec3>& corners, const Vec2& to_covered_sample,
                                bool multisampled) {
    const Vec3 edge0 = cross(corners.b, corners.c);
    const Vec3 edge1 = cross(corners.c, corners.a);
    const Vec3 edge2 = cross(corners.a, corners.b);
    const Vec3 areas_ddx(edge0.x, edge1.x, edge2.x);
    const Vec3 areas_ddy(edge0.y, edge1.y, edge2.y);
    Vec3 areas(edge0.z, edge1.z, edge2.z);
    if (multisampled) {
        // The center may be outside a triangle that covers only some samples. Shading out there
        // would make up colors and UVs that the mesh does not have.
        const Mask outside = min_component(areas) < 0.0f && max_component(areas) > 0.0f;
        const Vec3 moved =
            areas + areas_ddx * to_covered_sample.x + areas_ddy * to_covered_sample.y;
        areas = select(outside, moved, areas);
    }
    const auto sum = [](const Vec3& v) { return v.x + v.y + v.z; };
    const Float inverse_total = 1.0f / sum(areas);
    // The rasterizer snaps the corners, so a covered sample can be 1/256 of a pixel outside.
    const Float weight1 = saturate(areas.y * inverse_total);
    const Float weight2 = clamp(areas.z * inverse_total, 0.0f, 1.0f - weight1);
    const Vec3 at(1.0f - weight1 - weight2, weight1, weight2);
    return {at, (areas_ddx - at * sum(areas_ddx)) * inverse_total,
            (areas_ddy - at * sum(areas_ddy)) * inverse_total, inverse_total > 0.0f};
}

/// The place on a line that is nearest the pixel. For a point, that is its first corner.
inline Weights line_weights(const Corners<Vec3>& corners) {
    const Vec2 along = corners.b.xy() * corners.a.z - corners.a.xy() * corners.b.z;
    const Float t =
        saturate(dot(corners.a.xy(), along) / dot(corners.a.xy() - corners.b.xy(), along));
    return {Vec3(1.0f - t, t, 0.0f), Vec3(), Vec3(), false};
}

inline Vec2 pixel_center(Int place) {
    constexpr int field = (1 << place_bits) - 1;
    return Vec2(to_float(place & field), to_float((place >> place_bits) & field)) + 0.5f;
}

inline Vec2 offset_of_sample(Int sample) {
    const auto pick = [&](const int(&sixteenths)[4]) {
        const Int first_two = select(sample == 0, sixteenths[0], sixteenths[1]);
        const Int last_two = select(sample == 2, sixteenths[2], sixteenths[3]);
        return to_float(select(sample < 2, first_two, last_two) - 8) * (1.0f / 16);
    };
    return {pick(sample_x), pick(sample_y)};
}

template <int RowsPerVertex = 1>
Corners<Vec4> fetch_rows(const void* rows, const Corners<Int>& vertices) {
    const auto fetch = [&](Int vertex) {
        return Vec4(simd::gather_rows<4 * RowsPerVertex>(rows, vertex));
    };
    return {fetch(vertices.a), fetch(vertices.b), fetch(vertices.c)};
}

/// A mesh without tangents takes them from how its UVs run across each triangle.
inline void find_tangents(const FragmentBatch& batch, const Corners<Int>& vertices,
                          const Weights& weights, const Vec3& edge_ab, const Vec3& edge_ac,
                          const Corners<Vec2>& uvs, Surface& in) {
    const auto to_world = [&](const Vec3& v) {
        return transform_direction(batch.world_from_local, v).xyz();
    };
    if (batch.vertices.tangents != nullptr) {
        const Vec4 tangent = interpolate(fetch_rows(batch.vertices.tangents, vertices), weights);
        in.tangent = to_world(tangent.xyz());
        in.bitangent = cross(in.normal, in.tangent) * (tangent.w * batch.handedness);
        return;
    }
    const Vec2 uv_ab = uvs.b - uvs.a;
    const Vec2 uv_ac = uvs.c - uvs.a;
    const Float mirrored = sign(cross(uv_ab, uv_ac));
    in.tangent = to_world(edge_ab * uv_ac.y - edge_ac * uv_ab.y) * mirrored;
    in.bitangent = cross(in.normal, in.tangent) * -(mirrored * batch.handedness);
}

/// A Surface, with what it takes to interpolate a shader's own varyings the same way.
struct Fragment {
    Surface in;
    Corners<Int> vertices;
    Weights weights;
};

/// The register of fragments that starts at `first` in the batch.
inline Fragment interpolate_fragment(const FragmentBatch& batch, int first) {
    const FragmentTriangles triangles(*batch.triangles, first);
    Fragment fragment;
    Surface& in = fragment.in;
    Corners<Int>& vertices = fragment.vertices;
    Weights& weights = fragment.weights;
    const VertexBuffers& buffers = batch.vertices;
    const Int place = simd::load(batch.fragments.place + first);
    in.material = batch.material;
    in.pixel = pixel_center(place);
    in.triangle = simd::load(batch.fragments.triangle + first);

    vertices = triangles.vertex_numbers();
    const Corners<Vec3> positions = triangles.vectors(TriangleTable::position);
    const Corners<Vec3> normals = triangles.vectors(TriangleTable::normal);
    const Corners<Vec2> uvs = triangles.uvs();
    const auto corners =
        each_corner([&](const Vec3& corner) { return corner_from_pixel(corner, in.pixel); },
                    triangles.vectors(TriangleTable::projected));
    const bool is_triangle = batch.topology == Topology::triangles;
    weights = is_triangle ? triangle_weights(corners, offset_of_sample(place >> (2 * place_bits)),
                                             batch.multisampled)
                          : line_weights(corners);

    in.weights = weights.at;
    in.local_position = interpolate(positions, weights);
    in.position = transform_point(batch.world_from_local, in.local_position).xyz();
    in.depth = transform_point(batch.pixel_from_local, in.local_position).z;
    in.to_eye = direction_to_eye(*batch.scene, in.position);
    in.uv = interpolate_uv(uvs, weights);
    in.second_uv = in.uv;
    if (buffers.second_uvs != nullptr) {
        const auto rows = fetch_rows(buffers.second_uvs, vertices);
        in.second_uv =
            interpolate_uv(each_corner([](const Vec4& row) { return row.xy(); }, rows), weights);
    }
    in.color = buffers.colors != nullptr
                   ? interpolate(fetch_rows(buffers.colors, vertices), weights)
                   : Vec4(1.0f);

    // The normal matrix is linear, so it can be applied once here instead of at three corners.
    const auto world_normal = [&](const Vec3& normal) {
        return normalize(transform_direction(batch.normal_matrix, normal).xyz());
    };
    const Vec3 edge_ab = (positions.b - positions.a) * batch.inverse_size;
    const Vec3 edge_ac = (positions.c - positions.a) * batch.inverse_size;
    const auto face_normal = [&] {
        return is_triangle ? world_normal(cross(edge_ab, edge_ac)) : in.to_eye;
    };
    in.face_normal = face_normal();
    in.normal = buffers.has_normals ? world_normal(interpolate(normals, weights)) : face_normal();
    find_tangents(batch, vertices, weights, edge_ab, edge_ac, uvs, in);

    in.front_facing = batch.cull == Cull::none && is_triangle
                          ? weights.clockwise != Mask(batch.handedness > 0)
                          : Mask(batch.cull != Cull::front || !is_triangle);
    const Float side = select(in.front_facing, 1.0f, -1.0f);
    in.normal *= side;
    in.face_normal *= side;
    in.tangent *= side;
    in.bitangent *= side;

    report("varyings", "weights", weights.at, "corner_w",
           Vec3(corners.a.z, corners.b.z, corners.c.z), "position", in.position, "normal",
           in.normal, "uv", in.uv, "color", in.color, "depth", in.depth, "front_facing",
           in.front_facing);
    return fragment;
}

}  // namespace bitsal::shading
