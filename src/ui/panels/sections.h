#pragma once

#include "ui/actions.h"
#include "ui/state/documents.h"
#include "ui/state/engine_monitor.h"
#include "ui/state/measurements.h"
#include "ui/state/method_controller.h"
#include "ui/state/tool_state.h"

/// The sections of the panel. Each draws its controls, and is handed only the state that they use.
namespace whorl::ui {

void preset_section(live::LiveSession& live, MethodController& method, const ViewState& view,
                    const PanelState& panels, ActionRunner actions);
void view_section(const live::LiveSession& live, ViewState& view, const PanelState& panels,
                  ActionRunner actions);
/// Draws nothing for a 2D scene.
void slice_section(const live::LiveSession& live, ViewState& view, ActionRunner actions);
/// Draws the rolling plots, in as much of `height` as they can use.
void readout_section(const live::LiveSession& live, const Measurements& measurements,
                     const Documents& documents, const PanelState& panels, float height);

/// These two are the main controls of the Fluid and Tool pages. The first screen shows them too.
void solver_sliders(live::LiveSession& live, const Measurements& measurements);
void brush_section(ToolState& tools, const PanelState& panels);

void fluid_section(live::LiveSession& live, const Measurements& measurements, PanelState& panels,
                   const EngineMonitor& engine, ActionRunner actions);
void world_section(live::LiveSession& live, PanelState& panels);
void method_section(live::LiveSession& live);
void lab_section(const live::LiveSession& live, const ViewState& view,
                 const Measurements& measurements, const PanelState& panels, ActionRunner actions);
void tool_section(live::LiveSession& live, ToolState& tools, const PanelState& panels,
                  ActionRunner actions);
void look_section(live::LiveSession& live, ViewState& view, const Measurements& measurements,
                  const PanelState& panels, ActionRunner actions);
/// Draws the main controls of a liquid, which take the place of the solver's.
void liquid_section(live::LiveSession& live);
void more_section(live::LiveSession& live);
void tunnel_section(live::LiveSession& live, ToolState& tools, Measurements& measurements,
                    const PanelState& panels, ActionRunner actions);

/// Draws a slider that sets the viscosity through the Reynolds number of the charted body, and with
/// `buttons` some common values.
void reynolds_control(live::LiveSession& live, const Measurements& measurements,
                      bool buttons = false);
/// Draws a slider for each side of the box.
void box_size_control(live::LiveSession& live);

/// Draws a control for each key of the selected object.
void inspector(Selection which, live::LiveSession& live, ToolState& tools, ActionRunner actions);
/// Draws the buttons Fixed, Light and Heavy, and returns the weight that is chosen afterwards.
[[nodiscard]] Weight weight_buttons(Weight chosen, const Scene& scene);
/// Draws a slider, if the scene has an airfoil.
void angle_of_attack(ToolState& tools);

} // namespace whorl::ui
