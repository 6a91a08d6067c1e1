#include "viewer/panels/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace bitsal::viewer {

float ems(float count) { return std::round(count * ImGui::GetFontSize()); }

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void colored_text(ImU32 color, std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

void hint(std::string_view words) {
    ImGui::PushTextWrapPos(0);
    colored_text(ImGui::GetColorU32(ImGuiCol_TextDisabled), words);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::Spacing();
    ImGui::PushFont(heading_font());
    text(words);
    ImGui::PopFont();
}

void right_aligned(std::string_view words) {
    const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
    text(words);
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive() && !words.empty()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ems(24));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void row_label(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    text(words);
    ImGui::SameLine(std::max(ems(8.5f), ImGui::GetItemRectSize().x + ems(0.5f)));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void swatch(ImU32 color) {
    ImGui::Dummy({ems(1), ems(1)});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              color);
    ImGui::SameLine(0, ems(0.35f));
}

bool choice_button(const std::string& label, bool chosen, float width) {
    if (chosen) {
        ImGui::PushStyleColor(ImGuiCol_Text, backdrop_color);
        for (const ImGuiCol part :
             {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, accent_color);
        }
    }
    const bool pressed = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor(chosen ? 4 : 0);
    return pressed;
}

bool list_item(std::string_view words, bool chosen) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::Selectable("##item", chosen);
    ImGui::GetWindowDrawList()->AddText(corner,
                                        chosen ? accent_color : ImGui::GetColorU32(ImGuiCol_Text),
                                        words.data(), words.data() + words.size());
    return pressed;
}

std::string with_commas(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string as_title(std::string_view name) {
    if (name == "uvs" || name == "nan" || name == "msaa" || name == "no-srgb") {
        return name == "uvs" ? "UVs" : name == "nan" ? "NaN" : name == "msaa" ? "MSAA" : "No sRGB";
    }
    std::string title(name);
    std::ranges::replace_if(
        title, [](char c) { return c == '-' || c == '_'; }, ' ');
    title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

}  // namespace bitsal::viewer
