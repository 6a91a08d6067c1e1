// The numbers that the stage pictures are painted from. They are not colors: see
// inspect/stage_pictures.cpp. A name that begins with a dot is not listed.
#include <bitsal/shader.h>

namespace bitsal::shading::inspect {

struct Params : Parameters {
    float constant = number(".constant", -1, -1, 1);
    float mip_level = number(".mip_level", 0, 0, 1);
    float light = number(".light", -1, -1, 1e9f);
};

/// The third number is how squarely the surface faces the eye.
Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
    if (p.constant >= 0) {
        return Vec3(p.constant);
    }
    const Float facing = abs(dot(in.normal, in.to_eye));
    if (p.light >= 0) {
        const Light& light = scene.lights[static_cast<std::size_t>(p.light)];
        const Incident ray = incident(light, in.position);
        return {visibility(light, in), dot(in.normal, ray.direction) * ray.strength, facing};
    }
    if (p.mip_level > 0) {
        const Texture& map = in.material->map;
        return map ? Vec3(mip_level(map, detail::uv_for(map, in)),
                          to_float(Int(map.mips->level_count)), facing)
                   : Vec3(0.0f, 0.0f, facing);
    }
    return {in.uv.x, in.uv.y, facing};
}

BITSAL_SHADER(".inspect");

}  // namespace bitsal::shading::inspect
