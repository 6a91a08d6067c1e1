// Generated meshes, centered on the origin, with normals and UVs. Seen from outside and upright,
// a texture reads left to right. Functions throw `Error` for a shape that cannot be built.
#pragma once

#include <bitsal/mesh.h>
#include <bitsal/ramp.h>

#include <glm/mat4x4.hpp>
#include <optional>
#include <span>

namespace bitsal {

/// Lies in XZ and faces +Y.
Mesh make_plane(const glm::dvec2& size = {1, 1}, const glm::ivec2& segments = {1, 1});

/// Stands in XY and faces +Z.
Mesh make_quad(const glm::dvec2& size = {1, 1}, const glm::ivec2& segments = {1, 1});

/// Each face shows the whole texture.
Mesh make_box(const glm::dvec3& size = {1, 1, 1}, const glm::ivec3& segments = {1, 1, 1});

/// A wall in XY with a round-topped opening, `sill` above its foot. `segments` divide each half
/// of the round.
Mesh make_arch(const glm::dvec3& size, const glm::dvec2& opening, double sill, int segments = 12);

// Round shapes turn about Y. Their `segments` are those around it, then those along it.

Mesh make_sphere(double radius = 0.5, const glm::ivec2& segments = {48, 24});

/// Faces +Y.
Mesh make_disk(double radius = 0.5, const glm::ivec2& segments = {48, 1});

/// Closed at both ends. A `top_radius` of 0 makes a cone.
Mesh make_cylinder(double radius = 0.5, double top_radius = 0.5, double height = 1,
                   const glm::ivec2& segments = {48, 1});

/// `height` includes the two round ends.
Mesh make_capsule(double radius = 0.25, double height = 1, const glm::ivec2& segments = {48, 24});

Mesh make_torus(double radius = 0.5, double tube_radius = 0.2,
                const glm::ivec2& segments = {48, 24});

/// Spins a profile of (radius, y) points, listed from the bottom up, about Y. The surface is
/// smooth, except at a point that is given twice.
Mesh make_lathe(std::span<const glm::dvec2> profile, int segments = 48);

/// Adds a moved copy of `part`'s positions, normals, UVs and colors. Both meshes must have the
/// same topology and attributes, unless `mesh` is empty.
void append_mesh(Mesh& mesh, const Mesh& part, const glm::dmat4& mesh_from_part = glm::dmat4(1));

/// The vertices as points, or each edge of the triangles once as a line.
Mesh with_topology(Mesh mesh, Topology topology);

/// Vertex colors that change along an axis, such as wind weights that grow with height.
struct VertexGradient {
    Ramp ramp;
    int axis = 1;
    std::optional<double> start;  ///< Where the ramp begins. Default: the lowest vertex.
    std::optional<double> end;    ///< Default: the highest.
    double power = 1;             ///< 2 bends a stem in a curve, where 1 tilts it.
};

void paint_vertices(Mesh& mesh, const VertexGradient& gradient);

}  // namespace bitsal
