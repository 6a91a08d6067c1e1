// From a field's declaration to its widget. Each function returns the new value, if there is one.
#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

using NewValue = std::optional<FieldValue>;
using Numbers = std::vector<double>;

NewValue edit_choice(const FieldInfo& info, const FieldValue& value,
                     std::vector<std::string> choices) {
    const std::string current = value_text(info, value);
    if (info.optional) {
        choices.insert(choices.begin(), value_text(info, {}));
    }
    NewValue chosen;
    const auto shown = [](const std::string& choice) {
        return choice.empty() ? "default" : choice.substr(choice.rfind('/') + 1);
    };
    if (ImGui::BeginCombo("##choice", shown(current).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& choice : choices) {
            ImGui::PushID(&choice);
            if (list_item(shown(choice), choice == current)) {
                chosen = parse_value(info, choice);
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return chosen;
}

/// Empty if the control takes any value of its type.
std::vector<std::string> choices_for(const Session& session, const Control& control) {
    std::vector<std::string> choices(control.info.choices.begin(), control.info.choices.end());
    const Scene& scene = session.document().scene;
    if (control.key == "output.shader" || control.key == "output.animation" ||
        control.key == "camera.name") {
        choices.emplace_back();
    }
    if (control.info.type == FieldType::boolean && control.info.optional) {
        choices = {"true", "false"};
    } else if (control.info.type == FieldType::shader) {
        for (const auto& [name, shader] : session.shaders()) {
            if (shader.shades_surface) {
                choices.push_back(name);
            }
        }
    } else if (control.key == "output.animation") {
        for (const Animation& animation : scene.animations) {
            choices.push_back(animation.name);
        }
    } else if (control.key == "camera.name") {
        for (NodeId id = 0; id < scene.size(); ++id) {
            if (scene.node(id).camera) {
                choices.push_back(scene.node(id).name);
            }
        }
    }
    return choices;
}

/// As it would be typed on the command line. Enter applies it.
NewValue edit_as_text(Session& session, const FieldInfo& info, const FieldValue& value) {
    const bool unset = std::holds_alternative<std::monostate>(value);
    std::string typed = unset ? "" : value_text(info, value);
    NewValue parsed;
    if (ImGui::InputTextWithHint(
            "##text", unset ? value_text(info, value).c_str() : "", &typed,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        session.attempt([&] {
            parsed = typed.empty() && info.optional ? FieldValue() : parse_value(info, typed);
        });
    }
    return parsed;
}

bool edit_numbers(const FieldInfo& info, Numbers& numbers) {
    const bool whole = info.type == FieldType::integer || info.type == FieldType::background;
    const double inset = info.range.open ? 1e-3 : 0;
    const double min = info.range.min + inset;
    const double max = info.range.max - inset;
    const char* format = whole ? "%.0f" : "%.4g";
    constexpr ImGuiSliderFlags flags =
        ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
    bool changed = false;
    const bool spans_decades = min > 0 && !info.range.open && max / min > 100 && max < 1e5;
    if (numbers.size() == 1 && (spans_decades || (min > -20 && max <= 360))) {
        changed =
            ImGui::SliderScalar("##number", ImGuiDataType_Double, numbers.data(), &min, &max,
                                format, flags | (spans_decades ? ImGuiSliderFlags_Logarithmic : 0));
    } else {
        // With no range to go by, a drag changes a value in proportion to its size.
        double size = min < 0 ? 2 : numbers.size() == 1 ? 0.05 : 0.5;
        for (const double number : numbers) {
            size = std::max(size, std::abs(number));
        }
        const auto speed = static_cast<float>(whole ? std::max(size / 200, 1.0) : size / 200);
        changed = ImGui::DragScalarN("##numbers", ImGuiDataType_Double, numbers.data(),
                                     static_cast<int>(numbers.size()), speed, &min, &max,
                                     numbers.size() > 1 && !whole ? "%.3g" : format, flags);
    }
    for (double& number : numbers) {
        // Six digits are more than a hand can choose, and keep a saved file readable.
        number = whole ? std::round(number) : std::stod(fmt::format("{:.6g}", number));
    }
    return changed;
}

/// The picker works in sRGB, as the eye does, while most colors are kept linear.
bool pick_color(bool is_linear, Numbers& numbers) {
    float encoded[3];
    for (int channel = 0; channel < 3; ++channel) {
        const double number = numbers[channel];
        encoded[channel] =
            static_cast<float>(is_linear ? srgb_from_linear(std::min(number, 1.0)) : number / 255);
    }
    const bool changed = ImGui::ColorEdit3(
        "##color", encoded, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip);
    for (int channel = 0; changed && channel < 3; ++channel) {
        numbers[channel] = is_linear ? linear_from_srgb(encoded[channel]) : encoded[channel] * 255;
    }
    ImGui::SameLine(0, ems(0.25f));
    return changed;
}

NewValue edit_numeric(const FieldInfo& info, const FieldValue& value) {
    const auto* single = std::get_if<double>(&value);
    Numbers numbers = single ? Numbers{*single} : std::get<Numbers>(value);
    bool changed = false;
    if (info.type == FieldType::color || info.type == FieldType::rgba ||
        info.type == FieldType::background) {
        changed = pick_color(info.type != FieldType::background, numbers);
    }
    ImGui::SetNextItemWidth(info.optional ? -ems(1.7f) : -FLT_MIN);
    changed = edit_numbers(info, numbers) || changed;
    if (info.optional) {
        ImGui::SameLine(0, ems(0.25f));
        const bool unsets = ImGui::Button("×", {-FLT_MIN, 0});
        tooltip("Make it " + value_text(info, {}));
        if (unsets) {
            return FieldValue();
        }
    }
    if (!changed) {
        return {};
    }
    return single ? FieldValue(numbers[0]) : FieldValue(numbers);
}

NewValue edit_value(Session& session, const Control& control) {
    const FieldInfo& info = control.info;
    const FieldValue value = control.get(session.document());
    if (std::vector<std::string> choices = choices_for(session, control); !choices.empty()) {
        return edit_choice(info, value, std::move(choices));
    }
    if (const auto* was_on = std::get_if<bool>(&value)) {
        bool on = *was_on;
        return ImGui::Checkbox("##on", &on) ? NewValue(on) : NewValue();
    }
    const auto* numbers = std::get_if<Numbers>(&value);
    if (std::holds_alternative<double>(value) ||
        (numbers != nullptr && numbers->size() <= 4 && info.type != FieldType::size)) {
        return edit_numeric(info, value);
    }
    return edit_as_text(session, info, value);
}

}  // namespace

void show_control(Session& session, const Control& control) {
    ImGui::PushID(control.key.c_str());
    ImGui::BeginGroup();
    row_label(as_title(control.key.substr(control.key.rfind('.') + 1)));
    if (const NewValue value = edit_value(session, control)) {
        session.set(control, *value);
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
            session.keep_moving();
        }
    }
    ImGui::EndGroup();
    tooltip(fmt::format("{}{}{}", control.info.help, control.info.help.empty() ? "" : "\n",
                        control.can_be_saved ? control.key : "Not saved with the changes"));
    ImGui::PopID();
}

void show_group(Session& session, const ControlGroup& group, bool starts_open) {
    if (group.controls.empty()) {
        return;
    }
    ImGui::PushFont(heading_font());
    const bool open = ImGui::TreeNodeEx(
        group.title.c_str(),
        ImGuiTreeNodeFlags_Framed | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0), "%s",
        group.title.c_str());
    ImGui::PopFont();
    if (open) {
        ImGui::Unindent();
        for (const Control& control : group.controls) {
            show_control(session, control);
        }
        ImGui::Indent();
        ImGui::TreePop();
    }
}

}  // namespace bitsal::viewer
