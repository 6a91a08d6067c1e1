#pragma once

#include <imgui.h>

#include <vector>

#include "viewer/window.h"

namespace bitsal::viewer {

/// Paints what ImGui has described. The window keeps its pixels, so only what differs from last
/// time is painted: a new picture spares the panels, and a move of the mouse may paint nothing.
class Painter {
public:
    explicit Painter(const Window& window) : window_(window) {}

    void present(const ImDrawData& frame);
    /// For when the window has lost its pixels.
    void forget() { painted_.clear(); }

private:
    /// One of ImGui's draw lists: a panel, a part of one that scrolls, or a popup.
    struct Layer {
        std::size_t hash;
        SDL_Rect bounds;
    };

    void paint(const ImDrawList& list, const SDL_Rect& area) const;

    const Window& window_;
    std::vector<Layer> painted_;
};

}  // namespace bitsal::viewer
