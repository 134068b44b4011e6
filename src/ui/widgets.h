#pragma once

#include "core/parameter.h"
#include "ui/actions.h"
#include "ui/theme.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::ui {

/// Text as it is, never as a format.
void write(std::string_view text, ImU32 color = colors::text, Font face = Font::body);

/// With line ends for the spaces where it must wrap. ImGui would also break "0.5" after its point.
[[nodiscard]] std::string wrapped(std::string_view text, float width, Font face = Font::body);

/// Text that wraps at the window's edge.
void write_wrapped(std::string_view text, ImU32 color = colors::text, Font face = Font::body);

/// Text at a place, outside the layout. `align` is 0 for its left end at `at.x`, 1 for its right.
void write_at(ImDrawList& list, ImVec2 at, float align, std::string_view text, ImU32 color,
              Font face = Font::body);
[[nodiscard]] ImVec2 size_of(std::string_view text, Font face = Font::body);
/// `text`, with as much of its middle left out as it takes to fit.
[[nodiscard]] std::string shortened(std::string_view text, float width);

/// Three digits, with no exponent for everyday sizes.
[[nodiscard]] std::string short_number(double value);
[[nodiscard]] std::string percent(double share);
[[nodiscard]] std::string milliseconds(double count);

inline constexpr float tooltip_delay = 0.35F; ///< Seconds.

/// Explains the last item when the pointer rests on it, until it is used.
void tooltip(std::string_view help, std::string_view footnote = {});

/// A bar that holds its own label and value. A right click opens a box to type any value within
/// the limits. Returns true when the value has changed. A width of 0 is the rest of the line.
bool slider(const ParameterInfo& info, double& value, bool whole = false, float width = 0);

/// A bar with `label` on its left and `value` on its right, which opens a list. If it returns true,
/// add the list's items and call `ImGui::EndCombo`. Both texts are shown as they are.
bool begin_list(const char* id, std::string_view label, std::string_view value, float width,
                bool lit = false);
/// An item of such a list, with a `hint` on its right. Returns true when it is picked.
/// With an `objection` it is greyed out, and its tooltip says that.
bool list_item(int id, std::string_view text, bool picked, std::string_view hint = {},
               std::string_view objection = {});

bool toggle(const ParameterInfo& info, bool& value);

/// A square of the colour, which opens a picker. Returns true when it has changed.
bool color_swatch(Color& color);

/// Begins a window from the top of the screen to its bottom. End it with `ImGui::End`.
void begin_bar(const char* name, float left, float width, ImGuiWindowFlags flags = 0);

/// The width of each of `count` items that share what is left of the line.
[[nodiscard]] float share_of_line(int count);

/// Widths that fill the line and leave the same room around each label.
[[nodiscard]] std::vector<float> widths_for(std::span<const std::string_view> labels);

/// In this frame, and not by being held.
[[nodiscard]] bool key_pressed(ImGuiKey key);

/// A width of 0 fits the label.
bool button(const char* label, float width, bool lit = false, ImU32 light = colors::accent);
/// A page's name, underlined while it is open.
bool tab(const char* label, float width, bool open);
/// Performs the action when pressed.
void action_button(std::string_view name, Workbench& bench, float width, bool lit = false,
                   const char* label = nullptr);

} // namespace whorl::ui
