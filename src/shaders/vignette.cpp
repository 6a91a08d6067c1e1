// A screen pass that darkens the corners, as a lens does, and so leads the eye to the middle.
#include <bitsal/shader.h>

namespace bitsal::shading::vignette {

struct Params : Parameters {
    float strength = number("vignette_strength", 0.6f, 0, 1);
    /// Where the darkening begins, from 0 in the middle to 1 in the corners.
    float start = number("vignette_start", 0.4f, 0, 0.99f);
};

Vec3 screen(const Params& p, const Pixel& in, const Lighting& /*scene*/) {
    const Float from_middle = length(in.uv - 0.5f) * sqrt(2.0f);
    return in.color * (1.0f - p.strength * smoothstep(p.start, 1.0f, from_middle));
}

BITSAL_SHADER("vignette");

}  // namespace bitsal::shading::vignette
