#pragma once

#include "ui/panes.h"

namespace whorl::ui {

/// The room that captions need. `point` is window coordinates for each point of the interface.
[[nodiscard]] Margins caption_margins(View view, double point);

/// Where there are several pictures: a heading over each, and under it its scale, or else its
/// readouts and the settings in which it differs.
void draw_captions(const Workbench& bench, const Tiling& tiling);

} // namespace whorl::ui
