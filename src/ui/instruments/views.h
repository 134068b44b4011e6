#pragma once

#include "ui/tiling.h"
#include "ui/workbench.h"

/// The instruments on the screen. `room` is what the charts and the pictures share.
namespace whorl::ui {

[[nodiscard]] bool shows_charts(const Workbench& bench);

/// What the charts leave to the pictures. They go under them or beside them, whichever leaves the
/// pictures larger. `point` is window coordinates for each point of the interface.
[[nodiscard]] Rect room_beside_charts(const Workbench& bench, const Rect& room, double point);

/// Returns what it covers. A saved picture wants it without `controls`.
Rect charts_card(Workbench& bench, const Rect& room, double point, bool controls);

/// The probes, and the forces on the bodies.
void draw_instrument_marks(const Workbench& bench, const Tiling& tiling);

} // namespace whorl::ui
