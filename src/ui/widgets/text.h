#pragma once

#include "ui/widgets/theme.h"

#include <string>
#include <string_view>

namespace whorl::ui {

/// Draws text as the next item. It is never treated as a format string.
void write(std::string_view text, ImU32 color = colors::text, Font face = Font::body);

/// Inserts line breaks at spaces. ImGui's own wrapping would also break "0.5" after its point.
[[nodiscard]] std::string wrapped(std::string_view text, float width, Font face = Font::body);

/// Draws text that wraps at the window's edge.
void write_wrapped(std::string_view text, ImU32 color = colors::text, Font face = Font::body);

/// Draws text outside the layout. `align` is 0 to put its left end at `at.x`, and 1 for its right.
void write_at(ImDrawList& list, ImVec2 at, float align, std::string_view text, ImU32 color,
              Font face = Font::body);
[[nodiscard]] ImVec2 size_of(std::string_view text, Font face = Font::body);
/// Replaces as much of the middle of `text` with an ellipsis as it takes to fit the width.
[[nodiscard]] std::string shortened(std::string_view text, float width, Font face = Font::body);

/// Returns a hint as it is, or reworded if the theme is the one for fingers.
[[nodiscard]] std::string for_device(std::string_view hint);

/// Gives a message a capital letter and a full stop.
[[nodiscard]] std::string sentence(std::string message);

} // namespace whorl::ui
