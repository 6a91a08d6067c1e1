// What a batch of fragments needs to know of its triangles.
//
// Neighboring fragments mostly share a triangle. So each triangle is fetched and transformed once,
// a register of triangles at a time, and the fragments pick their values from this table.
#pragma once

#include <bitsal/lanes/vectors.h>
#include <bitsal/shading/program.h>

namespace bitsal::shading {

/// A value at a triangle's first corner, and how much more it is at the other two.
template <class T>
struct Attribute {
    /// Of each of the three, in a TriangleTable.
    static constexpr int rows = std::same_as<T, Vec3> ? 3 : std::same_as<T, Vec2> ? 2 : 1;

    T a, to_b, to_c;

    static Attribute from_corners(const T& a, const T& b, const T& c) { return {a, b - a, c - a}; }
};

struct TriangleTable {
    static constexpr int max_fragments = 512;
    static constexpr int max_pages = 12;

    /// Where each value's rows start. An attribute has rows for `a`, then `to_b`, then `to_c`.
    enum Value : std::uint8_t {
        number = 0,  ///< In the mesh.
        vertex_numbers = 1,
        /// A point of the picture, and three functions of the way (x, y, 1) from there to a pixel:
        /// the second and third corners' areas, and the sum of all three. See interpolate.h.
        origin = vertex_numbers + 3,
        area_b = origin + 2,
        area_c = area_b + 3,
        area_sum = area_c + 3,
        uv = area_sum + 3,
        position = uv + 3 * 2,
        normal = position + 3 * 3,
        local_position = normal + 3 * 3,
        depth = local_position + 3 * 3,
        row_count = depth + 3
    };

    /// A page is one register of triangles.
    alignas(64) float pages[max_pages][row_count][simd::register_lanes];
    /// A register of fragments has all its triangles on one page, and each fragment's at its slot.
    alignas(64) std::int32_t slot[max_fragments];
    const float* page[max_fragments / simd::register_lanes];
};

/// The triangles of one register of fragments.
class FragmentTriangles {
public:
    FragmentTriangles(const TriangleTable& table, int first)
        : pages_(table.page + first / simd::register_lanes),
          slot_(simd::load(table.slot + first)) {}

    /// A Float, Vec2 or Vec3.
    template <class T>
    T read(int row) const {
        if constexpr (std::same_as<T, Vec3>) {
            return {read<Float>(row), read<Float>(row + 1), read<Float>(row + 2)};
        } else if constexpr (std::same_as<T, Vec2>) {
            return {read<Float>(row), read<Float>(row + 1)};
        } else {
            return simd::pick(pages_, row * simd::register_lanes, slot_);
        }
    }

    template <class T>
    Attribute<T> attribute(TriangleTable::Value value) const {
        constexpr int rows = Attribute<T>::rows;
        return {read<T>(value), read<T>(value + rows), read<T>(value + 2 * rows)};
    }

    /// What the table does not hold: one of the `RowsPerVertex` rows that each vertex has.
    template <int RowsPerVertex = 1>
    Attribute<Vec4> fetch(const Float4* rows) const {
        const auto corner = [&](int index) {
            const Int vertex = simd::bits_of(read<Float>(TriangleTable::vertex_numbers + index));
            return Vec4(simd::gather_rows<4 * RowsPerVertex>(rows, vertex));
        };
        return Attribute<Vec4>::from_corners(corner(0), corner(1), corner(2));
    }

private:
    const float* const* pages_;
    Int slot_;
};

}  // namespace bitsal::shading
