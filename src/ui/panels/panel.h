#pragma once

#include "ui/dialogs/gallery.h"
#include "ui/widgets/card.h"
#include "ui/workspace.h"

namespace whorl::ui {

/// Draws the bar on the right of the window: the few controls that matter most, or all of them.
void draw_panel(Workspace& workspace, Gallery& gallery, const Rect& area);

/// Draws the strip between the canvas and the panel: the tools, undo and zoom.
void draw_tool_bar(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                   ActionRunner actions, const Rect& area);

/// Draws the compact layout's drawer of tools, with the options of the current one.
void draw_tool_drawer(Workspace& workspace, const Rect& area);

/// Draws the compact layout's main buttons, in a row or a column.
void draw_dock(Workspace& w, const Rect& area);

/// Draws a faint button in a corner of `room`, which brings back a hidden panel. Returns its area.
Rect draw_panel_button(ActionRunner actions, const Rect& room);

} // namespace whorl::ui
