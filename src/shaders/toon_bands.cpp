// Toon shading by rounding: half-Lambert lightness x becomes ceil(x k) / k, for k even bands.
#include <bitsal/shader.h>
#include <bitsal/shading/half_lambert.h>

namespace bitsal::shading::toon_bands {

struct Params : Parameters {
    float bands = number("bands", 4, 1, 32);
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    return base_color(in) * sum_wrapped_lights(scene, in, [&](Float lightness) {
               // A lightness of exactly 0 would otherwise be a black band of its own.
               const Float band = clamp(ceil(lightness * p.bands), 1.0f, p.bands);
               return Vec3(band / p.bands);
           });
}

BITSAL_SHADER("toon-bands");

}  // namespace bitsal::shading::toon_bands
