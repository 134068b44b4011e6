#pragma once

#include "ui/canvas.h"
#include "ui/workbench.h"

/// Windows with buttons, in the room beside the panel. Each returns what it covers, which is
/// nothing while it is not shown.
namespace whorl::ui {

/// Along the top: a lesson's words and its task.
Rect lesson_card(Workbench& bench, const Rect& room);
/// Along the bottom: how far a step has got, while stepping inside it.
Rect stage_card(Workbench& bench, const Rect& room);
/// Under all else, where it fills `area`: the recording, to scrub through.
void timeline_bar(Workbench& bench, const Rect& area);
/// Along the bottom: why the flow blew up, and the ways on.
Rect blow_up_card(Workbench& bench, const Rect& room);
/// Each pressure solver's residual, against iterations and against time.
Rect race_card(Workbench& bench, const Rect& room);

} // namespace whorl::ui
