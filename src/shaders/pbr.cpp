// glTF's metallic-roughness material, as appendix B of its specification defines it. A surface is
// a field of tiny mirrors, which are the more tilted the rougher it is. A metal's mirrors have its
// base color. Those of anything else reflect 4% head-on, and let the rest through to a matte base.
//
//     metal      = fresnel(base) * mirrors
//     dielectric = mix(base / pi, mirrors, fresnel(0.04))
//     material   = mix(dielectric, metal, metallic)
#include <bitsal/shader.h>

namespace bitsal::shading::pbr {

struct Params : Parameters {
    float metallic = number("metallic", 0, 0, 1);
    float roughness = number("roughness", 0.5f, 0, 1);
    float normal_scale = number("normal_scale", 1, -4, 4);
    float occlusion_strength = number("occlusion_strength", 1, 0, 1);
    Float3 emissive = color("emissive", {0, 0, 0});
    /// Green scales the roughness, and blue the metallic.
    Texture metallic_roughness_map = data_map("metallic_roughness_map");
    Texture normal_map = data_map("normal_map");
    /// Red is the share of the light from all around that arrives.
    Texture occlusion_map = data_map("occlusion_map");
    Texture emissive_map = color_map("emissive_map");
};

/// The material at one fragment.
struct Finish {
    Vec3 base;
    Vec3 normal;
    Float metallic;
    Float roughness;
};

constexpr float dielectric_reflectance = 0.04f;

inline Float fifth_power(Float x) { return square(square(x)) * x; }

/// The material's three lines. `grazing` is Schlick's weight: at 1, every mirror is white.
inline Vec3 layer(const Finish& finish, Float grazing, Float matte, auto mirrors) {
    const Float coat = mix(dielectric_reflectance, 1.0f, grazing);
    const Vec3 dielectric = mix(finish.base * matte, mirrors, coat);
    const Vec3 metal = mix(finish.base, Vec3(1.0f), grazing) * mirrors;
    return mix(dielectric, metal, finish.metallic);
}

/// pi * BRDF * dot(n, l): a light's color is what a white matte surface shows, which has 1 / pi.
inline Vec3 reflect_light(const Finish& finish, const Vec3& to_eye, const Vec3& to_light) {
    const Vec3 halfway = normalize(to_light + to_eye);
    const Float n_l = dot(finish.normal, to_light);
    const Float n_v = abs(dot(finish.normal, to_eye));
    const Float n_h2 = square(saturate(dot(finish.normal, halfway)));
    // A perfect mirror would show a light as a point of no size, which no pixel would hit.
    const Float alpha2 = square(square(max(finish.roughness, 0.05f)));

    // GGX: how many mirrors face halfway. Smith: how many of them both the eye and the light see.
    const Float inverse_distribution = square(1.0f - n_h2 + n_h2 * alpha2);
    const auto smith = [&](Float cosine) {
        return cosine + sqrt(mix(alpha2, 1.0f, square(cosine)));
    };
    const Float mirrors = alpha2 / (inverse_distribution * smith(n_l) * smith(n_v));
    const Float grazing = fifth_power(saturate(1.0f - dot(to_eye, halfway)));
    return layer(finish, grazing, n_l, Vec3(mirrors * n_l));
}

/// Karis's split sum: the blurred environment, times what the mirrors return of an even white one.
inline Vec3 reflect_environment(const Finish& finish, const Vec3& to_eye, const Lighting& scene) {
    const Float r = finish.roughness;
    const Float n_v = saturate(abs(dot(finish.normal, to_eye)));
    // Two fits to integrals over the hemisphere: Schlick's mean weight, and the share of the light
    // that leaves one mirror only to hit another.
    const Float grazing = saturate(fifth_power(1.0f - n_v) / (1.0f + 18.0f * r * r) +
                                   square(1.0f - n_v) * r * polynomial(r, 1.013f, -2.329f, 1.338f));
    const Float blocked = saturate(
        r * r *
        (polynomial(r, 1.779f, -2.853f, 1.543f) + n_v * polynomial(r, -2.773f, 6.655f, -3.643f)));
    // Blocked light is tinted once more and then leaves, so that a white metal loses nothing.
    const auto returned = [&](const auto& head_on) {
        return (head_on + (1.0f - head_on) * grazing) * (1.0f - blocked * (1.0f - head_on));
    };
    const Float coat = returned(dielectric_reflectance);
    const Vec3 glossy = mix(Vec3(coat), returned(finish.base), finish.metallic);
    const Vec3 matte = finish.base * ((1.0f - coat) * (1.0f - finish.metallic));

    // The rougher a surface, the nearer to its normal is the middle of what it mirrors.
    const Vec3 mirrored = mix(reflect(-to_eye, finish.normal), finish.normal, r * r);
    return glossy * reflection(scene, mirrored, r) + matte * ambient(scene, finish.normal);
}

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    prefetch(in, in.material->map, p.metallic_roughness_map, p.normal_map, p.occlusion_map,
             p.emissive_map);
    const Vec3 packed = texture(p.metallic_roughness_map, in).rgb();
    Finish finish{base_color(in), in.normal, p.metallic * packed.z, p.roughness * packed.y};
    if (p.normal_map) {
        const Vec3 bent = 2.0f * texture(p.normal_map, in).rgb() - 1.0f;
        finish.normal =
            normal_from_tangent_space(in, bent * Vec3(p.normal_scale, p.normal_scale, 1.0f));
    }
    const Float open = mix(1.0f, texture(p.occlusion_map, in).x, p.occlusion_strength);

    const Vec3 direct = sum_lights(scene, in, finish.normal, [&](const Vec3& to_light) {
        return reflect_light(finish, in.to_eye, to_light);
    });
    return direct + open * reflect_environment(finish, in.to_eye, scene) +
           p.emissive * texture(p.emissive_map, in).rgb();
}

BITSAL_SHADER("pbr");

}  // namespace bitsal::shading::pbr
