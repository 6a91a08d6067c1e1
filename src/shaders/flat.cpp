// Blinn-Phong with each triangle's own normal, which shows the facets of a mesh.
#include <bitsal/shader.h>
#include <bitsal/shading/blinn_phong.h>

namespace bitsal::shading::flat {

struct Params : Parameters {
    BlinnPhong material{*this};
};

Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    // The shadow test lifts the point along its normal, so it must see the same one.
    Point at = in;
    at.normal = in.face_normal;
    return shade(p.material, base_color(in), at, at.normal, scene);
}

BITSAL_SHADER("flat");

}  // namespace bitsal::shading::flat
