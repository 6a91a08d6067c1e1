// A shader that reads several large maps spends most of its time waiting for memory, once for each
// map. A GPU runs other pixels meanwhile. A CPU can at least wait for all the maps at once.
#pragma once

#include <bitsal/shading/inputs.h>

namespace bitsal::shading {

/// The maps must all have the size of the first.
void prefetch_texels(std::span<const Texture* const> maps, const SamplePoint& point);

/// Starts to load what `texture(map, in)` will read of each map. It never changes a pixel.
inline void prefetch(const Surface& in, const auto&... maps) {
    const Texture* alike[sizeof...(maps)] = {};
    std::size_t count = 0;
    for (const Texture* map : {&maps...}) {
        const MipChain* first = count == 0 ? map->mips : alike[0]->mips;
        if (*map && !map->uses_second_uv && map->mips->width[0] == first->width[0] &&
            map->mips->height[0] == first->height[0]) {
            alike[count++] = map;
        }
    }
    if (count > 1) {
        prefetch_texels({alike, count}, {in.uv.x, in.uv.y, mip_level(*alike[0], in.uv)});
    }
}

}  // namespace bitsal::shading
