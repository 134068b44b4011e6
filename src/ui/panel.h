#pragma once

#include "ui/workbench.h"

namespace whorl::ui {

/// In points.
inline constexpr float panel_width = 328;

/// The bar on the right of the window, from `left` on.
void draw_panel(Workbench& bench, float left);

} // namespace whorl::ui
