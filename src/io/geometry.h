// OBJ, PLY and STL files hold polygons whose corners pick a position, a UV and a normal each. A
// pipeline wants triangles, and one index for a whole vertex. The readers fill in a `Geometry`,
// and `build_scene` makes the one from the other.
#pragma once

#include <bitsal/bounds.h>
#include <bitsal/scene.h>

#include <cmath>
#include <limits>
#include <span>

namespace bitsal::io {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

struct Corner {
    std::uint32_t position = no_index;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;

    bool operator==(const Corner&) const = default;
};

/// One list an attribute, so that an attribute which no corner has takes no memory.
struct Corners {
    std::vector<std::uint32_t> positions;
    std::vector<std::uint32_t> uvs;      ///< The corners past its end have none.
    std::vector<std::uint32_t> normals;  ///< Likewise.

    std::size_t size() const { return positions.size(); }

    Corner operator[](std::size_t i) const {
        return {positions[i], i < uvs.size() ? uvs[i] : no_index,
                i < normals.size() ? normals[i] : no_index};
    }

    void add(const Corner& corner) {
        add_to(uvs, corner.uv);
        add_to(normals, corner.normal);
        positions.push_back(corner.position);
    }

private:
    void add_to(std::vector<std::uint32_t>& list, std::uint32_t index) const {
        if (index != no_index) {
            list.resize(size(), no_index);
            list.push_back(index);
        }
    }
};

/// A polygon of three corners or more, a polyline, or a set of points.
struct Face {
    std::uint32_t corners = 0;
    /// Faces of one group share the normals that the file does not give. 0 is flat.
    std::uint32_t smoothing_group = 0;

    bool operator==(const Face&) const = default;
};

/// What becomes one `Part`. Each face takes the next of the corners.
struct Batch {
    struct Run {
        Face face;
        std::uint32_t count = 0;
    };

    std::size_t node = 0;
    Topology topology = Topology::triangles;
    std::shared_ptr<const Material> material;  ///< Null for `plain_material`.
    Corners corners;
    std::vector<Run> runs;  ///< Faces in a row are mostly alike.

    void add_face(const Face& face) {
        if (runs.empty() || runs.back().face != face) {
            runs.push_back({face});
        }
        ++runs.back().count;
    }

    /// Calls `visit(face, first_corner)`.
    template <class Visit>
    void for_each_face(Visit visit) const {
        std::size_t first = 0;
        for (const Run& run : runs) {
            for (std::uint32_t i = 0; i < run.count; ++i, first += run.face.corners) {
                visit(run.face, first);
            }
        }
    }
};

/// The color of a position that has none, among others that do.
inline constexpr glm::vec4 no_color{-1.0f};

struct Geometry {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec4> colors;  ///< sRGB; empty, or one a position.
    std::vector<glm::vec2> uvs;     ///< With v pointing up.
    std::vector<glm::vec3> normals;
    std::vector<std::string> node_names;
    std::vector<Batch> batches;
};

inline constexpr const char* bad_position = "a coordinate is not a number, or is beyond 1e38";

inline bool is_position(const glm::dvec3& point) {
    constexpr double largest = 1e38;
    return std::abs(point.x) <= largest && std::abs(point.y) <= largest &&
           std::abs(point.z) <= largest;
}

/// Throws `Error`, with the cause alone, if `count` is over `limit`.
void check_limit(std::size_t count, std::size_t limit, const char* things);

/// Linear light from an sRGB color with straight alpha, clamped to 0..1.
glm::vec4 linear_color(const glm::vec4& encoded);

/// For files that give no scale: if a color is well over 1, they all run to 255.
void scale_byte_colors(std::vector<glm::vec4>& colors);

/// Floats cannot tell apart the vertices of a small model far from the origin. Such a model is
/// stored around this point, which goes into its nodes' matrices. For any other it is zero.
glm::dvec3 storage_offset(const Bounds& bounds);

/// What a mesh is drawn with if its file names no material.
Material plain_material(bool has_colors);

/// Every index must be in range. Throws `Error`, with the cause alone, if there is nothing to draw
/// or too much.
Scene build_scene(Geometry geometry);

/// Makes the normals unit length, and gives each polygon corner that lacks one its smoothing
/// group's or its face's. A batch that is flat throughout is left without.
void complete_normals(Geometry& geometry);

}  // namespace bitsal::io
