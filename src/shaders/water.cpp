// Water: waves that move the vertices, ripples that only bend the normal, and a Fresnel mix of
// the water's own color with the sky that it mirrors.
#include <bitsal/shader.h>

namespace bitsal::shading::water {

struct Params : Parameters {
    float wave_height = number("wave_height", 0.06f, 0, 10);
    float wave_length = number("wave_length", 3, 0.01f, 100);
    float wave_speed = number("wave_speed", 1.5f, 0, 20);  ///< Radians a second.
    Texture ripples = data_map("ripples");                 ///< A normal map.
    float ripple_speed = number("ripple_speed", 0.01f, 0, 1);
    Float3 zenith = color("zenith_color", {0.12f, 0.28f, 0.65f});
    Float3 horizon = color("horizon_color", {0.65f, 0.72f, 0.8f});
};

/// Three sines that cross at odd angles, so that the pattern does not visibly repeat.
void deform(const Params& p, Vertex& v, float time) {
    struct Wave {
        Float3 crests;  ///< Its direction, times its crests in one `wave_length`.
        float height, speed;
    };
    constexpr Wave waves[] = {
        {{1, 0, 0}, 1, 1}, {{0.9f, 0, 1.3f}, 0.5f, 1.25f}, {{-1.1f, 0, 2.3f}, 0.25f, 1.6f}};
    Float height = 0.0f;
    Vec3 slope;
    for (const Wave& wave : waves) {
        const Vec3 radians_per_unit = Vec3(wave.crests) * (2 * pi / p.wave_length);
        const Float angle = dot(radians_per_unit, v.position) - wave.speed * p.wave_speed * time;
        height += p.wave_height * wave.height * sin(angle);
        slope += radians_per_unit * (p.wave_height * wave.height * cos(angle));
    }
    v.position += v.normal * height;
    // The normal leans downhill, or the waves would be lit as if they were flat.
    v.normal = normalize(v.normal - (slope - v.normal * dot(v.normal, slope)));
}

/// Two copies of the map slide across each other, so neither is seen to slide.
Vec3 rippled_normal(const Params& p, const Surface& in, float time) {
    const float slid = p.ripple_speed * time;
    const Vec3 first = texture(p.ripples, in.uv + Vec2(slid, 0.0f)).rgb();
    const Vec3 second = texture(p.ripples, in.uv * 0.61f - Vec2(0.0f, slid)).rgb();
    return normal_from_tangent_space(in, first + second - 1.0f);
}

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    const Vec3 normal = p.ripples ? rippled_normal(p, in, scene.time) : in.normal;
    // Schlick's approximation: water mirrors 2% of light head-on, and all of it at a graze.
    const Float fresnel = 0.02f + 0.98f * pow(1.0f - saturate(dot(normal, in.to_eye)), 5.0f);
    const Vec3 mirrored = reflect(-in.to_eye, normal);
    const Vec3 sky = mix(Vec3(p.horizon), p.zenith, saturate(dot(mirrored, scene.up)));
    const Vec3 body = base_color(in) * (1.0f - fresnel);
    const Vec3 direct = sum_lights(scene, in, normal, [&](const Vec3& to_light) {
        const Float glint = 20.0f * fresnel * pow(dot(mirrored, to_light), 400.0f);
        return body * dot(normal, to_light) + glint;
    });
    return body * ambient(scene, normal) + direct + sky * fresnel;
}

BITSAL_SHADER("water");

}  // namespace bitsal::shading::water
