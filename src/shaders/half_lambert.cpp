// Matte light that wraps around to the back. The formula is in half_lambert.h.
#include <bitsal/shader.h>
#include <bitsal/shading/half_lambert.h>

namespace bitsal::shading::half_lambert {

struct Params : Parameters {};

Vec3 fragment(const Params& /*p*/, const Surface& in, const Lighting& scene) {
    return base_color(in) *
           sum_wrapped_lights(scene, in, [](Float lightness) { return Vec3(lightness); });
}

BITSAL_SHADER("half-lambert");

}  // namespace bitsal::shading::half_lambert
