#pragma once

#include "ui/canvas.h"
#include "ui/workbench.h"

/// What is drawn over the canvas. None of it takes the pointer's input.
namespace whorl::ui {

/// The legend of any view but the ink's, for when the panel's cannot be seen.
void draw_canvas_legend(const Workbench& bench, const Canvas& canvas);

/// The brush's outline, and the values under the pointer.
void draw_pointer(const Workbench& bench, const Canvas& canvas, Vec2 pointer, bool dragging);

/// The notice, if there is one, and else a word that time is stopped.
void draw_notice(const Workbench& bench, const Canvas& canvas);

} // namespace whorl::ui
