// Blinn-Phong, plus a glow where the surface turns away from the eye, which lifts an object off
// a dark background.
//
//     rim = rim_color * (1 - dot(n, v))^rim_power
#include <bitsal/shader.h>
#include <bitsal/shading/blinn_phong.h>

namespace bitsal::shading::rim {

struct Params : Parameters {
    BlinnPhong material{*this};
    Float3 rim_color = color("rim_color", {0.6f, 0.8f, 1});
    float rim_power = number("rim_power", 3, 0.1f, 16);
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    const Float edge_on = 1.0f - saturate(dot(in.normal, in.to_eye));
    return shade(p.material, base_color(in), in, in.normal, scene) +
           p.rim_color * pow(edge_on, p.rim_power);
}

BITSAL_SHADER("rim");

}  // namespace bitsal::shading::rim
