// Blinn-Phong, for each pixel: a matte term, and a highlight where the normal is halfway between
// the light and the eye.
//
//     color = ambient * base + light * (base * dot(n, l) + specular * dot(n, h)^shininess)
#include <bitsal/shader.h>

namespace bitsal::shading::blinn_phong {

struct Params : Parameters {
    Float3 specular = color("specular", {0.25f, 0.25f, 0.25f});
    float shininess = number("shininess", 32, 0, 1000);
    Float3 emissive = color("emissive", {0, 0, 0});
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    const Vec3 base = base_color(in);
    const Vec3 direct = sum_lights(scene, in, in.normal, [&](const Vec3& to_light) {
        const Vec3 halfway = normalize(to_light + in.to_eye);
        return base * dot(in.normal, to_light) +
               p.specular * pow(dot(in.normal, halfway), p.shininess);
    });
    return base * ambient(scene, in.normal) + direct + p.emissive;
}

BITSAL_SHADER("blinn-phong");

}  // namespace bitsal::shading::blinn_phong
