// Texture filtering. In: a texture coordinate and a mip level. Out: the weighted mean of the 2 x 2
// texels around it in each of the two nearest levels, in linear light.
#include <bitsal/shading/prefetch.h>
#include <bitsal/shading/texture.h>

namespace bitsal::shading {
namespace {

/// The 2 x 2 texels around a point of one level.
struct Footprint {
    Int first;   ///< The top left texel.
    Int stride;  ///< From a row to the next.
    Vec2 part;   ///< How far the point is toward the other three.
};

/// Into [0, 1]. NaN gives 0.
Float wrap(Float u, Wrap mode) {
    switch (mode) {
        case Wrap::repeat:
            return max(fract(u), 0.0f);
        case Wrap::mirror:
            return max(1.0f - abs(1.0f - 2.0f * fract(0.5f * u)), 0.0f);
        case Wrap::clamp:
            break;
    }
    return saturate(u);
}

/// One mip level for each lane.
struct Level {
    Int width, height, first_texel;

    Int stride() const { return width + 2 * MipChain::border; }
    Level next() const {
        return {max(width >> 1, 1), max(height >> 1, 1),
                first_texel + stride() * (height + 2 * MipChain::border)};
    }
};

/// In texels from the level's border, where whole numbers are their centers.
template <bool MayBeNearest>
Float texel_position(Float u, Float size, Wrap mode, Mask nearest) {
    Float position = u * size + 0.5f;
    if (mode != Wrap::repeat) {
        position = clamp(position, 1.0f, size);
    }
    return MayBeNearest ? select(nearest, min(floor(u * size) + 1.0f, size), position) : position;
}

template <bool MayBeNearest>
Footprint footprint(const Sampler& sampler, const Vec2& uv, const Level& level, Mask nearest) {
    const Float x =
        texel_position<MayBeNearest>(uv.x, to_float(level.width), sampler.wrap_u, nearest);
    const Float y =
        texel_position<MayBeNearest>(uv.y, to_float(level.height), sampler.wrap_v, nearest);
    return {level.first_texel + simd::truncate(y) * level.stride() + simd::truncate(x),
            level.stride(), fract(Vec2(x, y))};
}

/// Neighbors share most of their cache lines, so a few lanes take turns at the two rows.
void prefetch_footprints(const std::int32_t* words, const Footprint& at) {
    std::int32_t offsets[lane_count];
    simd::store(at.first + select((simd::lane_index() & 1) == 0, 0, at.stride), offsets);
    // gcc drops a function that only prefetches, unless it also holds something volatile.
    asm volatile("" : "+m"(offsets));
#pragma GCC unroll 16
    for (int lane = 0; lane < lane_count; lane += 3) {
        __builtin_prefetch(words + offsets[lane]);
    }
}

template <class T>
T bilinear(const T& top_left, const T& top_right, const T& bottom_left, const T& bottom_right,
           const Vec2& part) {
    return mix(mix(top_left, top_right, part.x), mix(bottom_left, bottom_right, part.x), part.y);
}

/// `filter_level(footprint)` at the one or two levels that the sampler asks for.
template <bool MayBeNearest>
auto filter_levels(const Texture& map, const SamplePoint& point, auto filter_level) {
    const Sampler& sampler = map.sampler;
    const MipChain& mips = *map.mips;
    const Float level = point.level;
    const Vec2 at = detail::transform_uv(map, {point.u, point.v}, 1);
    const Vec2 uv(wrap(at.x, sampler.wrap_u), wrap(at.y, sampler.wrap_v));
    const Mask minified = level > 0.0f;
    const Mask nearest = (minified && sampler.minify == Filter::nearest) ||
                         (!minified && sampler.magnify == Filter::nearest);

    const int last = sampler.mip == MipFilter::none ? 0 : mips.level_count - 1;
    const Float bounded =
        clamp(sampler.mip == MipFilter::nearest ? ceil(level - 0.5f) : level, 0.0f, last);
    const Int finer = simd::truncate(bounded);
    const Float toward_coarser = bounded - to_float(finer);
    const Level fine_level{max(Int(mips.width[0]) >> finer, 1),
                           max(Int(mips.height[0]) >> finer, 1),
                           simd::look_up(mips.first_texel, finer)};
    const Footprint fine = footprint<MayBeNearest>(sampler, uv, fine_level, nearest);
    if (!simd::any(toward_coarser > 0.0f)) {
        return filter_level(fine);
    }
    const Footprint coarse = footprint<MayBeNearest>(sampler, uv, fine_level.next(), nearest);
    const auto fine_value = filter_level(fine);
    return mix(fine_value, filter_level(coarse), toward_coarser);
}

auto filter(const Texture& map, const SamplePoint& point, auto filter_level) {
    if (map.sampler.minify == Filter::nearest || map.sampler.magnify == Filter::nearest) {
        return filter_levels<true>(map, point, filter_level);
    }
    return filter_levels<false>(map, point, filter_level);
}

/// Masking a channel where it lies, without shifting it, only scales it; that is undone at the end.
template <bool IsColor>
Vec3 filter_channels(const Texture& map, const SamplePoint& point) {
    const auto decode = [](Float word) {
        const Int bits = simd::bits_of(word);
        const Vec3 stored(to_float(bits & 1023), to_float(bits & (1023 << 10)),
                          to_float(bits & (1023 << 20)));
        return IsColor ? square(stored) : stored;
    };
    const Vec3 sum = filter(map, point, [&](const Footprint& at) {
        const simd::Row top = simd::gather_rows<1>(map.mips->texels, at.first);
        const simd::Row bottom = simd::gather_rows<1>(map.mips->texels, at.first + at.stride);
        return bilinear(decode(top.x), decode(top.y), decode(bottom.x), decode(bottom.y), at.part);
    });
    constexpr float unit = IsColor ? 1.0f / (MipChain::channel_max * MipChain::channel_max)
                                   : 1.0f / MipChain::channel_max;
    constexpr float shift = IsColor ? 0x1p-20f : 0x1p-10f;
    return sum * Vec3(unit, unit * shift, unit * shift * shift);
}

}  // namespace

BITSAL_HOT_LOOP Vec3 sample_color(const Texture& map, const SamplePoint& point) noexcept {
    return map.mips->is_color ? filter_channels<true>(map, point)
                              : filter_channels<false>(map, point);
}

BITSAL_HOT_LOOP void prefetch_texels(std::span<const Texture* const> maps,
                                     const SamplePoint& point) {
    filter(*maps[0], point, [&](const Footprint& at) {
        for (const Texture* map : maps) {
            prefetch_footprints(map->mips->texels, at);
        }
        return Float(0.0f);
    });
}

BITSAL_HOT_LOOP Float sample_alpha(const Texture& map, const SamplePoint& point) noexcept {
    if (map.mips->alpha_blocks == nullptr) {
        return 1.0f;
    }
    const Float sum = filter(map, point, [&](const Footprint& at) {
        const Int block = simd::bits_of(simd::gather_rows<1>(map.mips->alpha_blocks, at.first).x);
        const auto alpha = [&](int texel) { return to_float((block >> (8 * texel)) & 255); };
        return bilinear(alpha(0), alpha(1), alpha(2), alpha(3), at.part);
    });
    return sum / 255.0f;
}

}  // namespace bitsal::shading
