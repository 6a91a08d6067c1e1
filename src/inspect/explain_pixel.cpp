#include <bit>

#include "frame/outputs.h"
#include "inspect/fragments.h"
#include "inspect/steps.h"

namespace bitsal {
namespace {

/// Replays each of the smaller pixels, and averages them as a frame of one pixel.
std::array<std::uint8_t, 4> supersampled_color(inspect::Replay& replay, glm::ivec2 pixel) {
    const int side = replay.settings.supersample;
    Frame frame;
    ColorOutputs outputs(frame, {.width = 1, .height = 1, .supersample = side}, {});
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 at = pixel * side + glm::ivec2(index % side, index / side);
        outputs.targets().display[index] = inspect::ReplayedPixel(replay, at).encoded;
    }
    outputs.finish(replay.state.workers);
    const auto& rgba = frame.image.rgba;
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

}  // namespace

PixelExplanation Explainer::pixel(int x, int y) {
    Replay& replay = *replay_;
    const inspect::ReplayedPixel replayed(replay, replay.middle_of({x, y}));
    const int supersample = replay.settings.supersample;
    PixelExplanation told{
        .pixel = {x, y},
        .color = supersample > 1 ? supersampled_color(replay, {x, y})
                                 : std::bit_cast<std::array<std::uint8_t, 4>>(replayed.bytes),
        .samples = replay.state.view.samples,
        .supersample = supersample,
        .fragments = explain_fragments(replay, replayed),
        .background = shading_steps(replay, replayed.recorder, inspect::Event::background),
        .marches = ray_marches(replay, replayed.recorder, replayed.pixel),
        .finish = finishing_steps(replayed.recorder)};

    inspect::Recorder shared;
    if (const std::optional<glm::ivec2> pixel = replay.run_shared_ray(replayed.recorder, shared)) {
        const std::vector<RayMarch> marches = ray_marches(replay, shared, *pixel);
        told.marches.insert(told.marches.begin(), marches.begin(), marches.end());
    }
    return told;
}

}  // namespace bitsal
