#pragma once

#include "ui/charts/plot.h"
#include "ui/widgets/theme.h"

namespace whorl::ui {

/// Its title, its key and its chart, between two corners of the present window.
void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high);

} // namespace whorl::ui
