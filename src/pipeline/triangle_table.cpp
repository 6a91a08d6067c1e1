#include "pipeline/triangle_table.h"

#include "pipeline/lanes.h"

namespace bitsal::pipeline {
namespace {

/// For each lane, the first lane that holds the same value.
Int first_alike(const std::int32_t* values) {
    const Int own = simd::load(values);
    Int first = lane_count - 1;
#pragma GCC unroll 16
    for (int lane = lane_count - 2; lane >= 0; --lane) {
        first = select(own == values[lane], lane, first);
    }
    return first;
}

void fetch_corner(const FragmentBatch& batch, Float number, int corner, int first,
                  TriangleTable& table) {
    // A PackedVertex is two rows: (position, normal.x) and (normal.y, normal.z, u, v).
    const PackedVertex* packed = batch.vertices.packed;
    const Vec4 low(simd::gather_rows<8>(&packed->position, simd::bits_of(number)));
    const Vec4 high(simd::gather_rows<8>(&packed->normal.y, simd::bits_of(number)));
    const Vec4 projected = transform_point(batch.pixel_from_local, low.xyz());
    const Float values[TriangleTable::value_count] = {
        number, low.x,  low.y,  low.z,       low.w,       high.x,
        high.y, high.z, high.w, projected.x, projected.y, projected.w};
#pragma GCC unroll 12
    for (int value = 0; value < TriangleTable::value_count; ++value) {
        simd::store(values[value], table.values[corner][value] + first);
    }
}

}  // namespace

BITSAL_HOT_LOOP int fetch_triangles(const FragmentBatch& batch, TriangleTable& table) {
    std::int32_t triangles[TriangleTable::max_triangles + lane_count];
    Spilled<float> ranks;
    ranks.set(simd::float_from_bits(simd::lane_index()));
    int count = 0;
    int taken = 0;
    std::int32_t last = -1;  // A triangle that is in the table, and where.
    int last_place = 0;
    // A shader reads two registers at a time, and one in the one-lane build.
    constexpr int at_a_time = lane_count == 1 ? 1 : 2 * lane_count;
    while (taken < std::min(batch.fragments.count, TriangleTable::max_fragments) &&
           count <= TriangleTable::max_triangles - at_a_time) {
        for (const int end = taken + at_a_time; taken < end; taken += lane_count) {
            const std::int32_t* own = batch.fragments.triangle + taken;
            if (simd::all(simd::load(own) == last)) {
                // Inside a large triangle there is nothing to sort out.
                simd::store(Int(0), table.slot + taken);
                table.window[taken / lane_count] = last_place;
                continue;
            }
            const Int leader = first_alike(own);
            const Mask leads = leader == simd::lane_index();
            simd::store(simd::permute(simd::bits_of(simd::load_packed(ranks.of, leads)), leader),
                        table.slot + taken);
            table.window[taken / lane_count] = count;
            simd::store_packed(simd::load(own), leads, triangles + count);
            last = own[0];
            last_place = count;
            count += count_lanes(leads);
        }
    }
    simd::store(Int(batch.fragments.triangle[0]), triangles + count);

    // Short loops have more cache misses under way at once than one long one would.
    for (int at = 0; at < count; at += lane_count) {
        const simd::Row numbers = simd::gather_rows<3>(batch.corners, simd::load(triangles + at));
        simd::store(numbers.x, table.values[0][TriangleTable::number] + at);
        simd::store(numbers.y, table.values[1][TriangleTable::number] + at);
        simd::store(numbers.z, table.values[2][TriangleTable::number] + at);
    }
    for (int corner = 0; corner < 3; ++corner) {
        for (int at = 0; at < count; at += lane_count) {
            fetch_corner(batch, simd::load(table.values[corner][TriangleTable::number] + at),
                         corner, at, table);
        }
    }
    return std::min(taken, batch.fragments.count);
}

void drop_perspective(TriangleTable& table, int fragments) {
    const int triangles = std::min(table.window[(fragments - 1) / lane_count] + lane_count,
                                   TriangleTable::max_triangles);
    for (auto& corner : table.values) {
        auto* const projected = corner + TriangleTable::projected;
        for (int at = 0; at < triangles; at += lane_count) {
            const Float w = abs(simd::load(projected[2] + at));
            for (int axis = 0; axis < 3; ++axis) {
                simd::store(simd::load(projected[axis] + at) / w, projected[axis] + at);
            }
        }
    }
}

}  // namespace bitsal::pipeline
