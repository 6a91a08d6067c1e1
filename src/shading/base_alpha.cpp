// The alpha of a blended fragment whose shader returns none.
#include <bitsal/shading/interpolate.h>

namespace bitsal::shading {

BITSAL_HOT_LOOP Float interpolate_base_alpha(const FragmentBatch& batch, int first) {
    const BaseMaterial& material = *batch.material;
    const bool varies = (material.map && material.map.mips->alpha_blocks != nullptr) ||
                        batch.vertices.colors != nullptr;
    if (material.has_alpha && !varies) {
        return material.color.w;
    }
    return base_alpha(interpolate_fragment(batch, first).in);
}

}  // namespace bitsal::shading
