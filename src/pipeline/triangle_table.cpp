// Attribute setup. In: the triangle number of each fragment. Out: for each triangle among them, its
// corners' values in world space, and the functions that weigh them: see shading/interpolate.h.
#include "pipeline/triangle_table.h"

#include <bitsal/shading/interpolate.h>
#include <bitsal/shading/vertices.h>

#include "pipeline/lanes.h"

namespace bitsal::pipeline {
namespace {

using Page = float[TriangleTable::row_count][lane_count];

template <class T>
void write(Page& page, int row, const T& value) {
    if constexpr (std::same_as<T, Float>) {
        simd::store(value, page[row]);
    } else {
        simd::store(value.x, page[row]);
        simd::store(value.y, page[row + 1]);
        if constexpr (std::same_as<T, Vec3>) {
            simd::store(value.z, page[row + 2]);
        }
    }
}

template <class T>
void write(Page& page, int row, const Attribute<T>& value) {
    constexpr int rows = Attribute<T>::rows;
    write(page, row, value.a);
    write(page, row + rows, value.to_b);
    write(page, row + 2 * rows, value.to_c);
}

/// The corners are (x w, y w, w). The cross product of two of them, dotted with a pixel's
/// (x, y, 1), is the area between the three times w1 w2. That is the area over w0, up to a factor
/// that all corners share. So a triangle that the near plane cuts needs no special care.
void write_triangle_areas(Page& page, const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 area_b = cross(c, a);
    const Vec3 area_c = cross(a, b);
    write(page, TriangleTable::area_b, area_b);
    write(page, TriangleTable::area_c, area_c);
    write(page, TriangleTable::area_sum, cross(b, c) + area_b + area_c);
}

/// Distances along a line take the place of areas. A point has only its first corner.
void write_line_areas(Page& page, const Vec3& a, const Vec3& b) {
    const Vec2 way = b.xy() * a.z - a.xy() * b.z;
    const Float size = max(abs(way.x), abs(way.y));
    const Vec2 along = way / size;
    const auto distance_to = [&](const Vec3& end) {
        return Vec3(-along.x * end.z, -along.y * end.z, dot(along, end.xy()));
    };
    write(page, TriangleTable::area_b, select(size > 0.0f, distance_to(a), Vec3()));
    write(page, TriangleTable::area_c, Vec3());
    write(page, TriangleTable::area_sum,
          select(size > 0.0f, distance_to(a - b), Vec3(0.0f, 0.0f, 1.0f)));
}

void write_areas(Page& page, const Vec3 (&positions)[3], const FragmentBatch& batch,
                 const View& view) {
    Vec3 corners[3];
    Float depths[3];
#pragma GCC unroll 3
    for (int index = 0; index < 3; ++index) {
        const Vec4 projected = transform_point(batch.pixel_from_local, positions[index]);
        corners[index] = Vec3(projected.x, projected.y, projected.w);
        depths[index] = projected.z;
        if (!batch.perspective_correct) {
            corners[index] /= abs(projected.w);
        }
    }
    write(page, TriangleTable::depth,
          Attribute<Float>::from_corners(depths[0], depths[1], depths[2]));

    // Measured from one of its own corners, a small triangle loses no precision.
    const Vec2 first = corners[0].xy() / corners[0].z;
    const Vec2 origin(clamp(first.x, 0.0f, view.width), clamp(first.y, 0.0f, view.height));
    write(page, TriangleTable::origin, origin);
    const auto moved = [&](const Vec3& corner) {
        return Vec3(corner.x - origin.x * corner.z, corner.y - origin.y * corner.z, corner.z);
    };
    if (batch.topology == Topology::triangles) {
        write_triangle_areas(page, moved(corners[0]), moved(corners[1]), moved(corners[2]));
    } else {
        write_line_areas(page, moved(corners[0]), moved(corners[1]));
    }
}

/// The matrix is linear, so it can be applied to the differences between corners.
Attribute<Vec3> transform_directions(const Matrix& matrix, const Attribute<Vec3>& local) {
    return {transform_direction(matrix, local.a).xyz(),
            transform_direction(matrix, local.to_b).xyz(),
            transform_direction(matrix, local.to_c).xyz()};
}

void fill_page(Page& page, const FragmentBatch& batch, const View& view) {
    Vec3 positions[3];
    Vec3 normals[3];
    Vec2 uvs[3];
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; ++corner) {
        const Int number = simd::bits_of(simd::load(page[TriangleTable::vertex_numbers + corner]));
        const UnpackedVertex vertex = unpack_vertices(batch.vertices.packed, number);
        positions[corner] = vertex.position;
        normals[corner] = vertex.normal;
        uvs[corner] = vertex.uv;
    }
    write(page, TriangleTable::uv, Attribute<Vec2>::from_corners(uvs[0], uvs[1], uvs[2]));
    const auto local = Attribute<Vec3>::from_corners(positions[0], positions[1], positions[2]);
    write(page, TriangleTable::local_position, local);
    Attribute<Vec3> world = transform_directions(batch.world_from_local, local);
    world.a = transform_point(batch.world_from_local, local.a).xyz();
    write(page, TriangleTable::position, world);

    Attribute<Vec3> normal;
    if (batch.vertices.has_normals) {
        normal = transform_directions(
            batch.normal_matrix, Attribute<Vec3>::from_corners(normals[0], normals[1], normals[2]));
    } else if (batch.topology == Topology::triangles) {
        normal.a = face_normal_of(local, batch);
    } else if (batch.scene->orthographic) {
        normal.a = -Vec3(batch.scene->forward);
    } else {
        // A line faces the eye all along.
        const Vec3 to_eye = batch.scene->eye - world.a;
        const Float scale = 1.0f / max_component(abs(to_eye) + abs(world.to_b));
        normal.a = to_eye * scale;
        normal.to_b = world.to_b * -scale;
    }
    write(page, TriangleTable::normal, normal);
    write_areas(page, positions, batch, view);
}

}  // namespace

[[gnu::noinline]] BITSAL_HOT_LOOP int fetch_triangles(const FragmentBatch& batch,
                                                      const TriangleRuns& triangles,
                                                      const View& view, TriangleTable& table) {
    constexpr int together = simd::shader_registers;
    int first_runs[TriangleTable::max_pages];
    int first_run = first_runs[0] = triangles.run_of_fragment[0];
    int last_page = 0;
    int taken = 0;
    while (taken < std::min(batch.fragments.count, TriangleTable::max_fragments) &&
           last_page + together < TriangleTable::max_pages) {
        for (const int end = taken + together * lane_count; taken < end; taken += lane_count) {
            const std::int32_t* runs = triangles.run_of_fragment + taken;
            const bool turns_page = runs[lane_count - 1] >= first_run + lane_count;
            last_page += turns_page ? 1 : 0;
            first_run = first_runs[last_page] = turns_page ? runs[0] : first_run;
            simd::store(simd::load(runs) - first_run, table.slot + taken);
            table.page[taken / lane_count] = table.pages[last_page][0];
        }
    }
    // A short loop has more cache misses under way at once than one long one would.
    for (int index = 0; index <= last_page; ++index) {
        const Int number = simd::load(triangles.ids + first_runs[index]) - batch.first_id;
        write(table.pages[index], TriangleTable::number, simd::float_from_bits(number));
        write(table.pages[index], TriangleTable::vertex_numbers,
              Vec4(simd::gather_rows<3>(batch.corners, number)).xyz());
    }
    for (int index = 0; index <= last_page; ++index) {
        const float* numbers = table.pages[index][TriangleTable::vertex_numbers];
#pragma GCC unroll 8
        for (int at = 0; at < 3 * lane_count; ++at) {
            __builtin_prefetch(batch.vertices.packed + std::bit_cast<std::uint32_t>(numbers[at]));
        }
    }
    for (int index = 0; index <= last_page; ++index) {
        fill_page(table.pages[index], batch, view);
    }
    return std::min(taken, batch.fragments.count);
}

}  // namespace bitsal::pipeline
