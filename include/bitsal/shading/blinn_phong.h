// Blinn-Phong: a matte term, and a highlight where the normal is halfway between the light and
// the eye. The flat, Gouraud and per-pixel shaders differ only in where they evaluate it.
//
//     color = ambient * base + light * (base * dot(n, l) + specular * dot(n, h)^shininess)
#pragma once

#include <bitsal/shading/lighting.h>
#include <bitsal/shading/parameters.h>

namespace bitsal::shading {

/// A shader takes these parameters with the member `BlinnPhong material{*this};`.
struct BlinnPhong {
    Float3 specular;
    float shininess;
    Float3 emissive;

    explicit BlinnPhong(const Parameters& p)
        : specular(p.color("specular", {0.25f, 0.25f, 0.25f})),
          shininess(p.number("shininess", 32, 0, 1000)),
          emissive(p.color("emissive", {0, 0, 0})) {}
};

namespace detail {

/// cosine^shininess. Most exponents are whole, and then a few squarings do.
inline Float highlight(Float cosine, float shininess) {
    auto bits = static_cast<unsigned>(shininess >= 1 && shininess <= 65536 ? shininess : 0);
    if (bits == 0 || static_cast<float>(bits) != shininess) {
        return pow(cosine, shininess);
    }
    // Smaller factors are as good as 0, and their products would be slow denormals.
    constexpr float least = 0x1p-60f;
    Float power = max(cosine, least);
    Float product = 1.0f;
    for (; bits > 1; bits >>= 1) {
        if ((bits & 1) != 0) {
            product = max(product * power, least);
        }
        power = max(square(power), least);
    }
    return product * power;
}

}  // namespace detail

inline Vec3 shade(const BlinnPhong& material, const Vec3& base, const Point& at, const Vec3& normal,
                  const Lighting& scene) {
    const Vec3 direct = sum_lights(scene, at, normal, [&](const Vec3& to_light) {
        const Vec3 halfway = normalize(to_light + at.to_eye);
        return base * dot(normal, to_light) +
               material.specular * detail::highlight(dot(normal, halfway), material.shininess);
    });
    return base * ambient(scene, normal) + direct + material.emissive;
}

}  // namespace bitsal::shading
