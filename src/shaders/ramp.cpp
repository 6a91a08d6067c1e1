// Warped diffuse: half-Lambert lightness looks up a color in a picture, dark side on the left.
// An artist paints the picture, and so decides how light turns to shade.
#include <bitsal/shader.h>
#include <bitsal/shading/half_lambert.h>

namespace bitsal::shading::ramp {

struct Params : Parameters {
    Texture ramp = color_map("ramp");
};

Vec3 look_up(const Texture& ramp, Float lightness) {
    // From the first texel's center to the last's, or a repeating picture would mix its two ends.
    const float half_texel = 0.5f / static_cast<float>(ramp.mips->width[0]);
    const Float u = mix(half_texel, 1 - half_texel, lightness);
    return texture_lod(ramp, Vec2(u, 0.5f), 0.0f).rgb();
}

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    return base_color(in) * sum_wrapped_lights(scene, in, [&](Float lightness) {
               return p.ramp ? look_up(p.ramp, lightness) : Vec3(lightness);
           });
}

BITSAL_SHADER("ramp");

}  // namespace bitsal::shading::ramp
