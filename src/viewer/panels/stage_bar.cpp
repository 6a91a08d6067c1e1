// Under the picture: the stages, what the one on screen means, and the two scrubbers.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

/// For a window too narrow for a button each.
void show_stage_menu(Session& session) {
    const auto stages = stage_pictures();
    const auto current = static_cast<int>(session.settings().show);
    for (const auto& [label, step] : {std::pair("Previous", -1), {"Next", 1}}) {
        if (ImGui::Button(label)) {
            session.step_stage(step);
        }
        ImGui::SameLine(0, 2);
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::BeginCombo("##stage", as_title(stages[current].name).c_str(),
                          ImGuiComboFlags_HeightLargest)) {
        for (const auto& [show, name, description] : stages) {
            if (ImGui::Selectable(as_title(name).c_str(), show == stages[current].value)) {
                session.change_settings().show = show;
            }
        }
        ImGui::EndCombo();
    }
}

void show_stage_buttons(Session& session) {
    const auto stages = stage_pictures();
    float spare = ImGui::GetContentRegionAvail().x + 2;
    for (const auto& stage : stages) {
        spare -= ImGui::CalcTextSize(as_title(stage.name).c_str()).x + 2;
    }
    const float padding = std::floor(spare / stages.size());
    if (padding < ems(0.4f)) {
        return show_stage_menu(session);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ems(0.4f)});
    for (const auto& [show, name, description] : stages) {
        const std::string title = as_title(name);
        const bool chosen = session.settings().show == show;
        if (choice_button(title, chosen, ImGui::CalcTextSize(title.c_str()).x + padding)) {
            session.change_settings().show = show;
        }
        ImGui::SameLine(0, 2);
    }
    ImGui::NewLine();
    ImGui::PopStyleVar();
}

void show_time_scrubber(Session& session, float width) {
    if (choice_button(session.playing() ? "Pause###play" : "Play###play", session.playing(),
                      ems(3.6f))) {
        session.toggle_playing();
    }
    ImGui::SameLine();
    double time = session.settings().time;
    const double start = 0;
    // With no animation there is no end, but shaders may still move.
    const double end = session.loop_length() > 0 ? session.loop_length()
                                                 : std::max(10.0, std::ceil(time / 10) * 10);
    ImGui::SetNextItemWidth(width - ems(3.6f));
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &end, "%.2f s",
                            ImGuiSliderFlags_AlwaysClamp)) {
        session.change_settings().time = time;
        session.keep_moving();
    }
}

void show_progress_scrubber(Desk& desk) {
    Session& session = desk.session;
    const Progress progress = session.settings().progress;
    desk.scrubs_tiles = progress.tiles || (desk.scrubs_tiles && !progress.triangles);
    // Without room for both buttons, the chosen one switches to the other.
    const bool is_narrow = ImGui::GetContentRegionAvail().x < ems(20);
    for (const bool tiles : {false, true}) {
        const bool chosen = desk.scrubs_tiles == tiles;
        if (is_narrow && !chosen) {
            continue;
        }
        if (choice_button(tiles ? "Tiles" : "Triangles", chosen)) {
            desk.scrubs_tiles = is_narrow ? !tiles : tiles;
            session.change_settings().progress = {};
        }
        tooltip("Build the frame up one at a time: drag the slider, or press , and .");
        ImGui::SameLine(0, tiles ? -1 : 2);
    }
    const std::int64_t none = 0;
    const std::int64_t all = scrubber_end(desk);
    std::int64_t done = scrubber_place(desk);
    const std::string label = with_commas(done) + (is_narrow ? "" : " of " + with_commas(all));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderScalar("##progress", ImGuiDataType_S64, &done, &none, &all, label.c_str(),
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        scrub_to(desk, done);
    }
}

}  // namespace

std::int64_t scrubber_end(const Desk& desk) {
    const StageCounts& counts = desk.session.full_counts();
    return desk.scrubs_tiles ? counts.tiles : counts.triangles;
}

std::int64_t scrubber_place(const Desk& desk) {
    const Progress& progress = desk.session.settings().progress;
    return progress.triangles.value_or(progress.tiles.value_or(scrubber_end(desk)));
}

void scrub_to(Desk& desk, std::int64_t place) {
    Progress& progress = desk.session.change_settings().progress = {};
    place = std::max<std::int64_t>(place, 0);
    if (place < scrubber_end(desk) && desk.scrubs_tiles) {
        progress.tiles = static_cast<int>(place);
    } else if (place < scrubber_end(desk)) {
        progress.triangles = place;
    }
    desk.session.keep_moving();
}

void show_stage_bar(Desk& desk) {
    show_stage_buttons(desk.session);
    text(stage_pictures()[static_cast<int>(desk.session.settings().show)].description);
    const Shot& shot = *desk.shot;
    const std::string status =
        fmt::format("{} × {}{}   {:.1f} ms", shot.frame.image.width, shot.frame.image.height,
                    shot.divisor > 1 ? " draft" : "", shot.milliseconds);
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x > ImGui::CalcTextSize(status.c_str()).x) {
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
        right_aligned(status);
        ImGui::PopStyleColor();
    } else {
        ImGui::NewLine();
    }
    show_time_scrubber(desk.session, std::floor(ImGui::GetContentRegionAvail().x * 0.35f));
    ImGui::SameLine(0, ems(1.5f));
    show_progress_scrubber(desk);
}

}  // namespace bitsal::viewer
