// Every stage picture is made in two steps: the finished frame's draws go through the pipeline
// again with other state, and the numbers that come out are painted as colors.
#pragma once

#include <bitsal/settings.h>

#include "frame/renderer_state.h"

namespace bitsal::inspect {

/// sRGB, from 0 to 255.
using Paint = glm::vec3;

inline constexpr Paint backdrop{22, 24, 29};

/// What the pipeline wrote at the center of each pixel, in rows.
struct Redrawn {
    Buffer<shading::Float4> values;  ///< What the shader returned.
    Buffer<float> distances;
    Buffer<std::int32_t> ids;

    bool hit(std::size_t pixel) const { return ids[pixel] >= 0; }
    /// A surface's own shape, to be seen under a picture's colors. From 0 to 1.
    float relief(std::size_t pixel) const;
};

class StagePainter {
public:
    StagePainter(Renderer::State& frame_state, const Settings& frame_settings);

    /// Draws twice as wide and high from now on, if the frame is antialiased, for smooth lines.
    void antialias();
    /// Of what is drawn, for a pixel of the picture along x or y.
    int scale() const { return scale_; }
    int width() const { return settings.width * scale_; }
    int height() const { return settings.height * scale_; }

    /// The camera's draws, all opaque and with this shader.
    AlteredDraws surfaces(const ParameterValues& parameters = {},
                          const std::string& shader = ".inspect") const;
    pipeline::View view_through(const FrameCamera& camera, const pipeline::DrawList& list) const;
    Redrawn redraw(const pipeline::View& view, const FrameCamera& camera) const;
    Redrawn redraw(const AlteredDraws& draws) const {
        return redraw(view_through(state.frame.camera, draws.list), state.frame.camera);
    }

    /// Fills the frame's pictures. `color_of` takes the index of a pixel that was drawn.
    void paint(const std::function<Paint(std::size_t pixel)>& color_of) const;
    void put(std::size_t pixel, const Paint& color) const;
    void add_to_legend(const Paint& color, std::string meaning) const;

    Renderer::State& state;
    const Settings& settings;

private:
    int scale_ = 1;
};

// The pictures that have a file of their own.
void paint_skeleton(StagePainter& painter, Topology topology);
void paint_frustum(StagePainter& painter);
void paint_shadow_map(const StagePainter& painter);
void paint_shadow_term(const StagePainter& painter);

/// Paints what was hit from `nearest` to `farthest` by its distance, and explains that.
void paint_distances(const StagePainter& painter, std::span<const float> distances,
                     const Paint& nearest, const Paint& farthest);

/// The shadow passes of the first light that has any.
std::span<const ShadowPass> first_shadow_passes(const Lights& lights);

}  // namespace bitsal::inspect
