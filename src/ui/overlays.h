#pragma once

#include "ui/tiling.h"
#include "ui/workbench.h"

/// What is drawn over the canvas. None of it takes the pointer's input.
namespace whorl::ui {

/// The legend, for when the panel's cannot be seen. Ink needs none, and the Hodge view has its own.
void draw_canvas_legend(const Workbench& bench, const Tiling& tiling);

/// The brush's outline in each picture, and the values under the pointer.
void draw_pointer(const Workbench& bench, const Tiling& tiling, Vec2 pointer);

/// From an orbit: the outline of the slice.
void draw_slice_marks(const Workbench& bench, const Tiling& tiling, std::optional<Vec2> pointer);

/// The handles of what is selected, what is being drawn, and the emitters while a tool can take
/// them.
void draw_tool_marks(const Workbench& bench, const Tiling& tiling);

/// The notice, if there is one. Else a word on what holds the flow up: a filled box, a walled-off
/// inflow, a solve that gave up, a rewind, a pause.
[[nodiscard]] Notice notice_of(const Workbench& bench);
void draw_notice(const Workbench& bench, const Tiling& tiling);

} // namespace whorl::ui
