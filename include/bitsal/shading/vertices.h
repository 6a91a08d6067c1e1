// Reading and writing a register of consecutive vertices, for `deform` and `vertex`.
#pragma once

#include <bitsal/shading/inputs.h>

namespace bitsal::shading {

struct UnpackedVertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

inline Vec4 load_rows(const Float4* rows, int first) {
    return Vec4(simd::gather_rows<4>(rows, simd::lane_index() + first));
}

inline UnpackedVertex unpack_vertices(const PackedVertex* packed, Int numbers) {
    const Vec4 low(simd::gather_rows<8>(&packed->position, numbers));
    const Vec4 high(simd::gather_rows<8>(&packed->normal.y, numbers));
    return {low.xyz(), Vec3(low.w, high.x, high.y), Vec2(high.z, high.w)};
}

inline void pack_vertices(const UnpackedVertex& v, PackedVertex* packed, int first) {
    Float4 low[lane_count];
    Float4 high[lane_count];
    simd::store_rows(Vec4(v.position, v.normal.x).row(), low);
    simd::store_rows({v.normal.y, v.normal.z, v.uv.x, v.uv.y}, high);
    for (int lane = 0; lane < lane_count; ++lane) {
        const Float4& a = low[lane];
        const Float4& b = high[lane];
        packed[first + lane] = {{a.x, a.y, a.z}, {a.w, b.x, b.y}, b.z, b.w};
    }
}

inline Vertex load_vertex(const VertexBatch& batch, int first) {
    const VertexBuffers& buffers = batch.vertices;
    const auto world_normal = [&](const Vec3& normal) {
        return normalize(transform_direction(batch.normal_matrix, normal).xyz());
    };
    const Int numbers = simd::lane_index() + first;
    const UnpackedVertex unpacked = unpack_vertices(buffers.packed, numbers);
    Vertex v;
    v.material = batch.material;
    v.position = transform_point(batch.world_from_local, unpacked.position).xyz();
    v.local_position = unpack_vertices(batch.rest, numbers).position;
    v.smooth_normal = world_normal(load_rows(buffers.smooth_normals, first).xyz());
    v.normal = buffers.has_normals ? world_normal(unpacked.normal) : v.smooth_normal;
    v.uv = unpacked.uv;
    v.color = buffers.colors != nullptr ? load_rows(buffers.colors, first) : Vec4(1.0f);
    v.origin = batch.origin;
    return v;
}

/// Takes a deformed vertex back to the mesh's space. Only its movement is transformed, so a
/// vertex that stays keeps its exact position.
inline void store_vertex(const Vertex& v, const VertexBatch& batch, int first) {
    const Int numbers = simd::lane_index() + first;
    const Vec3 before = unpack_vertices(batch.vertices.packed, numbers).position;
    const Vec3 movement = v.position - transform_point(batch.world_from_local, before).xyz();
    pack_vertices(
        {before + transform_direction(batch.local_from_world, movement).xyz(),
         normalize(transform_direction(batch.inverse_normal_matrix, v.normal).xyz()), v.uv},
        batch.deformed, first);
}

}  // namespace bitsal::shading
