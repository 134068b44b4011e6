#pragma once

#include "ui/instruments/plot.h"
#include "ui/theme.h"

namespace whorl::ui {

/// Its title, its key and its chart, between two corners of the present window.
void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high);

} // namespace whorl::ui
