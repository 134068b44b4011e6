#pragma once

#include "ui/state/panel_state.h"

namespace whorl::ui {

/// Draws the list of keys, while `help_shown` is set. A click closes it.
void draw_help(PanelState& panels);

} // namespace whorl::ui
