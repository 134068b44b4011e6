#pragma once

#include "ui/canvas/tiling.h"
#include "ui/state/measurements.h"
#include "ui/state/tool_state.h"

/// What is drawn over the canvas. None of it takes the pointer's input.
namespace whorl::ui {

/// Draws the legend while the panel's is hidden. Ink needs none, and the Hodge view has its own.
/// It is in the last picture's lower corner, or with `at_top` in the room's upper one.
void draw_canvas_legend(const ViewState& view, const Tiling& tiling, bool at_top);

/// Draws the brush's outline in each picture, and the values under the pointer.
void draw_pointer(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                  const Tiling& tiling, Vec2 pointer);

/// Draws the outline of the slice, if a 3D scene is seen from the orbit.
void draw_slice_marks(const PanelState& panels, const Tiling& tiling, std::optional<Vec2> pointer);

/// Draws the probes, and arrows for the forces on the bodies.
void draw_measurement_marks(const live::LiveSession& live, const ViewState& view,
                            const Measurements& measurements, const Tiling& tiling);

/// Draws the handles of the selection, the object that is being drawn, and the emitters while a
/// tool can select them.
void draw_tool_marks(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                     const Tiling& tiling);

void draw_notice(const Notice& notice, const Tiling& tiling);

/// Returns the space that captions need. `ui_scale` is window coordinates per point.
[[nodiscard]] Margins caption_margins(View view, double ui_scale);

/// If there are several pictures, draws a heading over each, and under it its legend, or else its
/// readouts and the settings in which it differs.
void draw_captions(const live::LiveSession& live, const ViewState& view, const Tiling& tiling);

} // namespace whorl::ui
