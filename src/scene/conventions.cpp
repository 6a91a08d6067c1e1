// Systems differ only in the signs of axes and the range of clip depth, so each is our matrices
// with a change of basis on either side.
#include <bitsal/conventions.h>
#include <bitsal/error.h>
#include <bitsal/transform.h>

#include <algorithm>
#include <array>
#include <string>

#include "scene/nearest_name.h"

namespace bitsal {
namespace {

struct ConventionAxes {
    double world_z;     ///< -1 in a left-handed world.
    double view_z;      ///< -1 if the camera looks along +Z of view space.
    double clip_y;      ///< -1 if +Y is down the screen.
    double near_depth;  ///< z / w at the near plane. At the far plane it is 1.
    std::string_view summary;
};

constexpr std::array<std::string_view, 4> convention_names{"opengl", "d3d", "vulkan", "unity"};

constexpr std::array<ConventionAxes, 4> convention_axes{{
    {1, 1, 1, -1, "right-handed, looking along -Z; depth -1 to 1"},
    {-1, -1, 1, 0, "left-handed, looking along +Z; depth 0 to 1; row vectors"},
    {1, 1, -1, 0, "right-handed, looking along -Z; clip Y down; depth 0 to 1"},
    {-1, 1, 1, -1, "left-handed world, right-handed view looking along -Z; depth -1 to 1"},
}};

}  // namespace

Convention convention_named(std::string_view name) {
    const auto index = std::ranges::find(convention_names, name) - convention_names.begin();
    if (index == std::ssize(convention_names)) {
        throw Error("unknown convention '" + std::string(name) + "'" +
                    suggest_name(name, convention_names));
    }
    return static_cast<Convention>(index);
}

ConventionMatrices in_convention(Convention convention, const glm::dmat4& view_from_world,
                                 const glm::dmat4& clip_from_view) {
    const ConventionAxes& axes = convention_axes.at(static_cast<std::size_t>(convention));
    const glm::dmat4 world_mirror = Transform{.scale = {1, 1, axes.world_z}}.matrix();
    const glm::dmat4 view_mirror = Transform{.scale = {1, 1, axes.view_z}}.matrix();
    // Our z / w falls from 1 to 0, so theirs is 1 + (near_depth - 1) z / w.
    const glm::dmat4 their_clip_from_ours =
        Transform{.position = {0, 0, 1}, .scale = {1, axes.clip_y, axes.near_depth - 1}}.matrix();
    return {.mirror = world_mirror,
            .view_from_world = view_mirror * view_from_world * world_mirror,
            .clip_from_view = their_clip_from_ours * clip_from_view * view_mirror,
            .row_vectors = convention == Convention::d3d,
            .summary = axes.summary};
}

}  // namespace bitsal
