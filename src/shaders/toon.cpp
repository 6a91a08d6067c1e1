// Toon shading by thresholds: half-Lambert lightness picks one of three colors.
#include <bitsal/shader.h>
#include <bitsal/shading/half_lambert.h>

namespace bitsal::shading::toon {

struct Params : Parameters {
    Float3 shade_color = color("shade_color", {0.08f, 0.08f, 0.16f});
    Float3 mid_color = color("mid_color", {0.45f, 0.42f, 0.45f});
    Float3 lit_color = color("lit_color", {0.9f, 0.9f, 0.9f});
    /// Shadows have a lightness of at most 0.25, so this keeps them in the darkest color.
    float mid_threshold = number("mid_threshold", 0.3f, 0, 1);
    float lit_threshold = number("lit_threshold", 0.6f, 0, 1);
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    return base_color(in) * sum_wrapped_lights(scene, in, [&](Float lightness) {
               const Vec3 darker =
                   select(lightness < p.mid_threshold, Vec3(p.shade_color), p.mid_color);
               return select(lightness < p.lit_threshold, darker, p.lit_color);
           });
}

BITSAL_SHADER("toon");

}  // namespace bitsal::shading::toon
