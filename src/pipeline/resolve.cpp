// Stage 11: resolve. In: each sample's linear color. Out: 8-bit sRGB pixels, in the picture's rows.
//
// Samples are tone mapped before they are averaged. The other way around, one very bright sample
// would swamp the rest, and edges against the sky would be jagged again.
#include "passes/tone_map.h"
#include "pipeline/blend.h"
#include "pipeline/depth.h"
#include "pipeline/tile_stages.h"

namespace bitsal::pipeline {
namespace {

/// The mean of `value(stored color)` over a block's samples.
template <int Samples>
Vec4 mean_of_samples(TileWork& work, Block block, auto value) {
    const auto at = [&](int sample) { return value(work.tile.load_color(block, sample)); };
    if (Samples == 1 || work.visible.samples_of(block) <= 1) {
        return at(0);
    }
    // Added in pairs, four equal samples give exactly what one does, unless the sum overflows.
    return ((at(0) + at(1)) + (at(2) + at(3))) * 0.25f;
}

Vec4 shown_sample(const Vec4& stored, const Picture& picture) {
    const Vec3 mapped = tone_map(stored.rgb() * picture.exposure, picture.tonemap);
    Vec3 shown = mapped;
    if (const Mask is_special = stored.alpha() < 1.0f; simd::any(is_special)) {
        // Where a screen pass has darkened the background, the color is what to take away from it.
        const Vec3 darkening = clamp(stored.rgb(), -1.0f, 0.0f);
        shown =
            select(is_data(stored), stored.rgb(), select(is_special, mapped + darkening, mapped));
    }
    report("tone_map", "linear", unmarked(stored), "exposure", picture.exposure, "mapped", shown);
    return {shown, unmarked(stored).alpha()};
}

/// From premultiplied to straight alpha. Light that was added to nothing needs some alpha to show.
Vec4 over_background(const Vec4& color, const Picture& picture) {
    if (simd::all(color.alpha() == 1.0f)) {
        return color;
    }
    if (!picture.transparent) {
        return {color.rgb() + picture.background * (1.0f - color.alpha()), 1.0f};
    }
    const Float alpha = max(saturate(max_component(color.rgb())), color.alpha());
    return {select(alpha > 0.0f, color.rgb() / alpha, Vec3()), alpha};
}

Vec4 encode(const Vec4& shown, const Picture& picture) {
    const Vec4 linear = over_background(shown, picture);
    const Vec4 encoded(
        picture.encodes_srgb ? srgb_from_linear(linear.rgb()) : saturate(linear.rgb()),
        linear.alpha());
    report("resolve", "tone_mapped", shown, "over_background", linear, "encoded", encoded);
    return encoded;
}

Int to_bytes(const Vec4& color) {
    const auto byte = [](Float value) { return simd::round_to_int(value * 255.0f); };
    return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16 | byte(color.w) << 24;
}

template <int Samples>
Vec4 resolve_block(TileWork& work, Block block, const Picture& picture) {
    const auto shown = [&](const Vec4& stored) { return shown_sample(stored, picture); };
    return encode(mean_of_samples<Samples>(work, block, shown), picture);
}

template <int Samples>
BITSAL_HOT_LOOP void write_image(TileWork& work, const Picture& shared) {
    // Writing pixels cannot change a copy, so it stays in registers.
    const Picture picture = shared;
    const Tile tile = work.tile;
    const Int background = to_bytes(encode(Vec4(), picture));
    tile.write_rows(picture.targets.image, [&](Block block) {
        return spill(work.visible.samples_of(block) == 0
                         ? background
                         : to_bytes(resolve_block<Samples>(work, block, picture)));
    });
}

void write_floats(TileWork& work, Float4* target, auto color_of_block) {
    if (target != nullptr) {
        work.tile.write_rows(target, [&](Block block) {
            Spilled<Float4> colors;
            simd::store_rows(color_of_block(block).row(), colors.of);
            return colors;
        });
    }
}

/// The outputs that few frames ask for.
template <int Samples>
BITSAL_HOT_LOOP void write_other_targets(TileWork& work, const Picture& picture) {
    const Tile& tile = work.tile;
    const Targets& targets = picture.targets;
    if (targets.display != nullptr || targets.linear != nullptr || targets.raw != nullptr) {
        tile.for_each_block([&](Block block) {
            if (work.visible.samples_of(block) == 0) {
                tile.store_color(block, 0, Vec4());
            }
        });
    }
    write_floats(work, targets.display,
                 [&](Block block) { return resolve_block<Samples>(work, block, picture); });
    write_floats(work, targets.linear, [&](Block block) {
        const auto exposed = [&](const Vec4& stored) {
            const Vec3 light = clamp(stored.rgb() * picture.exposure, 0.0f, 0x1p100f);
            return Vec4(select(is_data(stored), srgb_from_linear(stored.rgb()), light),
                        unmarked(stored).alpha());
        };
        return over_background(mean_of_samples<Samples>(work, block, exposed), picture);
    });
    write_floats(work, targets.raw, [&](Block block) {
        const Vec4 mean = mean_of_samples<Samples>(work, block, [](const Vec4& stored) {
            const auto bounded = [](Float x) {
                return select(is_finite(x), clamp(x, -0x1p125f, 0x1p125f), x);
            };
            return each(bounded, unmarked(stored));
        });
        return select(is_data(tile.load_color(block, 0)), mark_as_data(mean), mean);
    });
    if (targets.distance != nullptr) {
        tile.write_rows(targets.distance, [&](Block block) {
            return spill(
                view_distance(simd::load(tile.depth_at(block, 0)), picture.distance_from_depth));
        });
    }
    if (targets.ids != nullptr) {
        tile.write_rows(targets.ids,
                        [&](Block block) { return spill(simd::load(tile.ids_at(block, 0))); });
    }
}

}  // namespace

template <int Samples>
void resolve(TileWork& work, const Picture& picture) {
    if (picture.targets.image != nullptr) {
        write_image<Samples>(work, picture);
    }
    write_other_targets<Samples>(work, picture);
}

template void resolve<1>(TileWork&, const Picture&);
template void resolve<4>(TileWork&, const Picture&);

}  // namespace bitsal::pipeline
