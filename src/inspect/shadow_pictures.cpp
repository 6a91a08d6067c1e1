// The first light that has shadows: its map, and what the shadow test makes of it.
#include <algorithm>
#include <glm/matrix.hpp>

#include "inspect/stage_painter.h"

namespace bitsal::inspect {
namespace {

bool has_map(const shading::Light& light) { return light.shadow.depth != nullptr; }

void paint_no_shadows(const StagePainter& painter) {
    painter.paint([](std::size_t /*pixel*/) { return backdrop; });
    painter.add_to_legend(backdrop, "no light casts a shadow into this view");
}

}  // namespace

std::span<const ShadowPass> first_shadow_passes(const Lights& lights) {
    const auto light = std::ranges::find_if(lights.lighting.lights, has_map);
    if (light == lights.lighting.lights.end()) {
        return {};
    }
    const auto first =
        std::ranges::find(lights.shadow_passes, light->shadow.depth, &ShadowPass::depth);
    return {&*first, light->type == LightType::point ? 6U : 1U};
}

void paint_shadow_map(const StagePainter& painter) {
    const std::span<const ShadowPass> faces = first_shadow_passes(painter.state.lights);
    if (faces.empty()) {
        paint_no_shadows(painter);
        return;
    }
    // A cube's faces lie in two rows of three. The whole is scaled to fit, and centered.
    const pipeline::View& light = faces[0].view;
    const glm::ivec2 face_size(light.width, light.height);
    const glm::dvec2 whole(face_size * (faces.size() == 1 ? glm::ivec2(1) : glm::ivec2(3, 2)));
    const glm::dvec2 picture(painter.width(), painter.height());
    const double texels_per_pixel = std::max(whole.x / picture.x, whole.y / picture.y);

    // The point at the center of the map with a given depth is as far away as any other.
    const glm::dmat4 world_from_clip = glm::inverse(light.clip_from_world);
    const auto on_axis = [&](double depth) {
        const glm::dvec4 point = world_from_clip[2] * depth + world_from_clip[3];
        return glm::dvec3(point) / point.w;
    };
    const glm::dvec3 source = light.eye.w == 0 ? on_axis(1) : glm::dvec3(light.eye);

    std::vector<float> distances;
    for (int y = 0; y < painter.height(); ++y) {
        for (int x = 0; x < painter.width(); ++x) {
            const glm::dvec2 at =
                (glm::dvec2(x, y) + 0.5 - picture / 2.0) * texels_per_pixel + whole / 2.0;
            float depth = 0;
            if (at.x >= 0 && at.y >= 0 && at.x < whole.x && at.y < whole.y) {
                const glm::ivec2 face = glm::ivec2(at) / face_size;
                const glm::ivec2 texel = glm::ivec2(at) % face_size;
                depth = faces[face.y * 3 + face.x].depth[texel.y * light.width + texel.x];
            }
            distances.push_back(depth > 0
                                    ? static_cast<float>(glm::distance(on_axis(depth), source))
                                    : std::numeric_limits<float>::infinity());
        }
    }
    paint_distances(painter, distances, Paint(255), Paint(48));
}

void paint_shadow_term(const StagePainter& painter) {
    const std::span<const shading::Light> lights = painter.state.lights.lighting.lights;
    const auto light = std::ranges::find_if(lights, has_map);
    if (light == lights.end()) {
        paint_no_shadows(painter);
        return;
    }
    constexpr Paint unreached{58, 74, 112};
    const Redrawn drawn =
        painter.redraw(painter.surfaces({{".light", static_cast<float>(light - lights.begin())}}));
    painter.paint([&](std::size_t pixel) {
        const shading::Float4& value = drawn.values[pixel];
        if (!drawn.hit(pixel)) {
            return backdrop;
        }
        return value.y > 0 ? Paint(255 * value.x) : unreached * drawn.relief(pixel);
    });
    painter.add_to_legend(Paint(255), "lit");
    painter.add_to_legend(Paint(0), "in shadow");
    painter.add_to_legend(unreached, "not tested: turned away, or out of the light's reach");
}

}  // namespace bitsal::inspect
