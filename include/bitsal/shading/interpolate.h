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

/// The perspective-correct weights of the second and third corners, and how they change from one
/// pixel to the next. The first corner has what is left.
struct Weights {
    Vec2 at;
    Vec2 ddx;
    Vec2 ddy;
    Mask clockwise;
};

template <class T>
T interpolate(const Attribute<T>& value, const Weights& weights) {
    return value.a + value.to_b * weights.at.x + value.to_c * weights.at.y;
}

inline Uv interpolate_uv(const Attribute<Vec2>& uv, const Weights& weights) {
    return {interpolate(uv, weights), uv.to_b * weights.ddx.x + uv.to_c * weights.ddx.y,
            uv.to_b * weights.ddy.x + uv.to_c * weights.ddy.y};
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

/// The areas, each over its corner's w, are linear on the screen: triangle_table.cpp sets them up.
inline Weights triangle_weights(const FragmentTriangles& triangles, Int place, bool multisampled) {
    const auto b = triangles.read<Vec3>(TriangleTable::area_b);
    const auto c = triangles.read<Vec3>(TriangleTable::area_c);
    const auto sum = triangles.read<Vec3>(TriangleTable::area_sum);
    const auto areas_at = [&](const Vec2& way) {
        return Vec3(dot(b.xy(), way) + b.z, dot(c.xy(), way) + c.z, dot(sum.xy(), way) + sum.z);
    };
    const Vec2 to_center = pixel_center(place) - triangles.read<Vec2>(TriangleTable::origin);
    Vec3 areas = areas_at(to_center);
    if (multisampled) {
        // The center may be outside a triangle that covers only some samples. Shading out there
        // would make up colors and UVs that the mesh does not have.
        const Vec3 each_area(areas.z - areas.x - areas.y, areas.x, areas.y);
        const Mask outside = min_component(each_area) < 0.0f && max_component(each_area) > 0.0f;
        areas = select(outside, areas_at(to_center + offset_of_sample(place >> (2 * place_bits))),
                       areas);
    }
    const Float inverse_sum = 1.0f / areas.z;
    // The rasterizer snaps the corners, so a covered sample can be 1/256 of a pixel outside.
    const Float weight_b = saturate(areas.x * inverse_sum);
    const Vec2 at(weight_b, clamp(areas.y * inverse_sum, 0.0f, 1.0f - weight_b));
    return {at, (Vec2(b.x, c.x) - at * sum.x) * inverse_sum,
            (Vec2(b.y, c.y) - at * sum.y) * inverse_sum, areas.z > 0.0f};
}

/// Not of unit length. Edges are scaled by the mesh's size to keep their product in range.
inline Vec3 face_normal_of(const Attribute<Vec3>& local_position, const FragmentBatch& batch) {
    const Vec3 local =
        cross(local_position.to_b * batch.inverse_size, local_position.to_c * batch.inverse_size);
    return transform_direction(batch.normal_matrix, local).xyz();
}

/// A mesh without tangents takes them from how its UVs run across each triangle.
inline void find_tangents(const FragmentBatch& batch, const FragmentTriangles& triangles,
                          const Weights& weights, Float side, Surface& in) {
    Vec4 local;
    if (batch.vertices.tangents != nullptr) {
        local = interpolate(triangles.fetch(batch.vertices.tangents), weights);
    } else {
        const auto position = triangles.attribute<Vec3>(TriangleTable::local_position);
        const auto uv = triangles.attribute<Vec2>(TriangleTable::uv);
        const Float mirrored = sign(cross(uv.to_b, uv.to_c));
        const Vec3 along_u = position.to_b * uv.to_c.y - position.to_c * uv.to_b.y;
        local = Vec4(along_u * (mirrored * batch.inverse_size), -mirrored);
    }
    const Vec3 tangent = transform_direction(batch.world_from_local, local.xyz()).xyz();
    in.tangent = tangent * side;
    in.bitangent = cross(in.normal, tangent) * (local.w * batch.handedness);
}

/// A Surface, with what it takes to interpolate a shader's own varyings the same way.
struct Fragment {
    Surface in;
    FragmentTriangles triangles;
    Weights weights;
};

/// The register of fragments that starts at `first` in the batch.
inline Fragment interpolate_fragment(const FragmentBatch& batch, int first) {
    const FragmentTriangles triangles(*batch.triangles, first);
    const Int place = simd::load(batch.fragments.place + first);
    const Weights weights = triangle_weights(triangles, place, batch.multisampled);
    const VertexBuffers& buffers = batch.vertices;

    Surface in;
    in.material = batch.material;
    in.pixel = pixel_center(place);
    in.triangle = simd::bits_of(triangles.read<Float>(TriangleTable::number));
    in.weights = Vec3(1.0f - weights.at.x - weights.at.y, weights.at.x, weights.at.y);
    in.uv = buffers.has_uvs ? interpolate_uv(triangles.attribute<Vec2>(TriangleTable::uv), weights)
                            : Uv({}, {}, {});
    in.position = interpolate(triangles.attribute<Vec3>(TriangleTable::position), weights);
    in.depth = interpolate(triangles.attribute<Float>(TriangleTable::depth), weights);

    const Float side = select(weights.clockwise, batch.clockwise_side, batch.other_side);
    in.front_facing = side > 0.0f;
    in.normal =
        normalize(interpolate(triangles.attribute<Vec3>(TriangleTable::normal), weights)) * side;
    in.to_eye = direction_to_eye(*batch.scene, in.position);
    find_tangents(batch, triangles, weights, side, in);

    const auto local_position = triangles.attribute<Vec3>(TriangleTable::local_position);
    in.local_position = interpolate(local_position, weights);
    in.face_normal = batch.topology == Topology::triangles
                         ? normalize(face_normal_of(local_position, batch)) * side
                         : in.to_eye;

    in.second_uv = in.uv;
    if (buffers.second_uvs != nullptr) {
        const auto [a, to_b, to_c] = triangles.fetch(buffers.second_uvs);
        in.second_uv = interpolate_uv({a.xy(), to_b.xy(), to_c.xy()}, weights);
    }
    in.color = buffers.colors != nullptr ? interpolate(triangles.fetch(buffers.colors), weights)
                                         : Vec4(1.0f);
    return {in, triangles, weights};
}

inline void report_varyings(const Fragment& fragment, const FragmentBatch& batch) {
    const Surface& in = fragment.in;
    const auto [a, to_b, to_c] = fragment.triangles.attribute<Vec3>(TriangleTable::local_position);
    const auto w = [&](const Vec3& corner) {
        return batch.perspective_correct ? transform_point(batch.pixel_from_local, corner).w : 1.0f;
    };
    report("varyings", "weights", in.weights, "corner_w", Vec3(w(a), w(a + to_b), w(a + to_c)),
           "position", in.position, "normal", in.normal, "uv", in.uv, "color", in.color, "depth",
           in.depth, "front_facing", in.front_facing);
}

/// `base_alpha` of the fragments at `first`. Inlined, it would make every shader compute UVs.
Float interpolate_base_alpha(const FragmentBatch& batch, int first);

}  // namespace bitsal::shading
