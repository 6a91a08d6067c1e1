// The border between the program and the viewer module, which alone links SDL.
#pragma once

#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <filesystem>

namespace bitsal::viewer {

struct Request {
    std::filesystem::path input;
    LoadOptions options;
    const Document& document;  ///< What the two above have loaded.
    Renderer& renderer;        ///< Every pixel of the picture comes from here.
};

}  // namespace bitsal::viewer

/// Returns when the window is closed. Throws `Error` if there is no display, or if the first frame
/// cannot be drawn.
extern "C" [[gnu::visibility("default")]] void bitsal_view(const bitsal::viewer::Request& request);
