// The cutout of every material with an alpha cutoff, under any shader.
#include <bitsal/shader.h>

namespace bitsal::shading::alpha_test {

struct Params : Parameters {};

Mask cutout(const Params& /*p*/, const Surface& in, float /*time*/) {
    const Float alpha = base_alpha(in);
    report("alpha_test", "alpha", alpha, "cutoff", in.material->alpha_cutoff, "exists",
           alpha >= in.material->alpha_cutoff);
    return alpha >= in.material->alpha_cutoff;
}

BITSAL_SHADER(".alpha-test");

}  // namespace bitsal::shading::alpha_test
