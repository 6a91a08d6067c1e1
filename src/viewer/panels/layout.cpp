// Where each panel goes. None covers the picture, except to show an error, the keys or a question.
#include <algorithm>
#include <cmath>

#include "viewer/keys.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar |
                                         ImGuiWindowFlags_NoScrollWithMouse |
                                         ImGuiWindowFlags_NoBringToFrontOnFocus;

void show_fixed(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags,
                void (*contents)(Desk&), Desk& desk) {
    ImGui::SetNextWindowPos({corner.x, corner.y});
    ImGui::SetNextWindowSize({size.x, size.y});
    if (ImGui::Begin(name, nullptr, fixed_panel | flags)) {
        contents(desk);
    }
    ImGui::End();
}

struct TabPage {
    const char* name;
    void (*show)(Desk&);
};

/// In the order of `Tab`.
constexpr TabPage tab_pages[] = {{"Stages", show_stages_tab},     {"Pixel", show_pixel_tab},
                                 {"Scene", show_scene_tab},       {"Material", show_material_tab},
                                 {"Settings", show_settings_tab}, {"Mistakes", show_mistakes_tab}};

void show_sidebar(Desk& desk) {
    float spare = ImGui::GetContentRegionAvail().x;
    for (const TabPage& page : tab_pages) {
        spare -= ImGui::CalcTextSize(page.name).x + 2;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ems(0.4f)});
    for (const TabPage& page : tab_pages) {
        const auto tab = static_cast<Tab>(&page - tab_pages);
        const float width =
            ImGui::CalcTextSize(page.name).x + std::floor(spare / std::size(tab_pages));
        desk.tab = choice_button(page.name, desk.tab == tab, width) ? tab : desk.tab;
        ImGui::SameLine(0, 2);
    }
    ImGui::NewLine();
    ImGui::PopStyleVar();

    Session& session = desk.session;
    const float notice_height = ImGui::CalcTextSize(session.notice.c_str(), nullptr, false,
                                                    ImGui::GetContentRegionAvail().x)
                                    .y;
    const float footer =
        notice_height + ImGui::GetStyle().ItemSpacing.y + ImGui::GetFrameHeightWithSpacing();
    const TabPage& page = tab_pages[static_cast<int>(desk.tab)];
    if (ImGui::BeginChild(page.name, {0, -footer})) {
        page.show(desk);
    }
    ImGui::EndChild();

    ImGui::PushTextWrapPos(0);
    colored_text(accent_color, session.notice);
    ImGui::PopTextWrapPos();
    if (ImGui::Button("Screenshot")) {
        session.take_screenshot();
    }
    ImGui::SameLine();
    if (ImGui::Button("Save changes")) {
        session.save();
    }
    tooltip("Write a new scene file that extends this one");
    ImGui::SameLine();
    if (ImGui::Button("Undo all")) {
        session.revert();
    }
    ImGui::SameLine();
    desk.shows_keys = choice_button("Keys: F1", desk.shows_keys, -FLT_MIN) != desk.shows_keys;
}

bool begin_overlay(const char* name, glm::vec2 picture, glm::vec2 anchor) {
    ImGui::SetNextWindowPos({picture.x * anchor.x, picture.y * anchor.y}, ImGuiCond_Always,
                            {anchor.x, anchor.y});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {picture.x, picture.y});
    return ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

void show_error(const std::string& error, glm::vec2 picture) {
    constexpr std::size_t longest = 3000;  // A compiler's first messages are the ones that count.
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(84, 22, 26, 255));
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSizeConstraints({picture.x, 0}, {picture.x, picture.y / 3});
    if (ImGui::Begin("Error", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing)) {
        heading("This is the last good picture");
        ImGui::PushFont(fixed_width_font());
        ImGui::PushTextWrapPos(picture.x - ems(2));
        text(std::string_view(error).substr(0, longest));
        ImGui::PopTextWrapPos();
        ImGui::PopFont();
    }
    ImGui::End();
    ImGui::PopStyleColor();
}

void show_key_list(glm::vec2 picture) {
    if (begin_overlay("Keys", picture, {0.5f, 0.5f}) &&
        ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
        const std::span<const KeyBinding> keys = key_bindings();
        const std::size_t rows = (keys.size() + 1) / 2;
        for (std::size_t cell = 0; cell < 2 * rows; ++cell) {
            if (const std::size_t index = cell / 2 + cell % 2 * rows; index < keys.size()) {
                ImGui::TableNextColumn();
                colored_text(accent_color, keys[index].name);
                ImGui::TableNextColumn();
                text(std::string(keys[index].meaning) + "    ");
            }
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

void show_question(Desk& desk, glm::vec2 picture) {
    if (begin_overlay("Question", picture, {0.5f, 0.5f})) {
        heading("Save your changes first?");
        const bool saves = ImGui::Button("Save");
        ImGui::SameLine();
        const bool discards = ImGui::Button("Discard");
        ImGui::SameLine();
        const bool cancels = ImGui::Button("Cancel");
        if (saves) {
            desk.session.save();
        }
        if (discards || (saves && !desk.session.has_unsaved_work())) {
            desk.quits = desk.asks_before_quitting;
            if (desk.asks_before_opening) {
                desk.session.open(*desk.asks_before_opening);
            }
        }
        if (saves || discards || cancels) {
            desk.asks_before_quitting = false;
            desk.asks_before_opening.reset();
        }
    }
    ImGui::End();
}

}  // namespace

glm::ivec2 panel_margins(float scale) { return glm::vec2(440, 112) * scale; }

void show_panels(Desk& desk) {
    const glm::vec2 window(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const glm::vec2 margins(desk.shows_panels ? panel_margins(desk.scale) : glm::ivec2(0));
    const glm::vec2 picture = glm::max(window - margins, glm::vec2(32));
    show_fixed("Picture", {0, 0}, picture, ImGuiWindowFlags_NoBackground, show_picture, desk);
    if (desk.shows_panels) {
        show_fixed("Stage bar", {0, picture.y}, {picture.x, margins.y}, 0, show_stage_bar, desk);
        show_fixed("Sidebar", {picture.x, 0}, {margins.x, window.y}, 0, show_sidebar, desk);
    }
    if (!desk.session.error().empty()) {
        show_error(desk.session.error(), picture);
    }
    if (desk.shows_keys) {
        show_key_list(picture);
    }
    if (desk.asks_before_quitting || desk.asks_before_opening) {
        show_question(desk, picture);
    }
}

}  // namespace bitsal::viewer
