#pragma once

#include "render/display_settings.h"

#include <imgui.h>

namespace whorl::ui {

/// In points.
inline constexpr float legend_height = 42;

/// The view's colours as a bar, with numbers below it and words above.
void draw_legend(ImDrawList& list, ImVec2 corner, float width, const render::DisplaySettings& look);

} // namespace whorl::ui
