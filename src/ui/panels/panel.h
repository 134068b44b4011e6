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

} // namespace whorl::ui
