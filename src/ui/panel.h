#pragma once

#include "ui/workbench.h"

namespace whorl::ui {

/// In points.
inline constexpr float panel_width = 328;
inline constexpr float tool_bar_width = 62;
inline constexpr float timeline_height = 32;

/// The bar on the right of the window, from `left` on.
void draw_panel(Workbench& bench, float left);

/// The strip between the canvas and the panel: the tools, undo and zoom.
void draw_tool_bar(Workbench& bench, float left, float width);

} // namespace whorl::ui
