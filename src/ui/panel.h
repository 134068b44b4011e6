#pragma once

#include "ui/instruments/gallery.h"
#include "ui/workbench.h"

namespace whorl::ui {

/// The bar on the right of the window: the few controls that matter most, or all of them.
void draw_panel(Workbench& bench, Gallery& gallery, const Rect& area);

/// The strip between the canvas and the panel: the tools, undo and zoom.
void draw_tool_bar(Workbench& bench, const Rect& area);

} // namespace whorl::ui
