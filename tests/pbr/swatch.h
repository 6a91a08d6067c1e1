// One sample of a material, lit and seen from chosen directions.
#pragma once

#include <bitsal/renderer.h>
#include <bitsal/shapes.h>

#include <functional>
#include <glm/geometric.hpp>
#include <numbers>

#include "catch.h"

namespace bitsal::test {

inline constexpr double pi = std::numbers::pi;

inline Renderer& shared_renderer() {
    static Renderer renderer({.threads = 1});
    return renderer;
}

inline Material pbr(const glm::vec3& base, float metallic, float roughness) {
    return {.base_color = {base, 1},
            .parameters = {{"metallic", metallic}, {"roughness", roughness}},
            .passes = {Pass{.shader = "pbr"}}};
}

/// It reflects nothing but `ambient()`.
inline Material white_matte() { return {.parameters = {{"specular", 0.0f}}}; }

inline Scene scene_of(Mesh mesh, Material material) {
    Scene scene;
    scene.add({.parts = {{std::make_shared<Mesh>(std::move(mesh)),
                          std::make_shared<Material>(std::move(material))}}});
    return scene;
}

/// The linear light that a small square with this normal sends toward `eye`.
inline glm::dvec3 swatch(Material material, Settings settings, const glm::dvec3& eye = {0, 0, 1},
                         const glm::dvec3& normal = {0, 0, 1}) {
    Scene scene = scene_of(make_quad(), std::move(material));
    scene.node(0).parent_from_local = glm::inverse(look_at({0, 0, 0}, -normal));
    settings.width = settings.height = settings.msaa = 1;
    settings.shadows = 0;
    settings.camera = {.eye = 3.0 * eye, .target = glm::dvec3(0), .ortho = 0.01};
    const std::vector<float>& rgba =
        shared_renderer().render(scene, settings, {.linear = true}).linear.values;
    return {rgba[0], rgba[1], rgba[2]};
}

/// An equirectangular picture of `light(direction)`.
inline std::shared_ptr<const FloatImage> panorama(
    int width, const std::function<glm::dvec3(const glm::dvec3&)>& light) {
    FloatImage picture{width, width / 2, 3};
    for (int row = 0; row < picture.height; ++row) {
        const double down = pi * (row + 0.5) / picture.height;
        for (int column = 0; column < width; ++column) {
            const double around = 2 * pi * (column + 0.5) / width - pi;
            const glm::vec3 color = light({std::sin(down) * std::cos(around), std::cos(down),
                                           std::sin(down) * std::sin(around)});
            picture.values.insert(picture.values.end(), {color.r, color.g, color.b});
        }
    }
    return std::make_shared<FloatImage>(std::move(picture));
}

inline void check_color(const glm::dvec3& found, const glm::dvec3& expected, double margin) {
    for (int channel = 0; channel < 3; ++channel) {
        CHECK_THAT(found[channel], WithinAbs(expected[channel], margin));
    }
}

}  // namespace bitsal::test
