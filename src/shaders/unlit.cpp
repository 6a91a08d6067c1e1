// The material's base color as it is, whatever the lights.
#include <bitsal/shader.h>

namespace bitsal::shading::unlit {

struct Params : Parameters {};

Vec3 fragment(const Params& /*p*/, const Surface& in, const Lighting& /*scene*/) {
    return base_color(in);
}

BITSAL_SHADER("unlit");

}  // namespace bitsal::shading::unlit
