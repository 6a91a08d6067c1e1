// The corners of the triangles that a batch of fragments belongs to.
//
// Neighboring fragments mostly share a triangle. So each triangle is fetched and transformed once,
// a register of triangles at a time, and the fragments pick their values from this table.
#pragma once

#include <bitsal/lanes/vectors.h>
#include <bitsal/shading/program.h>

namespace bitsal::shading {

/// A value at each corner of a triangle.
template <class T>
struct Corners {
    T a, b, c;
};

template <class T>
auto each_corner(auto f, const Corners<T>& values, const auto&... rest) {
    return Corners<decltype(f(values.a, rest.a...))>{f(values.a, rest.a...), f(values.b, rest.b...),
                                                     f(values.c, rest.c...)};
}

struct TriangleTable {
    static constexpr int max_triangles = 128;
    static constexpr int max_fragments = 512;

    /// Where each value of a corner starts.
    enum Value : std::uint8_t {
        number = 0,
        position = 1,
        normal = 4,
        uv = 7,
        projected = 9,
        value_count = 12
    };

    /// `projected` is (x w, y w, w), with x and y in pixels.
    alignas(64) float values[3][value_count][max_triangles + simd::register_lanes];
    /// A register's triangles are side by side, from its `window` on. A fragment's is at `slot`
    /// there.
    alignas(64) std::int32_t slot[max_fragments];
    std::int32_t window[max_fragments / simd::register_lanes];
};

/// The triangles of one register of fragments.
class FragmentTriangles {
public:
    FragmentTriangles(const TriangleTable& table, int first)
        : table_(table),
          window_(table.window + first / simd::register_lanes),
          slot_(simd::load(table.slot + first)) {}

    Corners<Int> vertex_numbers() const {
        return each([&](int corner) { return simd::bits_of(read(corner, TriangleTable::number)); });
    }
    Corners<Vec2> uvs() const {
        return each([&](int corner) {
            return Vec2(read(corner, TriangleTable::uv), read(corner, TriangleTable::uv + 1));
        });
    }
    Corners<Vec3> vectors(TriangleTable::Value value) const {
        return each([&](int corner) {
            return Vec3(read(corner, value), read(corner, value + 1), read(corner, value + 2));
        });
    }

private:
    template <class Read>
    static Corners<std::invoke_result_t<Read, int>> each(Read read_corner) {
        return {read_corner(0), read_corner(1), read_corner(2)};
    }

    Float read(int corner, int value) const {
        return simd::pick(table_.values[corner][value], window_, slot_);
    }

    const TriangleTable& table_;
    const std::int32_t* window_;
    Int slot_;
};

}  // namespace bitsal::shading
