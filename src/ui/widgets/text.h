#pragma once

#include "ui/widgets/theme.h"

#include <string>
#include <string_view>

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

/// A message with a capital and a full stop.
[[nodiscard]] std::string sentence(std::string message);

} // namespace whorl::ui
