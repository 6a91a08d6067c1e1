// The light from all around, as a matte surface and as a glossy one sees it.
#pragma once

#include <bitsal/lanes/vectors.h>
#include <bitsal/shading/data.h>

namespace bitsal::shading {

/// What a white matte surface with this normal shows of the light from all around.
inline Vec3 ambient(const Lighting& scene, const Vec3& normal) {
    if (scene.environment == nullptr) {
        return scene.ambient;
    }
    const auto& [x, y, z] = normal;
    const Float3* k = scene.environment->harmonics;
    const Vec3 linear = k[0] + k[1] * x + k[2] * y + k[3] * z;
    const Vec3 quadratic = k[4] * (x * y) + k[5] * (y * z) + k[6] * (z * x) +
                           k[7] * (x * x - y * y) + k[8] * (3.0f * z * z - 1.0f);
    // Nine terms overshoot a little on the far side of a very bright light.
    return max(linear + quadratic, 0.0f);
}

BITSAL_PURE Vec3 sample_environment(const Environment& environment,
                                    const Vec4& direction_and_roughness) noexcept;

/// The light that comes from `direction`, blurred as a surface of this roughness (0 to 1) blurs
/// what it mirrors. `direction` may have any length.
inline Vec3 reflection(const Lighting& scene, const Vec3& direction, Float roughness) {
    return scene.environment == nullptr
               ? Vec3(scene.ambient)
               : sample_environment(*scene.environment, Vec4(direction, roughness));
}

}  // namespace bitsal::shading
