// Small scenes whose pictures can be worked out by hand.
#pragma once

#include <bitsal/error.h>
#include <bitsal/renderer.h>
#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>

#include "catch.h"
#include "seeded.h"

namespace bitsal::test {

/// Nothing but the material's color on black: no lights, tone mapping or antialiasing.
inline Settings plain_settings(int width, int height) {
    Settings settings{.width = width, .height = height};
    settings.ambient = glm::vec3(0);
    settings.shadows = 0;
    settings.msaa = 1;
    settings.tonemap = Tonemap::none;
    settings.background = glm::u8vec3(0);
    return settings;
}

/// An orthographic camera at z = 100 that sees the point (x, -y) at (x, y) of the picture.
inline Settings pixel_view(int width, int height) {
    Settings settings = plain_settings(width, height);
    settings.camera = {.eye = glm::dvec3(width / 2.0, -height / 2.0, 100),
                       .target = glm::dvec3(width / 2.0, -height / 2.0, 0),
                       .ortho = height,
                       .near = 1,
                       .far = 200};
    return settings;
}

/// From the origin along -Z, with a right angle from top to bottom.
inline Settings perspective_view(int width, int height) {
    Settings settings = plain_settings(width, height);
    settings.camera = {.eye = glm::dvec3(0), .target = glm::dvec3(0, 0, -1), .fov = 90};
    return settings;
}

/// The point at distance 1 along the view axis that `perspective_view` sees at (x, y).
inline glm::dvec3 seen_at(const Settings& settings, double x, double y) {
    return {(2 * x - settings.width) / settings.height, 1 - 2 * y / settings.height, -1};
}

/// Corners run counter-clockwise from the one with UV (0, 0).
inline Mesh quad(glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d) {
    return {.positions = {a, b, c, d},
            .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

/// In the pixels of `pixel_view`. A greater `z` is nearer.
inline Mesh rectangle(float left, float top, float right, float bottom, float z = 0) {
    return quad({left, -top, z}, {left, -bottom, z}, {right, -bottom, z}, {right, -top, z});
}

inline Material shaded_by(const std::string& shader, glm::vec4 color = glm::vec4(1)) {
    return {.base_color = color,
            .alpha_mode = color.a < 1 ? AlphaMode::blend : AlphaMode::opaque,
            .passes = {{.shader = shader}}};
}

inline Material unlit(glm::vec4 color = glm::vec4(1)) { return shaded_by("unlit", color); }

/// White, it shows the cosine of the angle to a sun.
inline Material matte() {
    Material material = shaded_by("blinn-phong");
    material.parameters["specular"] = 0.0f;
    return material;
}

inline NodeId add_mesh(Scene& scene, Mesh mesh, Material material = unlit(),
                       const glm::dmat4& world_from_local = glm::dmat4(1)) {
    return scene.add({.parent_from_local = world_from_local,
                      .parts = {{std::make_shared<Mesh>(std::move(mesh)),
                                 std::make_shared<Material>(std::move(material))}}});
}

inline Scene scene_of(Mesh mesh, Material material = unlit()) {
    Scene scene;
    add_mesh(scene, std::move(mesh), std::move(material));
    return scene;
}

/// `texel(x, y)` gives R, G, B and A from 0 to 255.
inline Image image_of(int width, int height, auto texel) {
    Image image{width, height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::ivec4 value = texel(x, y);
            image.rgba.insert(image.rgba.end(), &value.x, &value.x + 4);
        }
    }
    return image;
}

inline constexpr Outputs every_output{true, true, true, true, true};

inline Frame draw(const Scene& scene, const Settings& settings,
                  const Outputs& outputs = every_output) {
    static Renderer renderer;
    return renderer.render(scene, settings, outputs);
}

inline glm::dvec3 light_at(const Frame& frame, int x, int y) {
    const float* rgba = &frame.linear.values.at(4 * (y * frame.linear.width + x));
    return {rgba[0], rgba[1], rgba[2]};
}

inline glm::ivec4 bytes_at(const Frame& frame, int x, int y) {
    const std::uint8_t* rgba = &frame.image.rgba.at(4 * (y * frame.image.width + x));
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

inline float depth_at(const Frame& frame, int x, int y) {
    return frame.depth.values.at(y * frame.depth.width + x);
}

/// `expected(x, y)` gives a pixel's linear color or gray; a negative one is not checked.
inline void check_picture(const Frame& frame, double tolerance, auto expected) {
    int checked = 0;
    int wrong = 0;
    std::string first_few;
    for (int y = 0; y < frame.linear.height; ++y) {
        for (int x = 0; x < frame.linear.width; ++x) {
            const glm::dvec3 want(expected(x, y));
            const glm::dvec3 got = light_at(frame, x, y);
            checked += static_cast<int>(want.x >= 0);
            const bool is_near =
                glm::all(glm::lessThanEqual(glm::abs(got - want), glm::dvec3(tolerance)));
            if (want.x >= 0 && !is_near && ++wrong <= 8) {
                first_few +=
                    fmt::format("pixel {},{} is {:.4} {:.4} {:.4}, not {:.4} {:.4} {:.4}\n", x, y,
                                got.x, got.y, got.z, want.x, want.y, want.z);
            }
        }
    }
    INFO(first_few);
    CHECK(checked > 0);
    CHECK(wrong == 0);
}

template <class T>
void check_same_bits(const char* output, const std::vector<T>& got, const std::vector<T>& want,
                     const Image& image) {
    REQUIRE(got.size() == want.size());
    if (got.empty() || std::memcmp(got.data(), want.data(), got.size() * sizeof(T)) == 0) {
        return;
    }
    std::size_t at = 0;
    using Bytes = std::array<char, sizeof(T)>;
    while (std::bit_cast<Bytes>(got[at]) == std::bit_cast<Bytes>(want[at])) {
        ++at;
    }
    const std::size_t pixel = at / (got.size() / (image.rgba.size() / 4));
    FAIL_CHECK(fmt::format("{} differs first at pixel {},{}: {} against {}", output,
                           pixel % image.width, pixel / image.width, got[at], want[at]));
}

inline void check_same_frame(const Frame& got, const Frame& want) {
    check_same_bits("the image", got.image.rgba, want.image.rgba, want.image);
    check_same_bits("linear light", got.linear.values, want.linear.values, want.image);
    check_same_bits("depth", got.depth.values, want.depth.values, want.image);
    check_same_bits("the normal", got.normals.values, want.normals.values, want.image);
    check_same_bits("the id", got.ids, want.ids, want.image);
}

/// Checks that every build of the pipeline gives the same frame, and returns it.
inline Frame draw_at_every_width(const Scene& scene, const Settings& settings,
                                 const Outputs& outputs = every_output) {
    Frame widest = draw(scene, settings, outputs);
    std::vector<std::string> others = available_simd();
    others.pop_back();
    for (const std::string& simd : others) {
        INFO("with " << simd);
        check_same_frame(Renderer({.simd = simd}).render(scene, settings, outputs), widest);
    }
    return widest;
}

}  // namespace bitsal::test
