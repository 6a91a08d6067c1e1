// Seeing inside a frame: a picture of each stage, the counts between them, and classic mistakes to
// switch on. `Settings` chooses among them. docs/stages.md is the manual.
#pragma once

#include <cstdint>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bitsal {

/// What `Frame::image` shows, in the order of a walk through the pipeline.
enum class Show : std::uint8_t {
    vertices,
    wireframe,
    frustum,
    tiles,
    overdraw,
    triangles,
    depth,
    normals,
    uvs,
    mip_level,
    shadow_map,
    shadow_term,
    god_rays,
    nan,
    final
};

enum class Mistake : std::uint8_t {
    swapped_view,
    no_near_clip,
    reversed_winding,
    no_fill_rule,
    no_depth_test,
    affine_texturing,
    no_mipmaps,
    model_matrix_normals,
    flipped_shadow_y,
    no_shadow_bias,
    unmoved_shadows,
    culled_casters,
    rays_past_surface,
    no_srgb
};

template <class Value>
struct Described {
    Value value;
    std::string_view name;         ///< As `--show` and `--mistake` take it.
    std::string_view description;  ///< One line.
};

/// Every value, in the enumeration's order.
std::span<const Described<Show>> stage_pictures();
std::span<const Described<Mistake>> classic_mistakes();

/// A second camera, from which `Show::frustum` looks at the first.
struct Observer {
    glm::dvec3 eye{0, 0, 1};
    glm::dvec3 target{0.0};
    double fov = 35;  ///< Vertical, in degrees.
};

/// Stops a frame part of the way, to watch it being drawn. Shadow maps are still drawn whole.
struct Progress {
    std::optional<std::int64_t> triangles;  ///< In drawing order, up to `StageCounts::triangles`.
    std::optional<int> tiles;               ///< In rows from the top, up to `StageCounts::tiles`.
};

/// What became of the camera's triangles. A line or a point counts as one in `triangles`, and from
/// `assembled` on as the two that draw it. A clipped triangle goes on as its pieces.
struct StageCounts {
    std::int64_t draws = 0;
    std::int64_t triangles = 0;    ///< Of every draw, whatever `Progress` allows.
    std::int64_t vertices = 0;     ///< Transformed; those between meshlets more than once.
    std::int64_t assembled = 0;    ///< Triangles of the meshlets that were not culled whole.
    std::int64_t outside = 0;      ///< Of those, the ones outside the frustum,
    std::int64_t clipped = 0;      ///< the ones that were cut,
    std::int64_t facing_away = 0;  ///< the ones that face away or have no area,
    std::int64_t binned = 0;       ///< and the ones that reached the rasterizer.
    std::int64_t tiles = 0;
    std::int64_t fragments = 0;    ///< Shaded. It can vary a little with the lane width.
    std::int64_t shadow_maps = 0;  ///< A point light has six.
};

/// One line of the key to a stage's picture.
struct Swatch {
    glm::u8vec3 color{0};  ///< sRGB.
    std::string meaning;
};

}  // namespace bitsal
