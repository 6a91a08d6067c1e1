#pragma once

#include <bitsal/renderer.h>

#include "scene_file/scene_text.h"

namespace bitsal::test {

/// A scene seen down -Z from z = 4. A unit at z = 0 is 8 pixels, and the origin is at 32,32.
/// Nothing is smoothed or tone mapped, and the background is black.
struct Staged : Document {
    explicit Staged(const std::string& text)
        : Document(load_text(R"(format = 1
output = { size = [64, 64], msaa = 1, tonemap = "none", background = [0, 0, 0] }
camera = { eye = [0, 0, 4], target = [0, 0, 0], fov = 90 }
lighting = { shadows = 128, ambient = 0 }
)" + text)) {}

    Frame draw(Show show = Show::final, const std::set<Mistake>& mistakes = {}) {
        Settings changed = settings;
        changed.show = show;
        changed.mistakes = mistakes;
        return renderer.render(scene, changed);
    }
    Frame draw(Mistake mistake, Show show = Show::final) { return draw(show, {mistake}); }

    Renderer renderer;
};

using Rgb = std::vector<int>;

inline Rgb color_at(const Frame& frame, int x, int y) {
    const auto pixel = frame.image.rgba.begin() + 4L * (y * frame.image.width + x);
    return {pixel, pixel + 3};
}

/// The color that the legend gives this meaning.
inline Rgb color_of(const Frame& frame, const std::string& meaning) {
    const auto swatch = std::ranges::find(frame.legend, meaning, &Swatch::meaning);
    INFO(meaning);
    REQUIRE(swatch != frame.legend.end());
    return {swatch->color.r, swatch->color.g, swatch->color.b};
}

inline int count_pixels(const Frame& frame, auto matches) {
    int count = 0;
    for (int pixel = 0; pixel < frame.image.width * frame.image.height; ++pixel) {
        count += matches(color_at(frame, pixel, 0)) ? 1 : 0;
    }
    return count;
}

inline int count_color(const Frame& frame, const Rgb& color) {
    return count_pixels(frame, [&](const Rgb& own) { return own == color; });
}

inline const Rgb black{0, 0, 0};
inline const Rgb white{255, 255, 255};

}  // namespace bitsal::test
