// Dear ImGui, joined to the window: its look and its input.
#pragma once

#include <imgui.h>

#include "viewer/window.h"

namespace bitsal::viewer {

/// The height of text at a scale of 1, in points. Every length in the panels is a multiple of it.
constexpr float text_points = 17;

class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void handle(const SDL_Event& event);
    /// The panels are described between these two. Neither paints anything.
    void begin_frame(float scale);
    static void end_frame() { ImGui::Render(); }

private:
    void load_fonts();

    const Window& window_;
    float scale_ = 0;
    float density_ = 0;
    Bitmap glyphs_;
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    Uint32 buttons_ = 0;
};

ImFont* heading_font();
ImFont* fixed_width_font();

/// The one bright color is for what is chosen.
constexpr ImU32 accent_color = IM_COL32(255, 190, 84, 255);
constexpr ImU32 good_color = IM_COL32(126, 214, 143, 255);
constexpr ImU32 bad_color = IM_COL32(255, 128, 120, 255);
constexpr ImU32 backdrop_color = IM_COL32(16, 17, 21, 255);
/// What lies behind a transparent picture.
constexpr ImU32 see_through_color = IM_COL32(128, 128, 128, 255);

inline ImTextureID texture_id(const Bitmap& bitmap) {
    return reinterpret_cast<ImTextureID>(bitmap.handle());
}

}  // namespace bitsal::viewer
