// Input past one of these limits is refused before the memory is taken.
#pragma once

#include <cstddef>

namespace bitsal::limits {

inline constexpr int picture_side = 16384;
inline constexpr int texture_side = 16384;
inline constexpr int shadow_map_side = 16384;
inline constexpr int threads = 1024;
/// Triangles, lines and points in a scene, counting every instance.
inline constexpr std::size_t triangles = 500'000'000;
/// Corners of one polygon in an OBJ, PLY or STL file.
inline constexpr std::size_t face_corners = 100'000;
/// Nodes in a scene, counting every instance.
inline constexpr std::size_t nodes = 4'000'000;
/// Levels of a node hierarchy.
inline constexpr std::size_t node_depth = 10'000;
/// Levels of JSON or TOML nesting in a file.
inline constexpr std::size_t file_nesting = 256;
/// Members of a glTF object. What is never read, such as "extras", may have more.
inline constexpr std::size_t object_members = 256;
/// A glTF file may unpack to this many bytes, plus `unpacking_ratio` times its own size.
inline constexpr std::size_t unpacked_bytes = std::size_t{256} << 20;
inline constexpr std::size_t unpacking_ratio = 256;
inline constexpr std::size_t scene_file_bytes = std::size_t{16} << 20;
/// What one scene file may generate, in all of its shapes, patterns and animated copies.
inline constexpr std::size_t generated_vertices = 32'000'000;
inline constexpr std::size_t generated_texels = std::size_t{1} << 28;
inline constexpr std::size_t generated_keyframes = 8'000'000;

}  // namespace bitsal::limits
