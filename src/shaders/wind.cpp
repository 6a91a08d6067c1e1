// A deformer that sways vertices. The vertex color's R, G and B scale the sway along the world's
// X, Y and Z, so one material can hold a trunk still, bend a twig and flap a flag.
//
//     position += sway * color * sin(speed * time - dot(wave, position))
#include <bitsal/shader.h>

namespace bitsal::shading::wind {

struct Params : Parameters {
    Float3 sway = vector("wind_sway", {0.15f, 0.15f, 0.15f});  ///< In scene units.
    float speed = number("wind_speed", 2, 0, 50);              ///< Radians a second.
    /// Radians of lag a unit. Gusts travel this way, so neighbors do not move in step.
    Float3 wave = vector("wind_wave", {0.8f, 0.3f, 0.5f});
    /// 1, 2, 3 or 4 makes R, G, B or alpha scale the speed instead of the sway.
    float speed_channel = number("wind_speed_channel", 0, 0, 4);
};

void deform(const Params& p, Vertex& v, float time) {
    Float channels[] = {v.color.x, v.color.y, v.color.z, v.color.w};
    Float speed = p.speed;
    if (p.speed_channel >= 1 && p.speed_channel <= 4) {
        Float& channel = channels[static_cast<int>(p.speed_channel) - 1];
        speed *= channel;
        channel = 0.0f;
    }
    const Vec3 sway = p.sway * Vec3(channels[0], channels[1], channels[2]);
    const Float angle = speed * time - dot(v.position, p.wave);
    v.position += sway * sin(angle);
    // The lag bends the surface, by the Jacobian I - lag * wave^T. Its cofactors turn the normal.
    const Vec3 lag = sway * cos(angle);
    v.normal = normalize(v.normal * (1.0f - dot(lag, p.wave)) + p.wave * dot(lag, v.normal));
}

BITSAL_SHADER("wind");

}  // namespace bitsal::shading::wind
