#include "viewer/gui.h"

#include <fontconfig/fontconfig.h>

#include <cmath>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace bitsal::viewer {
namespace {

void add_font(const char* description, float pixels) {
    // Latin, Greek, Cyrillic and punctuation, for the names in people's files.
    static const ImWchar glyph_ranges[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0};
    const Owned<FcPattern> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(description)),
                                  FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Owned<FcPattern> font(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);

    // On whole pixels, each glyph is a rectangle that SDL can simply copy.
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.25f;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (FcChar8* file = nullptr;
        font && FcPatternGetString(font.get(), FC_FILE, 0, &file) == FcResultMatch) {
        atlas.AddFontFromFileTTF(reinterpret_cast<const char*>(file), config.SizePixels, &config,
                                 glyph_ranges);
    } else {
        atlas.AddFontDefault(&config);
    }
}

/// Flat, opaque and square, since SDL fills rectangles far faster than triangles.
ImGuiStyle flat_style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {4, 2};
    style.ScrollbarSize = 10;
    style.ScrollbarRounding = style.WindowBorderSize = style.ChildBorderSize = 0;
    style.PopupBorderSize = 0;
    style.AntiAliasedLines = style.AntiAliasedLinesUseTex = style.AntiAliasedFill = false;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(color);
        }
    };
    paint(IM_COL32(236, 238, 242, 255), {ImGuiCol_Text});
    paint(IM_COL32(158, 165, 180, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(28, 30, 37, 255), {ImGuiCol_WindowBg});
    paint(backdrop_color, {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(46, 50, 61, 255),
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
    paint(IM_COL32(66, 72, 88, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered,
                                      ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(82, 90, 110, 255),
          {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(IM_COL32(168, 122, 50, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(accent_color, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget});
    return style;
}

}  // namespace

ImFont* heading_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* fixed_width_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    // This only sets up input, and is the one form that every version of ImGui spells alike.
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), nullptr);
}

Gui::~Gui() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::load_fonts() {
    ImGuiIO& io = ImGui::GetIO();
    const float pixels = text_points * scale_ * density_;
    io.Fonts->Clear();
    io.Fonts->Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
    add_font("DejaVu Sans,sans-serif", pixels);
    add_font("DejaVu Sans,sans-serif:bold", pixels);
    add_font("DejaVu Sans Mono,monospace", pixels * 0.85f);
    io.FontGlobalScale = 1 / density_;

    Image atlas;
    unsigned char* texels = nullptr;
    io.Fonts->GetTexDataAsRGBA32(&texels, &atlas.width, &atlas.height);
    atlas.rgba.assign(texels, texels + 4 * atlas.width * atlas.height);
    glyphs_.set(window_, atlas, true);
    io.Fonts->SetTexID(texture_id(glyphs_));
}

void Gui::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = ImVec2(event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        buttons_ |= SDL_BUTTON(event.button.button);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        buttons_ &= ~SDL_BUTTON(event.button.button);
    }
}

void Gui::begin_frame(float scale) {
    if (scale != scale_ || window_.pixels_per_point() != density_) {
        scale_ = scale;
        density_ = window_.pixels_per_point();
        ImGui::GetStyle() = flat_style(scale);
        load_fonts();
    }
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplayFramebufferScale = {density_, density_};
#if IMGUI_VERSION_NUM < 18700
    // These versions ask where the mouse is now, and so misplace clicks that had to wait.
    io.MousePos = pointer_;
    io.MouseDown[ImGuiMouseButton_Left] = (buttons_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (buttons_ & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (buttons_ & SDL_BUTTON_MMASK) != 0;
#endif
    ImGui::NewFrame();
}

}  // namespace bitsal::viewer
