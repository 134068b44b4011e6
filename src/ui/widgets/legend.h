#pragma once

#include "render/display_settings.h"

#include <imgui.h>

namespace whorl::ui {

inline constexpr float legend_height = 42; ///< In points.

/// Draws the view's colour map as a bar, with labels above it and numbers below.
void draw_legend(ImDrawList& list, ImVec2 corner, float width, const render::DisplaySettings& look);

} // namespace whorl::ui
