// One pixel: magnified, its history, and its god ray. All of it is `Explainer::pixel`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "viewer/keys.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

constexpr ImU32 lit_color = IM_COL32(255, 214, 64, 255);
constexpr ImU32 shadowed_color = IM_COL32(70, 140, 255, 255);

/// A click on a neighbor picks that one.
void show_magnifier(Desk& desk, glm::ivec2 pixel) {
    constexpr int reach = 5;
    const Image& image = desk.shot->frame.image;
    const float cell = ems(0.8f);
    const ImVec2 size((2 * reach + 1) * cell, (2 * reach + 1) * cell);
    // As a layer of its own, it follows each new picture without repainting the history.
    ImGui::BeginChild("magnifier", size, false, ImGuiWindowFlags_NoScrollbar);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto point = [&](int x, int y) {
        return ImVec2(corner.x + (x + reach) * cell, corner.y + (y + reach) * cell);
    };
    const bool clicked = ImGui::InvisibleButton("cells", size);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (!desk.shot->settings.background) {
        canvas.AddRectFilled(point(-reach, -reach), point(reach + 1, reach + 1), see_through_color);
    }
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const glm::ivec2 at = pixel + glm::ivec2(x, y);
            const glm::ivec2 drawn = at / desk.shot->divisor;
            if (at.x < 0 || at.y < 0 || drawn.x >= image.width || drawn.y >= image.height) {
                continue;
            }
            const std::uint8_t* rgba =
                &image.rgba[4 * (std::size_t{1} * drawn.y * image.width + drawn.x)];
            canvas.AddRectFilled(point(x, y), point(x + 1, y + 1),
                                 IM_COL32(rgba[0], rgba[1], rgba[2], rgba[3]));
            if (clicked && ImGui::IsMouseHoveringRect(point(x, y), point(x + 1, y + 1))) {
                desk.session.pick(at);
            }
        }
    }
    canvas.AddRect(point(0, 0), point(1, 1), backdrop_color, 0, 0, 4);
    canvas.AddRect(point(0, 0), point(1, 1), accent_color, 0, 0, 2);
    ImGui::EndChild();
}

void show_steps(const std::vector<Step>& steps) {
    ImGui::PushFont(fixed_width_font());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ems(0.5f), 2});
    ImGui::PushTextWrapPos(0);
    for (const Step& step : steps) {
        colored_text(accent_color, step.name);
        for (const Step::Value& value : step.values) {
            colored_text(ImGui::GetColorU32(ImGuiCol_TextDisabled),
                         fmt::format(" {:<14}", value.name));
            ImGui::SameLine();
            if (value.is_flag) {
                text(value.numbers.at(0) != 0 ? "yes" : "no");
            } else {
                text(fmt::format("{:.4g}", fmt::join(value.numbers, " ")));
            }
        }
    }
    ImGui::PopTextWrapPos();
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

void show_fragment(const FragmentExplanation& fragment) {
    const bool seen = is_seen(fragment.fate);
    const std::string name = element_label(fragment.node, fragment.triangle);
    const std::string fate = fmt::format("{} at {:.4g} ", name_of(fragment.fate), fragment.depth);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float name_end =
        corner.x + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(fate.c_str()).x;
    const bool open = ImGui::CollapsingHeader("##fragment");
    // A long name is cut short of the fate.
    const ImVec4 room(corner.x, corner.y, name_end - ems(0.5f), corner.y + ems(2));
    const float top = corner.y + ImGui::GetStyle().FramePadding.y;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText(nullptr, 0, {corner.x + ems(1.6f), top}, ImGui::GetColorU32(ImGuiCol_Text),
                   name.c_str(), nullptr, 0, &room);
    canvas.AddText({name_end, top}, seen ? good_color : ImGui::GetColorU32(ImGuiCol_TextDisabled),
                   fate.c_str());
    if (open) {
        hint(fmt::format("{}, shader {}. {}", name, fragment.shader, fragment.cause));
        show_steps(fragment.steps);
    }
}

void show_march_on_map(Desk& desk, const RayMarch& march) {
    const Image& map = desk.session.inspection()->shadow_map;
    if (desk.inspection != desk.session.inspection()) {
        desk.inspection = desk.session.inspection();
        desk.shadow_map.set(desk.window, map, false);
    }
    const glm::vec2 texels(map.width, map.height);
    const glm::vec2 size = glm::ceil(
        texels * std::min(ImGui::GetContentRegionAvail().x / texels.x, ems(18) / texels.y));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Image(texture_id(desk.shadow_map), {size.x, size.y});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect(corner, {corner.x + size.x, corner.y + size.y}, true);
    for (const float edge : {1.0f, 0.0f}) {
        for (const RaySample& sample : march.samples) {
            const glm::vec2 at =
                glm::floor(glm::vec2(glm::clamp(sample.light_uv, -1.0, 2.0)) * size);
            const float radius = ems(0.15f) + edge;
            const ImU32 color = sample.lit ? lit_color : shadowed_color;
            canvas.AddRectFilled({corner.x + at.x - radius, corner.y + at.y - radius},
                                 {corner.x + at.x + radius, corner.y + at.y + radius},
                                 edge > 0 ? backdrop_color : color);
        }
    }
    canvas.PopClipRect();
    swatch(lit_color);
    text("Lit");
    ImGui::SameLine(0, ems(1));
    swatch(shadowed_color);
    text("In shadow");
}

void show_march_table(const RayMarch& march) {
    ImGui::PushFont(fixed_width_font());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    hint(fmt::format("{:>7}{:>7}{:>7}{:>8}{:>8}{:>8}", "along", "u", "v", "depth", "map", "sum"));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(march.samples.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const RaySample& sample = march.samples[row];
            colored_text(sample.lit ? lit_color : shadowed_color,
                         fmt::format("{:7.2f}{:7.3f}{:7.3f}{:8.2f}{:8.2f}{:8.3f}", sample.distance,
                                     sample.light_uv.x, sample.light_uv.y, sample.depth,
                                     sample.map_depth, sample.sum));
        }
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

void show_history(Desk& desk, const Inspection& inspection) {
    const PixelExplanation& explanation = inspection.explanation;
    heading(explanation.fragments.empty() ? "No triangle covers it"
                                          : "Triangles, from near to far");
    for (std::size_t index = 0; index < explanation.fragments.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        show_fragment(explanation.fragments[index]);
        ImGui::PopID();
    }
    if (!explanation.background.empty() && ImGui::CollapsingHeader("Background")) {
        show_steps(explanation.background);
    }
    if (ImGui::CollapsingHeader("From light to 8 bits")) {
        show_steps(explanation.finish);
    }
    if (inspection.mapped_march) {
        heading("Its god ray, over the shadow map");
        show_march_on_map(desk, explanation.marches[*inspection.mapped_march]);
    }
    // Pixels share their rays, so there may be several for each light.
    for (const RayMarch& march : explanation.marches) {
        heading(fmt::format("The ray through {}, {} for light {}", march.pixel.x, march.pixel.y,
                            march.light));
        show_march_table(march);
    }
}

}  // namespace

void show_pixel_tab(Desk& desk) {
    Session& session = desk.session;
    if (!session.picked()) {
        return hint("Click the picture to see how a pixel got its color.");
    }
    const glm::ivec2 pixel = *session.picked();
    ImGui::Spacing();
    show_magnifier(desk, pixel);
    const std::shared_ptr<const Inspection> inspection = session.inspection();
    ImGui::SameLine(0, ems(1));
    ImGui::BeginGroup();
    heading(fmt::format("Pixel {}, {}", pixel.x, pixel.y));
    if (inspection) {
        const auto [r, g, b, a] = inspection->explanation.color;
        swatch(IM_COL32(r, g, b, 255));
        text(fmt::format("{} {} {} {}", r, g, b, a));
    } else {
        hint("Replaying…");
    }
    ImGui::Spacing();
    if (ImGui::Button("Copy debug command", {-FLT_MIN, 0})) {
        copy_debug_command(desk);
    }
    tooltip("The `bitsal debug` command that stops gdb at this pixel of this picture");
    if (inspection && ImGui::Button("Copy as text", {-FLT_MIN, 0})) {
        SDL_SetClipboardText(to_text(inspection->explanation).c_str());
        session.notice = "Copied the explanation";
    }
    ImGui::EndGroup();
    if (inspection) {
        show_history(desk, *inspection);
    }
}

}  // namespace bitsal::viewer
