// The normal itself, for `Frame::normals`. A name that begins with a dot is not listed.
#include <bitsal/shader.h>

namespace bitsal::shading::normal_output {

struct Params : Parameters {};

Vec3 fragment(const Params& /*p*/, const Surface& in, const Lighting& /*scene*/) {
    return in.normal;
}

BITSAL_SHADER(".normal-output");

}  // namespace bitsal::shading::normal_output
