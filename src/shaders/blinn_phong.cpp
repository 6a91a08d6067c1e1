// Blinn-Phong for each pixel, with the interpolated normal. The formula is in blinn_phong.h.
#include <bitsal/shader.h>
#include <bitsal/shading/blinn_phong.h>

namespace bitsal::shading::blinn_phong {

struct Params : Parameters {
    BlinnPhong material{*this};
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    const Vec3 base = base_color(in);
    return shade(p.material, base, in, in.normal, scene);
}

BITSAL_SHADER("blinn-phong");

}  // namespace bitsal::shading::blinn_phong
