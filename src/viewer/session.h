// What the window shows, and every way to change it. It knows nothing of SDL: keys, the mouse and
// any panel all go through these functions.
#pragma once

#include <chrono>
#include <optional>

#include "viewer/orbit.h"
#include "viewer/viewer.h"

namespace bitsal::viewer {

class Session {
public:
    /// Draws the first frame.
    explicit Session(const Request& request);

    /// The camera, to be moved. Until the first call, the picture is the one that `render` gives.
    Orbit& orbit();
    void reset();
    void resize(int width, int height);
    void toggle_playing();

    bool playing() const { return playing_; }
    double time() const { return settings_.time; }
    const Frame& frame() const { return *frame_; }

    /// Draws a new frame only if something has changed, and says whether it did.
    bool update();

private:
    using Clock = std::chrono::steady_clock;

    void advance_time();

    const Request& request_;
    Scene scene_;
    Settings settings_;
    std::optional<Orbit> orbit_;
    const Frame* frame_ = nullptr;
    bool changed_ = true;
    bool playing_ = false;
    Clock::time_point last_tick_;
};

}  // namespace bitsal::viewer
