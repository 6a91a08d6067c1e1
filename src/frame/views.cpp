#include "frame/views.h"

#include <glm/matrix.hpp>

#include "pipeline/matrices.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

using pipeline::to_floats;

shading::ViewRays view_rays(const pipeline::View& view, const FrameCamera& camera) {
    // Solve  pixel = scale * (x, y) + shift  for the view-space point that is one unit away.
    const glm::dmat4 pixel_from_view =
        pixel_from_clip(view.width, view.height) * camera.clip_from_view;
    const glm::dvec2 shift(pixel_from_view * glm::dvec4(0, 0, -1, 1));
    glm::dmat4 across(0);
    for (int axis = 0; axis < 2; ++axis) {
        across[axis][axis] = 1 / pixel_from_view[axis][axis];
        across[3][axis] = -shift[axis] / pixel_from_view[axis][axis];
    }
    const bool parallel = is_orthographic(camera.clip_from_view);
    glm::dmat4 origin = parallel ? across : glm::dmat4(0);
    glm::dmat4 direction = parallel ? glm::dmat4(0) : across;
    origin[3].w = 1;
    direction[3].z = -1;
    const glm::dmat4 world_from_view =
        pipeline::moved_by(glm::inverse(camera.view_from_world), -view.origin);
    return {to_floats(world_from_view * origin), to_floats(world_from_view * direction)};
}

}  // namespace

/// Inverts  depth = (-distance * m[2][2] + m[3][2]) / (-distance * m[2][3] + m[3][3]).
shading::Float4 distance_from_depth(const glm::dmat4& m) {
    return from_glm(glm::vec4(m[3][3], -m[3][2], m[2][3], -m[2][2]));
}

glm::dmat4 pixel_from_clip(int width, int height) {
    glm::dmat4 matrix(1);
    matrix[0][0] = width / 2.0;
    matrix[1][1] = -height / 2.0;
    matrix[3] = {width / 2.0, height / 2.0, 0, 1};
    return matrix;
}

bool is_orthographic(const glm::dmat4& clip_from_view) { return clip_from_view[2][3] == 0; }

pipeline::View make_view(const SceneDraws& draws, int width, int height,
                         const glm::dmat4& view_from_world, const glm::dmat4& clip_from_view) {
    const bool parallel = is_orthographic(clip_from_view);
    // Any factor leaves homogeneous weights the same. This one keeps their products in range.
    const Bounds in_view = draws.bounds.transformed(view_from_world);
    const double farthest = in_view.empty() ? 1 : std::max({-in_view.min.z, in_view.max.z, 1e-30});
    const double about_near = clip_from_view[3][2];
    const double depth = std::fmax(std::fmin(farthest, 1e15 * about_near), 1e-300);
    glm::dmat4 pixel_from_view = pixel_from_clip(width, height) * clip_from_view *
                                 (parallel ? 1 : std::ldexp(1, -std::ilogb(depth) / 2));
    for (int column = 0; column < 4; ++column) {
        pixel_from_view[column].z = column == 2 ? -1 : 0;
    }
    return {.draws = &draws.list,
            .width = width,
            .height = height,
            .scissor = {0, 0, width - 1, height - 1},
            .clip_from_world = clip_from_view * view_from_world,
            .pixel_from_world = pixel_from_view * view_from_world,
            .eye = glm::inverse(view_from_world)[parallel ? 2 : 3],
            .origin = draws.origin};
}

pipeline::Picture make_picture(const pipeline::View& view, const FrameCamera& camera,
                               const Settings& settings, const Bounds& scene_bounds) {
    const Fog& fog = settings.fog;
    const GodRays& rays = settings.god_rays;
    const Bounds box = rays.box.value_or(scene_bounds);
    pipeline::Picture picture{
        .rays = view_rays(view, camera),
        .distance_from_depth = distance_from_depth(camera.clip_from_view),
        .fog = {fog.mode, from_glm(fog.color), static_cast<float>(fog.start),
                static_cast<float>(fog.end), static_cast<float>(fog.density)},
        .god_rays = {.density = box.empty() ? 0 : static_cast<float>(rays.density),
                     .steps = rays.steps,
                     .scale = rays.scale,
                     .anisotropy = rays.anisotropy,
                     .color = from_glm(rays.color * rays.intensity),
                     .box_min = to_floats(box.min - view.origin),
                     .box_max = to_floats(box.max - view.origin),
                     .nearest = static_cast<float>(std::min(camera.lens.near.value_or(0), 0.0))},
        .exposure = static_cast<float>(std::exp2(settings.exposure)),
        .tonemap = settings.tonemap,
        .transparent = !settings.background};
    if (const auto& sky = settings.sky) {
        picture.sky = {from_glm(sky->zenith), from_glm(sky->horizon), from_glm(sky->ground),
                       sky->sun_glow};
    }
    if (const auto& color = settings.background) {
        picture.background = to_floats(glm::dvec3(linear_from_srgb(color->r / 255.0),
                                                  linear_from_srgb(color->g / 255.0),
                                                  linear_from_srgb(color->b / 255.0)));
    }
    return picture;
}

}  // namespace bitsal
