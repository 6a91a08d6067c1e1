// The tabs that are lists of controls: a material's, the picture's, and the mistakes.
#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

void choose_material(Session& session) {
    const auto title = [](const std::string& key) {
        return key.starts_with("materials.") ? key.substr(key.find('.') + 1) : key;
    };
    row_label("Material");
    if (!ImGui::BeginCombo("##material", title(session.selected_material).c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        return;
    }
    std::set<std::string> keys;
    for (const auto& [material, key] : session.document().material_keys) {
        keys.insert(key);
    }
    for (const std::string& key : keys) {
        ImGui::PushID(key.c_str());
        if (list_item(title(key), key == session.selected_material)) {
            session.selected_material = key;
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

/// The sections of a scene file, in the order of the fields. The stage bar has `stages`.
std::vector<ControlGroup> group_settings() {
    std::vector<ControlGroup> groups;
    for (const Control& control : settings_controls()) {
        const std::string title = as_title(control.key.substr(0, control.key.find('.')));
        if (title == "Stages") {
            continue;
        }
        const auto group = std::ranges::find(groups, title, &ControlGroup::title);
        (group == groups.end() ? groups.emplace_back(ControlGroup{title}) : *group)
            .controls.push_back(control);
    }
    return groups;
}

void show_groups(Session& session, const std::vector<ControlGroup>& groups) {
    for (std::size_t index = 0; index < groups.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        show_group(session, groups[index]);
        ImGui::PopID();
    }
}

}  // namespace

void show_material_tab(Desk& desk) {
    Session& session = desk.session;
    const auto& keys = session.document().material_keys;
    if (keys.size() == 1 && !session.selected()) {
        session.selected_material = keys.begin()->second;
    }
    choose_material(session);
    const auto chosen = std::ranges::find_if(
        keys, [&](const auto& entry) { return entry.second == session.selected_material; });
    if (chosen == keys.end()) {
        return hint(
            "Choose a material, or click a surface. A shape that has none in its scene file has "
            "nothing to change.");
    }
    show_groups(session, material_controls(*chosen->first, chosen->second, session.settings(),
                                           session.shaders()));
}

void show_settings_tab(Desk& desk) {
    Session& session = desk.session;
    ImGui::Checkbox("The picture's size follows the window", &desk.picture_fills_window);
    const glm::ivec2 size(session.settings().width, session.settings().height);
    static const std::vector<ControlGroup> sections = group_settings();
    for (const ControlGroup& section : sections) {
        show_group(session, section, section.title == "Output" || section.title == "God rays");
    }
    if (size != glm::ivec2(session.settings().width, session.settings().height)) {
        desk.picture_fills_window = false;
    }
    show_groups(session, screen_pass_controls(session.settings(), session.shaders()));

    constexpr std::size_t most_lights = 16;  // The scene tab has every one.
    std::set<std::string> lights;
    for (const auto& [id, key] : session.document().light_keys) {
        if (lights.size() < most_lights && session.document().scene.node(id).light &&
            lights.insert(key).second) {
            ImGui::PushID(key.c_str());
            show_group(session,
                       {"Light: " + session.document().scene.node(id).name, light_controls(key)},
                       false);
            ImGui::PopID();
        }
    }
}

void show_mistakes_tab(Desk& desk) {
    Session& session = desk.session;
    if (bool compares = session.compares();
        ImGui::Checkbox("Split the screen with the correct picture", &compares)) {
        session.set_compares(compares);
    }
    ImGui::Separator();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, 1});
    for (const auto& [mistake, name, description] : classic_mistakes()) {
        bool on = session.settings().mistakes.contains(mistake);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
        if (ImGui::Checkbox(as_title(name).c_str(), &on)) {
            if (std::set<Mistake>& mistakes = session.change_settings().mistakes; on) {
                mistakes.insert(mistake);
            } else {
                mistakes.erase(mistake);
            }
        }
        ImGui::PopStyleVar();
        ImGui::Indent(ems(1.35f));
        hint(description);
        ImGui::Unindent(ems(1.35f));
    }
    ImGui::PopStyleVar();
}

}  // namespace bitsal::viewer
