// The world-space normal as a color: +X is red, +Y green and +Z blue.
#include <bitsal/shader.h>

namespace bitsal::shading::normals {

struct Params : Parameters {};

Data fragment(const Params& /*p*/, const Surface& in, const Lighting& /*scene*/) {
    return {in.normal * 0.5f + 0.5f};
}

BITSAL_SHADER("normals");

}  // namespace bitsal::shading::normals
