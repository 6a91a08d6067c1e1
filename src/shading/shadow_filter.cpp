// The shadow test. In: a point on a surface, and a light's depth map. Out: how much of the light
// reaches it. The point is lit if nothing in the map is nearer to the light.
//
// A texel holds one depth for a whole patch of a sloping surface, so the surface would shadow
// itself in stripes ("acne"). Lifting the point off the surface by the filter's radius prevents
// that at every slope, and since it is measured in texels, at every scale.
#include <bitsal/shading/lighting.h>

namespace bitsal::shading {
namespace {

constexpr float filter_radius = 1.5f;

/// The 3 x 3 texels around `texel`, each tested by itself and weighted by a quadratic B-spline.
/// Filtering the depths first would give a depth that no surface has.
Float percentage_closer(const ShadowMap& map, const Vec3& texel, Int first_row) {
    const Vec2 at(clamp(texel.x, 1.0f, map.width - 1.5f), clamp(texel.y, 1.0f, map.height - 1.5f));
    const Int top_left =
        (simd::truncate(at.y) - 1 + first_row) * map.width + simd::truncate(at.x) - 1;
    const auto spline = [](Float part, Float before, Float middle, Float after) {
        return middle + (before - middle) * (0.5f * square(1.0f - part)) +
               (after - middle) * (0.5f * square(part));
    };
    const Float depth = max(texel.z, 0.0f);
    const auto row = [&](int down) {
        const simd::Row nearest = simd::gather_rows<1>(map.depth + down * map.width, top_left);
        const auto lit = [&](Float stored) { return select(depth >= stored, 1.0f, 0.0f); };
        report("shadow_row", "map_depths", Vec3(nearest.x, nearest.y, nearest.z));
        return spline(fract(at.x), lit(nearest.x), lit(nearest.y), lit(nearest.z));
    };
    const Float above = row(0);
    const Float level = row(1);
    const Float below = row(2);
    return spline(fract(at.y), above, level, below);
}

/// A square of filters, close enough together to overlap.
Float soft_percentage_closer(const ShadowMap& map, const Vec3& texel, Int first_row) {
    const int side = map.softness > 4 ? 6 : 2 + static_cast<int>(map.softness * 0.99f);
    const auto offset = [&](int tap) {
        return map.softness * (2.0f * static_cast<float>(tap) / static_cast<float>(side - 1) - 1);
    };
    Float sum = 0.0f;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            sum += percentage_closer(map, texel + Vec3(offset(x), offset(y), 0.0f), first_row);
        }
    }
    return sum / to_float(side * side);
}

struct CubeFace {
    Vec3 position;  ///< As a camera that looks along the face's axis sees it.
    Int index;      ///< +X, -X, +Y, -Y, +Z, -Z.
};

CubeFace cube_face(const Vec3& p) {
    const Vec3 size = abs(p);
    const Mask is_x = size.x >= size.y && size.x >= size.z;
    const Mask is_y = !is_x && size.y >= size.z;
    const Vec3 turned = select(is_x, Vec3(p.y, p.z, p.x), select(is_y, Vec3(p.z, p.x, p.y), p));
    const Mask negative = turned.z < 0.0f;
    return {Vec3(select(negative, turned.x, -turned.x), turned.y, -abs(turned.z)),
            select(is_x, 0, select(is_y, 2, 4)) + select(negative, 1, 0)};
}

}  // namespace

BITSAL_HOT_LOOP Float filter_shadow(const Light& light, const Vec3& position, const Vec3& normal) {
    const ShadowMap& map = light.shadow;
    const bool is_sun = light.type == LightType::directional;
    const Vec3 from_light = position - light.position;
    const Vec3 to_light = is_sun ? Vec3(light.direction) : -normalize(from_light);
    const Float texel_size = is_sun ? Float(map.texel_size) : map.texel_size * length(from_light);
    const Vec3 lifted =
        from_light + (normal * (filter_radius + 1.2f * map.softness) + to_light) * texel_size;

    const CubeFace face = light.type == LightType::point ? cube_face(lifted) : CubeFace{lifted, 0};
    const Vec4 projected = transform_point(map.texel_from_light, face.position);
    const Vec3 texel = is_sun ? projected.xyz() : projected.xyz() * (1.0f / projected.w);
    const Float lit = map.softness > 0 ? soft_percentage_closer(map, texel, face.index * map.height)
                                       : percentage_closer(map, texel, face.index * map.height);
    report("shadow", "light_position", light.position, "light_direction", light.direction, "face",
           face.index, "texel", texel, "lit", lit);
    return lit;
}

}  // namespace bitsal::shading
