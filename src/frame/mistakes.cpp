// The classic mistakes of `Settings::mistakes`. Each hands the ordinary stages a wrong input or a
// wrong piece of state, so this file is also a list of what a renderer has to get right.
#include "frame/mistakes.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "frame/camera_choice.h"
#include "frame/renderer_state.h"
#include "pipeline/matrices.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

Cull opposite(Cull cull) {
    return cull == Cull::back ? Cull::front : cull == Cull::front ? Cull::back : Cull::none;
}

/// Which sides of the picture each corner of a box is beyond, and whether it is behind the eye.
struct BoxSides {
    static constexpr unsigned behind = 16;

    unsigned of_all = ~0U;
    unsigned of_any = 0;

    BoxSides(const Bounds& box, const glm::dmat4& clip_from_world) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec4 clip = clip_from_world * glm::dvec4(box.corner(corner), 1);
            const unsigned sides = (clip.x < -clip.w ? 1U : 0U) | (clip.x > clip.w ? 2U : 0U) |
                                   (clip.y < -clip.w ? 4U : 0U) | (clip.y > clip.w ? 8U : 0U) |
                                   (clip.w < 0 ? behind : 0U);
            of_all &= sides;
            of_any |= sides;
        }
    }
};

/// Dividing by a negative w puts a vertex on the screen where its reflection through the eye is.
void reflect_behind_eye(AlteredDraws& draws, pipeline::Draw& draw, const pipeline::View& view) {
    const glm::dvec4 w_from_local = glm::transpose(view.clip_from_world * draw.world_from_local)[3];
    const glm::vec3 eye(glm::inverse(draw.world_from_local) * view.eye);
    pipeline::Geometry& geometry = draws.own_geometry(draw);
    pipeline::Meshlets& meshlets = geometry.meshlets;

    const std::span numbers(meshlets.vertex_numbers,
                            meshlets.list.back().first_vertex + meshlets.list.back().vertex_count);
    const std::span vertices =
        draws.store(std::span(geometry.vertices.packed, std::ranges::max(numbers) + 1));
    for (shading::PackedVertex& vertex : vertices) {
        if (const glm::vec3 position = to_glm(vertex.position);
            glm::dot(w_from_local, glm::dvec4(position, 1)) < 0) {
            vertex.position = from_glm(2.0f * eye - position);
        }
    }
    geometry.vertices.packed = vertices.data();
    for (int axis = 0; axis < 3; ++axis) {
        const std::span values = draws.store(std::span(meshlets.position[axis], numbers.size()));
        std::ranges::transform(numbers, values.begin(), [&](std::int32_t number) {
            return to_glm(vertices[number].position)[axis];
        });
        meshlets.position[axis] = values.data();
    }
    constexpr float everywhere = 1e18f;
    const std::vector<pipeline::MeshletBounds> never_culled(
        meshlets.list.size(),
        {.radius = everywhere, .reach = {everywhere, everywhere, everywhere}});
    meshlets.bounds = draws.store<pipeline::MeshletBounds>(never_culled).data();
}

void leave_unclipped(AlteredDraws& altered, const SceneDraws& draws, const pipeline::View& view) {
    for (std::size_t index = 0; index < altered.list.draws.size(); ++index) {
        const BoxSides sides(draws.draw_bounds[index], view.clip_from_world);
        if ((sides.of_any & ~sides.of_all & BoxSides::behind) != 0) {
            reflect_behind_eye(altered, altered.list.draws[index], view);
        }
    }
}

void cull_casters(AlteredDraws& casters, const SceneDraws& draws, const pipeline::View& camera) {
    for (std::size_t index = 0; index < casters.list.draws.size(); ++index) {
        if (BoxSides(draws.draw_bounds[index], camera.clip_from_world).of_all != 0) {
            casters.own_pass(casters.list.draws[index]).shadow_cull.reset();
        }
    }
}

void leave_unmoved(AlteredDraws& casters, const SceneDraws& draws) {
    std::unordered_map<const pipeline::Geometry*, const pipeline::Geometry*> at_rest;
    for (const OwnVertices* own : draws.own_vertices) {
        at_rest[&own->geometry] = &own->rest().geometry;
    }
    for (pipeline::Draw& draw : casters.list.draws) {
        if (const auto rest = at_rest.find(draw.geometry); rest != at_rest.end()) {
            draw.geometry = rest->second;
        }
    }
}

void misread_shadow_map(const Settings& settings, shading::ShadowMap& map) {
    if (settings.mistakes.contains(Mistake::flipped_shadow_y)) {
        shading::Float4* rows = map.texel_from_light.rows;
        rows[1] = from_glm(to_glm(rows[3]) * static_cast<float>(map.height) - to_glm(rows[1]));
    }
    if (settings.mistakes.contains(Mistake::no_shadow_bias)) {
        map.texel_size = 0;
    }
}

}  // namespace

void make_mistakes(const Settings& settings, pipeline::PassState& pass) {
    if (settings.mistakes.contains(Mistake::no_depth_test)) {
        pass.depth_compare = DepthCompare::always;
    }
    if (settings.mistakes.contains(Mistake::reversed_winding)) {
        pass.cull = opposite(pass.cull);
        if (pass.shadow_cull) {
            pass.shadow_cull = opposite(*pass.shadow_cull);
        }
    }
    if (settings.mistakes.contains(Mistake::model_matrix_normals)) {
        pass.normal_matrix = [](const glm::dmat4& world_from_local, bool /*mirrored*/) {
            return pipeline::to_floats(pipeline::unit_scaled(world_from_local));
        };
    }
}

void make_mistakes(const Settings& settings, Sampler& sampler) {
    if (settings.mistakes.contains(Mistake::no_mipmaps)) {
        sampler.mip = MipFilter::none;
    }
}

void Renderer::State::make_camera_mistakes(const Scene& scene, const Settings& settings) {
    if (settings.mistakes.empty()) {
        return;
    }
    Settings wrong = settings;
    if (settings.mistakes.contains(Mistake::swapped_view)) {
        // T^-1 R^-1 instead of R^-1 T^-1: the translation is never turned.
        wrong.camera.view_from_world = frame.camera.view_from_world;
        (*wrong.camera.view_from_world)[3] = glm::dvec4(-frame.camera.eye, 1);
        wrong.camera.orbit = 0;
    }
    if (settings.mistakes.contains(Mistake::no_near_clip) && !frame.camera.lens.ortho) {
        wrong.camera.near = frame.camera.lens.near.value_or(1) / 4096;
    }
    frame.camera = choose_camera(scene, pose, wrong, draws);
}

void Renderer::State::make_view_mistakes(const Settings& settings) {
    if (settings.mistakes.empty()) {
        return;
    }
    const auto makes = [&](Mistake mistake) { return settings.mistakes.contains(mistake); };
    view.fill_rule = !makes(Mistake::no_fill_rule);
    view.perspective_correct = !makes(Mistake::affine_texturing);
    picture.god_rays.ends_at_surface = !makes(Mistake::rays_past_surface);
    picture.encodes_srgb = !makes(Mistake::no_srgb);
    if (makes(Mistake::no_near_clip)) {
        leave_unclipped(alter_draws(view), draws, view);
    }

    AlteredDraws& casters = altered_draws.emplace_back(draws.list);
    if (makes(Mistake::culled_casters)) {
        cull_casters(casters, draws, view);
    }
    if (makes(Mistake::unmoved_shadows)) {
        leave_unmoved(casters, draws);
    }
    for (ShadowPass& pass : lights.shadow_passes) {
        pass.view.draws = &casters.list;
    }

    altered_lights.assign(lights.lighting.lights.begin(), lights.lighting.lights.end());
    lights.lighting.lights = altered_lights;
    for (shading::Light& light : altered_lights) {
        misread_shadow_map(settings, light.shadow);
    }
    misread_shadow_map(settings, lights.lighting.sun.shadow);
}

}  // namespace bitsal
