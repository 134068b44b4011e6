#pragma once

#include "ui/actions.h"
#include "ui/canvas/tiling.h"
#include "ui/state/measurements.h"
#include "ui/state/view_state.h"

/// The card that holds the charts. `room` is the area that the charts and the pictures share.
namespace whorl::ui {

/// Returns the area left for the pictures. The charts go under or beside them, whichever leaves the
/// pictures larger. `ui_scale` is window coordinates per point.
[[nodiscard]] Rect room_beside_charts(const ViewState& view, const Measurements& measurements,
                                      const Rect& room, double ui_scale);

/// Draws the card, and returns the area that it covers. A screenshot has it without `controls`.
Rect charts_card(const live::LiveSession& live, const ViewState& view, Measurements& measurements,
                 ActionRunner actions, const Rect& room, double ui_scale, bool controls);

} // namespace whorl::ui
