// A glTF primitive is what the renderer calls a mesh: vertices, and the indices that join them.
#pragma once

#include <bitsal/mesh.h>

#include "io/gltf/accessors.h"

namespace bitsal::io::gltf {

/// The values are glTF's own codes.
enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, strip, fan };

/// Accessors by glTF's names for them, such as "POSITION".
using Attributes = std::map<std::string, Accessor, std::less<>>;

/// A primitive that is checked but not yet read.
struct Primitive {
    Json json;
    Mode mode = Mode::triangles;
    Attributes attributes;  ///< Only those that the renderer uses.
    std::vector<Attributes> targets;
    std::optional<Accessor> indices;
    std::optional<Bytes> draco_stream;
    std::size_t vertex_count = 0;
    std::size_t index_count = 0;  ///< Without indices, the vertex count.

    Topology topology() const;
    /// How many triangles, lines or points it draws.
    std::size_t shape_count() const;
    /// At most how much memory one of its vertices takes in a `Mesh`.
    std::size_t bytes_per_vertex() const;
};

Primitive find_primitive(Asset& asset, Buffers& buffers, const Json& json);

/// Fails unless each attribute and morph target has one element a vertex.
void check_vertex_counts(const Primitive& primitive);

/// A mesh with every vertex of the primitive, and no indices yet.
Mesh read_vertices(Asset& asset, ByteReader& reader, const Primitive& primitive);

/// As `Mesh::indices`: strips, fans and loops become lists.
std::vector<std::uint32_t> read_indices(ByteReader& reader, const Primitive& primitive);

}  // namespace bitsal::io::gltf
