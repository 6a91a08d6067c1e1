// From a scene's lights to what shaders see of them, and the shadow maps to be drawn.
#pragma once

#include <bitsal/renderer.h>

#include "frame/subject.h"
#include "pipeline/view.h"
#include "prepare/environment.h"

namespace bitsal {

/// A shadow map, or one face of a cube.
struct ShadowPass {
    pipeline::View view;
    float* depth = nullptr;
};

/// It keeps its shadow maps' memory from frame to frame.
class Lights {
public:
    void place(const Scene& scene, const Pose& pose, const Settings& settings,
               const Subject& subject, const FrameCamera& camera, Workers& workers);

    /// A sun's map may end before the floor does. What lies past it reads its outermost texels, so
    /// once the maps are drawn, those are cleared to far: nothing out there is in shadow.
    void clear_sun_borders();

    shading::Lighting lighting;
    std::vector<ShadowPass> shadow_passes;

private:
    std::vector<shading::Light> lights_;
    std::vector<Buffer<float>> maps_;
    EnvironmentLight environment_;
};

}  // namespace bitsal
