// The border between the program and the viewer module, which alone links SDL.
#pragma once

#include <bitsal/renderer.h>

#include <functional>
#include <string>

namespace bitsal::viewer {

struct Request {
    std::string title;
    Scene scene;
    Settings settings;
    /// Every pixel of the picture comes from here. The frame is valid until the next call.
    std::function<const Frame&(const Scene&, const Settings&)> draw;
};

}  // namespace bitsal::viewer

/// Returns when the window is closed. Throws `Error` if there is no display.
extern "C" [[gnu::visibility("default")]] void bitsal_view(const bitsal::viewer::Request& request);
