#pragma once

#include "core/parameter.h"
#include "ui/actions.h"
#include "ui/theme.h"

#include <span>
#include <string>
#include <string_view>

namespace whorl::ui {

/// Text as it is, never as a format.
void write(std::string_view text, ImU32 color = colors::text, Font face = Font::body);

/// Text at a place, outside the layout. `align` is 0 for its left end at `at.x`, 1 for its right.
void write_at(ImDrawList& list, ImVec2 at, float align, std::string_view text, ImU32 color,
              Font face = Font::body);
[[nodiscard]] ImVec2 size_of(std::string_view text, Font face = Font::body);

/// Three digits, with no exponent for everyday sizes.
[[nodiscard]] std::string short_number(double value);

inline constexpr float tooltip_delay = 0.35F; ///< Seconds.

/// Explains the last item when the pointer rests on it, until it is used.
void tooltip(std::string_view help, std::string_view footnote = {});

/// A bar that holds its own label and value. A right click opens a box to type any value within
/// the limits. Returns true when the value has changed.
bool slider(const ParameterInfo& info, double& value, bool whole = false);

bool toggle(const ParameterInfo& info, bool& value);

/// The width of each of `count` items that share what is left of the line.
[[nodiscard]] float share_of_line(int count);

bool button(const char* label, float width, bool lit = false);
/// A page's name, underlined while it is open.
bool tab(const char* label, float width, bool open);
/// Performs the action when pressed.
void action_button(std::string_view name, Workbench& bench, float width, bool lit = false,
                   const char* label = nullptr);

/// A slider or a switch for a scene key, made from its entry in the table of parameters.
void scene_control(std::string_view key, Workbench& bench);

} // namespace whorl::ui
