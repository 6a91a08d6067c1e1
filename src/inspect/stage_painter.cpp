#include "inspect/stage_painter.h"

#include <bitsal/limits.h>
#include <fmt/core.h>

#include <algorithm>

#include "frame/views.h"

namespace bitsal::inspect {

float Redrawn::relief(std::size_t pixel) const {
    const float facing = values[pixel].z;
    return 0.45f + 0.55f * (facing < 1 ? facing : 1);
}

StagePainter::StagePainter(Renderer::State& frame_state, const Settings& frame_settings)
    : state(frame_state), settings(frame_settings) {}

void StagePainter::antialias() {
    const bool fits = 2 * std::max(settings.width, settings.height) <= limits::picture_side;
    scale_ = fits && settings.msaa * settings.supersample > 1 ? 2 : 1;
}

AlteredDraws StagePainter::surfaces(const ParameterValues& parameters,
                                    const std::string& shader) const {
    AlteredDraws draws(*state.view.draws);
    const pipeline::BoundShader surface = state.materials->bind(shader, parameters);
    const float widening = static_cast<float>(scale_) / static_cast<float>(settings.supersample);
    draws.change_passes([&](pipeline::PassState& pass) {
        make_opaque(pass);
        pass.surface = surface;
        pass.line_width *= widening;
        pass.point_size *= widening;
    });
    return draws;
}

pipeline::View StagePainter::view_through(const FrameCamera& camera,
                                          const pipeline::DrawList& list) const {
    pipeline::View view =
        make_view(state.draws, width(), height(), camera.view_from_world, camera.clip_from_view);
    view.draws = &list;
    view.scene = state.view.scene;
    view.fill_rule = state.view.fill_rule;
    view.perspective_correct = state.view.perspective_correct;
    return view;
}

Redrawn StagePainter::redraw(const pipeline::View& view, const FrameCamera& camera) const {
    const std::size_t pixels = static_cast<std::size_t>(view.width) * view.height;
    Redrawn drawn{Buffer<shading::Float4>(pixels), Buffer<float>(pixels),
                  Buffer<std::int32_t>(pixels)};
    const pipeline::Picture picture{
        .distance_from_depth = distance_from_depth(camera.clip_from_view),
        .targets = {.raw = drawn.values.data(),
                    .distance = drawn.distances.data(),
                    .ids = drawn.ids.data()}};
    state.run_geometry(Renderer::State::spare_slot, {{&view}});
    state.workers.for_each(view.tile_count(), [&](std::size_t tile, int worker) {
        state.stages->draw_tile(Renderer::State::spare_slot, static_cast<int>(tile), picture,
                                worker);
    });
    return drawn;
}

void StagePainter::paint(const std::function<Paint(std::size_t)>& color_of) const {
    const std::size_t scale = scale_;
    const std::size_t columns = settings.width;
    state.workers.for_each(settings.height, [&](std::size_t y, int /*worker*/) {
        for (std::size_t x = 0; x < columns; ++x) {
            Paint sum(0);
            for (std::size_t row = y * scale; row < (y + 1) * scale; ++row) {
                for (std::size_t across = 0; across < scale; ++across) {
                    sum += color_of((row * columns + x) * scale + across);
                }
            }
            put(y * columns + x, sum / static_cast<float>(scale * scale));
        }
    });
}

void StagePainter::put(std::size_t pixel, const Paint& color) const {
    Frame& frame = state.frame;
    for (int channel = 0; channel < 4; ++channel) {
        const std::size_t at = 4 * pixel + channel;
        // In this order, NaN becomes 0.
        const float value = channel == 3 ? 255 : std::min(std::max(0.0f, color[channel]), 255.0f);
        frame.image.rgba[at] = static_cast<std::uint8_t>(static_cast<int>(2 * value + 1) / 2);
        if (!frame.display.values.empty()) {
            frame.display.values[at] = value / 255;
        }
        if (!frame.linear.values.empty()) {
            frame.linear.values[at] = static_cast<float>(linear_from_srgb(value / 255.0));
        }
    }
}

void StagePainter::add_to_legend(const Paint& color, std::string meaning) const {
    state.frame.legend.push_back({glm::u8vec3(color + 0.5f), std::move(meaning)});
}

void paint_distances(const StagePainter& painter, std::span<const float> distances,
                     const Paint& nearest, const Paint& farthest) {
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (const float distance : distances) {
        if (std::isfinite(distance)) {
            low = std::min(low, distance);
            high = std::max(high, distance);
        }
    }
    // The square root keeps one distant thing from taking all the contrast.
    painter.paint([&](std::size_t pixel) {
        const float part = high > low ? (distances[pixel] - low) / (high - low) : 0;
        return std::isfinite(distances[pixel]) ? glm::mix(nearest, farthest, std::sqrt(part))
                                               : backdrop;
    });
    for (const float shade : {0.0f, 0.5f, 1.0f}) {
        if (low < high || (low == high && shade == 0)) {
            painter.add_to_legend(glm::mix(nearest, farthest, shade),
                                  fmt::format("{:.3g} away", low + (high - low) * shade * shade));
        }
    }
}

}  // namespace bitsal::inspect
