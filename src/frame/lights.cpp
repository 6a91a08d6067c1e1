#include "frame/lights.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "frame/framing.h"
#include "frame/shadow_cameras.h"
#include "frame/views.h"
#include "pipeline/matrices.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

/// As wide as the shadow filter, in texels.
constexpr int sun_border = 3;

struct PlacedLight {
    Light light;
    glm::dvec3 position;
    glm::dvec3 to_light;  ///< Against the way that it shines.
};

std::vector<PlacedLight> find_lights(const Scene& scene, const Pose& pose,
                                     const Settings& settings) {
    if (settings.sun) {
        return {{Light{}, {}, glm::normalize(*settings.sun)}};
    }
    std::vector<PlacedLight> lights;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (const std::optional<Light>& light = scene.node(id).light) {
            const glm::dvec3 axis(pose.world_from_local[id][2]);
            lights.push_back({*light, pose.world_from_local[id][3],
                              glm::length(axis) > 0 ? glm::normalize(axis) : glm::dvec3(0, 0, 1)});
        }
    }
    return lights;
}

/// Above and to the left of the automatic camera, where a photographer puts the key light.
PlacedLight default_sun(UpAxis up) {
    return {Light{.intensity = 0.65f, .softness = 1},
            {},
            glm::normalize(with_up_axis({-0.35, 1, 0.8}, up))};
}

shading::Light to_shader_light(const PlacedLight& placed, const glm::dvec3& origin) {
    const Light& light = placed.light;
    shading::Light result{.type = light.type,
                          .color = from_glm(light.color * light.intensity),
                          .position = pipeline::to_floats(placed.position - origin),
                          .direction = pipeline::to_floats(placed.to_light),
                          .inverse_range = light.range ? static_cast<float>(1 / *light.range) : 0,
                          .god_rays = light.god_rays && light.type != LightType::point};
    if (light.type == LightType::spot) {
        const double outer = std::cos(glm::radians(light.outer_angle));
        const double scale = 1 / std::max(std::cos(glm::radians(light.inner_angle)) - outer, 1e-5);
        result.cone_scale = static_cast<float>(scale);
        result.cone_offset = static_cast<float>(-outer * scale);
    }
    return result;
}

/// How far the eye sees, before the fog lets less than a thousandth of the light through.
double visibility_range(const Settings& settings) {
    constexpr double optical_depth = 7;
    const Fog& fog = settings.fog;
    // God rays show in front of the fog.
    switch (settings.god_rays.density > 0 ? FogMode::none : fog.mode) {
        case FogMode::linear:
            return std::max(fog.start, fog.end);
        case FogMode::exponential:
            return optical_depth / fog.density;
        case FogMode::exponential_squared:
            return std::sqrt(optical_depth) / fog.density;
        case FogMode::none:
            break;
    }
    return std::numeric_limits<double>::infinity();
}

ShadowCameras shadow_cameras(const PlacedLight& placed, const Settings& settings,
                             const Subject& subject, const FrameCamera& camera) {
    const Light& light = placed.light;
    const ShadowSize size{std::max(settings.shadows, 16),
                          std::min(3 + 1.5 * light.softness, std::max(settings.shadows, 16) / 8.0)};
    if (light.type == LightType::spot) {
        return spot_cameras(placed.position, -placed.to_light, light, subject.bounds, size);
    }
    if (light.type == LightType::point) {
        return point_cameras(placed.position, light, subject.bounds, size);
    }
    LitRegion lit{subject.bounds, visibility_range(settings), settings.god_rays.density > 0};
    if (lit.has_god_rays) {
        lit.box.add(settings.god_rays.box.value_or(Bounds{}));
    }
    return sun_cameras(placed.to_light, subject, lit, camera,
                       {size.side, size.margin + sun_border});
}

}  // namespace

void Lights::place(const Scene& scene, const Pose& pose, const Settings& settings,
                   const Subject& subject, const FrameCamera& camera, Workers& workers) {
    const SceneDraws& draws = subject.draws;
    std::vector<PlacedLight> found = find_lights(scene, pose, settings);
    // Beside a scene's own lights, the studio only fills in the shadows.
    const float studio_brightness = found.empty() ? 1.0f : 0.5f;
    // A picture of an environment has its own sun, if any.
    if (found.empty() && (settings.ambient || !settings.environment)) {
        found.push_back(default_sun(settings.up));
    }
    lights_.clear();
    shadow_passes.clear();
    maps_.resize(found.size());
    for (const PlacedLight& placed : found) {
        Buffer<float>& map = maps_[lights_.size()];
        shading::Light& light = lights_.emplace_back(to_shader_light(placed, draws.origin));
        const bool casts =
            settings.shadows > 0 && placed.light.casts_shadows && !draws.bounds.empty();
        // God rays use a spot's frustum even when it has no map.
        const ShadowCameras cameras = casts || light.type == LightType::spot
                                          ? shadow_cameras(placed, settings, subject, camera)
                                          : ShadowCameras{};
        if (cameras.view_from_world.empty()) {
            continue;
        }
        const glm::dmat4 turn(light.type == LightType::point
                                  ? glm::dmat3(1)
                                  : glm::dmat3(cameras.view_from_world[0]));
        light.position = pipeline::to_floats(cameras.position - draws.origin);
        light.shadow = {
            .width = cameras.width,
            .height = cameras.height,
            .texel_from_light = pipeline::to_floats(pixel_from_clip(cameras.width, cameras.height) *
                                                    cameras.clip_from_view * turn),
            .texel_size = static_cast<float>(cameras.texel_size),
            .softness = placed.light.softness};
        if (!casts) {
            continue;
        }
        const std::size_t face_size = static_cast<std::size_t>(cameras.width) * cameras.height;
        map.resize(face_size * cameras.view_from_world.size());
        light.shadow.depth = map.data();
        for (std::size_t face = 0; face < cameras.view_from_world.size(); ++face) {
            pipeline::View view = make_view(draws, cameras.width, cameras.height,
                                            cameras.view_from_world[face], cameras.clip_from_view);
            view.scene = &lighting;
            view.is_shadow = true;
            shadow_passes.push_back({view, map.data() + face * face_size});
        }
    }

    const auto sun = std::ranges::find(lights_, LightType::directional, &shading::Light::type);
    const glm::dvec3 up = with_up_axis({0, 1, 0}, settings.up);
    lighting = {
        .time = static_cast<float>(settings.time),
        .eye = pipeline::to_floats(camera.eye - draws.origin),
        .forward = pipeline::to_floats(-glm::dvec3(glm::transpose(camera.view_from_world)[2])),
        .up = pipeline::to_floats(up),
        .orthographic = camera.lens.ortho.has_value(),
        .lights = lights_,
        .sun = sun == lights_.end() ? shading::Light{.direction = pipeline::to_floats(up)} : *sun,
        .ambient = from_glm(settings.ambient.value_or(glm::vec3(0)))};
    if (!settings.ambient) {
        lighting.environment = &environment_.prepare(settings, studio_brightness, workers);
        lighting.ambient = lighting.environment->harmonics[0];
    }
}

void Lights::clear_sun_borders() {
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        const shading::ShadowMap& map = lights_[index].shadow;
        if (lights_[index].type != LightType::directional || map.depth == nullptr) {
            continue;
        }
        for (std::ptrdiff_t y = 0; y < map.height; ++y) {
            float* row = maps_[index].data() + y * map.width;
            const bool whole_row = y < sun_border || y >= map.height - sun_border;
            std::fill_n(row, whole_row ? map.width : sun_border, 0.0f);
            std::fill_n(row + map.width - sun_border, sun_border, 0.0f);
        }
    }
}

}  // namespace bitsal
