// The key to the stage on screen, what became of the triangles, and where the time went.
#include <fmt/core.h>

#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

/// A name and a figure, over a bar that is `share` of the row.
void show_bar(std::string_view name, const std::string& figure, double share) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto width = static_cast<float>(std::min(share, 1.0)) * ImGui::GetContentRegionAvail().x;
    if (width >= 1) {
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y - 1},
                                                  {corner.x + width, corner.y + ems(1) + 2},
                                                  IM_COL32(48, 72, 108, 255));
    }
    ImGui::SetCursorPosX(ems(0.3f));
    text(name);
    ImGui::SameLine();
    right_aligned(figure + " ");
}

void show_counts(const StageCounts& counts) {
    const auto all =
        static_cast<double>(std::max({counts.triangles, counts.assembled, std::int64_t(1)}));
    const auto of_all = [&](const char* name, std::int64_t count) {
        show_bar(name, with_commas(count), static_cast<double>(count) / all);
    };
    heading("Triangles");
    of_all("In the scene", counts.triangles);
    of_all("In meshlets that pass culling", counts.assembled);
    of_all("   outside the frustum", counts.outside);
    of_all("   facing away", counts.facing_away);
    of_all("   clipped", counts.clipped);
    of_all("Rasterized", counts.binned);
    heading("Work");
    show_bar("Draws", with_commas(counts.draws), 0);
    show_bar("Vertices transformed", with_commas(counts.vertices), 0);
    show_bar("Shadow maps", with_commas(counts.shadow_maps), 0);
    show_bar("Tiles", with_commas(counts.tiles), 0);
    show_bar("Fragments shaded", with_commas(counts.fragments), 0);
}

void show_times(const Shot& shot) {
    heading("Time");
    for (const StageTime& stage : shot.frame.stages) {
        show_bar(as_title(stage.name), fmt::format("{:.1f} ms", stage.milliseconds),
                 stage.milliseconds / shot.milliseconds);
    }
}

void show_warnings(const Document& document, const Frame& frame) {
    ImGui::PushTextWrapPos(0);
    for (const auto* messages : {&document.missing, &frame.missing, &document.warnings}) {
        for (const std::string& message : *messages) {
            colored_text(bad_color, message);
        }
    }
    ImGui::PopTextWrapPos();
}

}  // namespace

void show_stages_tab(Desk& desk) {
    Session& session = desk.session;
    const Frame& frame = desk.shot->frame;
    show_warnings(session.document(), frame);
    if (!frame.legend.empty()) {
        heading("Key");
    }
    for (const auto& [color, meaning] : frame.legend) {
        swatch(IM_COL32(color.r, color.g, color.b, 255));
        ImGui::PushTextWrapPos(0);
        text(meaning);
        ImGui::PopTextWrapPos();
    }
    if (session.settings().show == Show::frustum) {
        ImGui::Checkbox("Freeze the camera, and fly around it", &session.steers_observer);
    }
    show_counts(frame.counts);
    show_times(*desk.shot);
}

}  // namespace bitsal::viewer
