// A shader as a user might write one, for timing what is compiled at run time.
#include <bitsal/shader.h>

namespace bitsal::shading::stripes {

struct Params : Parameters {
    float frequency = number("frequency", 20, 0, 100);
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    const Vec3 base = base_color(in) * (0.75f + 0.25f * sin(in.position.y * p.frequency));
    const Vec3 direct = sum_lights(scene, in, in.normal, [&](const Vec3& to_light) {
        return base * dot(in.normal, to_light);
    });
    return base * ambient(scene, in.normal) + direct;
}

BITSAL_SHADER("stripes");

}  // namespace bitsal::shading::stripes
