// Where each light looks from, to draw its shadow map.
#pragma once

#include <bitsal/renderer.h>

#include "frame/subject.h"

namespace bitsal {

struct ShadowCameras {
    glm::dvec3 position{0.0};  ///< The light's, or the center of a sun's map.
    /// One, or the six of a cube. None if the light has nothing to shadow.
    std::vector<glm::dmat4> view_from_world;
    glm::dmat4 clip_from_view{1.0};
    int width = 0;
    int height = 0;
    double texel_size = 0;  ///< At w = 1.
};

/// A map's side, and the texels at its edges that the filter may reach into.
struct ShadowSize {
    int side = 0;
    double margin = 0;
};

/// Where a sun's shadows can show.
struct LitRegion {
    Bounds box;
    double range = 0;  ///< From the eye. Fog hides what is beyond.
    bool has_god_rays = false;
};

/// Spends the map on the part of `lit` that the camera sees. What casts into that part is
/// chosen by the light's own frustum, which reaches all the way back to the sun.
ShadowCameras sun_cameras(const glm::dvec3& to_sun, const Subject& subject, const LitRegion& lit,
                          const FrameCamera& camera, ShadowSize size);

ShadowCameras spot_cameras(const glm::dvec3& position, const glm::dvec3& direction,
                           const Light& light, const Bounds& bounds, ShadowSize size);

/// The six faces together hold no more texels than one map.
ShadowCameras point_cameras(const glm::dvec3& position, const Light& light, const Bounds& bounds,
                            ShadowSize size);

}  // namespace bitsal
