// The pieces that panels are made of. Text is never taken as a format or as an ImGui label.
#pragma once

#include <string_view>

#include "viewer/gui.h"
#include "viewer/session.h"

namespace bitsal::viewer {

/// A length in heights of the text.
float ems(float count);

void text(std::string_view words);
void colored_text(ImU32 color, std::string_view words);
/// Dim, and wrapped at the panel's edge.
void hint(std::string_view words);
void heading(std::string_view words);
void right_aligned(std::string_view words);
/// For the item before it.
void tooltip(std::string_view words);
/// Begins a row whose next item fills the right side.
void row_label(std::string_view words);
void swatch(ImU32 color);

/// One of a row of buttons, of which the chosen one is bright.
bool choice_button(const std::string& label, bool chosen, float width = 0);
/// A row of a list.
bool list_item(std::string_view words, bool chosen);

/// The widget that suits the control's type and range.
void show_control(Session& session, const Control& control);
void show_group(Session& session, const ControlGroup& group, bool starts_open = true);

/// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);
/// "mip-level" as "Mip level".
std::string as_title(std::string_view name);

}  // namespace bitsal::viewer
