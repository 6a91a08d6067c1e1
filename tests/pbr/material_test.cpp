#include <random>

#include "pbr/swatch.h"

namespace bitsal::test {
namespace {

/// Appendix B of the glTF specification, term by term, times the cosine. The normal is +Z.
glm::dvec3 specified(const glm::dvec3& base, double metallic, double roughness, const glm::dvec3& v,
                     const glm::dvec3& l) {
    const glm::dvec3 h = glm::normalize(v + l);
    const double a2 = std::pow(roughness, 4);
    const double d = a2 / (pi * std::pow(h.z * h.z * (a2 - 1) + 1, 2));
    const auto g1 = [&](double c) { return 2 * c / (c + std::sqrt(a2 + (1 - a2) * c * c)); };
    const double specular = g1(l.z) * g1(v.z) * d / (4 * l.z * v.z);
    const double schlick = std::pow(1 - glm::dot(v, h), 5);
    const double fresnel = 0.04 + 0.96 * schlick;
    const glm::dvec3 dielectric = (1 - fresnel) * base / pi + fresnel * specular;
    const glm::dvec3 metal = (base + (1.0 - base) * schlick) * specular;
    return ((1 - metallic) * dielectric + metallic * metal) * l.z;
}

Settings sun_alone(const glm::dvec3& sun) { return {.sun = sun, .ambient = glm::vec3(0)}; }

/// An even light of 1, and a sun behind the swatch.
Settings even_light() { return {.sun = glm::dvec3(0, 0, -1), .ambient = glm::vec3(1)}; }

Texture one_texel(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return make_texture({1, 1, {red, green, blue, 255}});
}

}  // namespace

TEST_CASE("Under a sun, pbr is the BRDF of the glTF specification") {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const auto above = [&] {
        return glm::normalize(glm::dvec3{between(-1, 1), between(-1, 1), between(0.1f, 1)});
    };
    for (int trial = 0; trial < 100; ++trial) {
        const glm::vec3 base{between(0, 1), between(0, 1), between(0, 1)};
        const float metallic = between(0, 1);
        const float roughness = between(0.15f, 1);
        const glm::dvec3 eye = above();
        const glm::dvec3 sun = above();
        const glm::dvec3 expected = pi * specified(base, metallic, roughness, eye, sun);
        check_color(swatch(pbr(base, metallic, roughness), sun_alone(sun), eye), expected,
                    1e-3 * glm::length(expected));
    }
}

TEST_CASE("Head-on, a highlight is reflectance / (4 roughness^4)") {
    check_color(swatch(pbr({1, 0.5, 0.25}, 1, 0.5), sun_alone({0, 0, 1})), {4, 2, 1}, 1e-3);
    check_color(swatch(pbr({1, 0.5, 0}, 0, 0.5), sun_alone({0, 0, 1})), {1.12, 0.64, 0.16}, 1e-3);
    CHECK(std::isfinite(swatch(pbr({1, 1, 1}, 1, 0), sun_alone({0, 0, 1})).r));
}

TEST_CASE("In a white furnace, a white ball of any finish cannot be seen") {
    Settings settings{.width = 24, .height = 24, .msaa = 1};
    settings.environment = panorama(8, [](const glm::dvec3&) { return glm::dvec3(1); });
    for (const float metallic : {0.0f, 0.4f, 1.0f}) {
        for (const float roughness : {0.0f, 0.1f, 0.33f, 0.7f, 1.0f}) {
            const Scene ball = scene_of(make_sphere(), pbr(glm::vec3(1), metallic, roughness));
            const std::vector<float>& rgba =
                shared_renderer().render(ball, settings, {.linear = true}).linear.values;
            float worst = 0;
            int covered = 0;
            for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
                if (const float off = std::abs(rgba[pixel] - 1); off < 0.9f) {
                    worst = std::max(worst, off);
                    ++covered;
                }
            }
            CHECK(covered > 350);
            CHECK(worst < 2e-3f);
        }
    }
}

TEST_CASE("In even light, a black dielectric shows the integral of its BRDF") {
    constexpr int steps = 120;
    for (const float roughness : {0.4f, 0.7f, 1.0f}) {
        for (const double cosine : {0.3, 0.6, 1.0}) {
            const glm::dvec3 eye(std::sqrt(1 - cosine * cosine), 0, cosine);
            double integral = 0;
            for (int ring = 0; ring < steps; ++ring) {
                const double down = (ring + 0.5) / steps * pi / 2;
                for (int step = 0; step < steps / 2; ++step) {
                    const double around = (step + 0.5) / steps * 2 * pi;
                    const glm::dvec3 light(std::sin(down) * std::cos(around),
                                           std::sin(down) * std::sin(around), std::cos(down));
                    integral += specified({0, 0, 0}, 0, roughness, eye, light).r * std::sin(down);
                }
            }
            integral *= 2 * pi * pi / (steps * steps);
            CHECK_THAT(swatch(pbr({0, 0, 0}, 0, roughness), even_light(), eye).r,
                       WithinAbs(integral, 0.02));
        }
    }
}

TEST_CASE("Each map acts through the channel that glTF gives it") {
    const glm::vec3 base(0.8, 0.4, 0.2);
    const glm::dvec3 sun = glm::normalize(glm::dvec3(0.3, 0.5, 1));
    Material material = pbr(base, 1, 1);
    SECTION("Green is roughness and blue is metallic, and neither is sRGB") {
        material.parameters["metallic_roughness_map"] = one_texel(0, 153, 51);
        check_color(swatch(material, sun_alone(sun)),
                    pi * specified(base, 0.2, 0.6, {0, 0, 1}, sun), 1e-3);
    }
    SECTION("Red is occlusion, which dims only the light from all around") {
        const glm::dvec3 open = swatch(material, even_light());
        const glm::dvec3 sunlit = swatch(material, sun_alone(sun));
        material.parameters["occlusion_map"] = one_texel(51, 255, 255);
        material.parameters["occlusion_strength"] = 0.5f;
        check_color(swatch(material, even_light()), 0.6 * open, 1e-4);
        check_color(swatch(material, sun_alone(sun)), sunlit, 1e-6);
    }
    SECTION("Emission is sRGB, times its factor") {
        material.parameters["emissive_map"] = one_texel(255, 128, 0);
        material.parameters["emissive"] = glm::vec3(3, 2, 1);
        check_color(swatch(material, sun_alone(-sun)), {3, 2 * 0.21586, 0}, 2e-3);
    }
    SECTION("A normal map's red points right and its green up, times the scale") {
        const glm::dvec3 tilted = glm::normalize(glm::dvec3(0.2 * 0.5, 0.6 * 0.5, 1));
        const glm::dvec3 expected = swatch(material, sun_alone(sun), {0, 0, 1}, tilted);
        material.parameters["normal_map"] = one_texel(153, 204, 255);
        material.parameters["normal_scale"] = 0.5f;
        check_color(swatch(material, sun_alone(sun)), expected, 1e-3);
    }
}

}  // namespace bitsal::test
