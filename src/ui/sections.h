#pragma once

#include "ui/workbench.h"

/// The parts of the panel.
namespace whorl::ui {

void scene_list(Workbench& bench);
void preset_section(Workbench& bench);
void view_section(Workbench& bench);
/// Nothing in 2D.
void slice_section(Workbench& bench);
/// The rolling plots, in as much of `height` as they can use.
void readout_section(const Workbench& bench, float height);

/// The first of the Fluid page's, and the colours and the size of the Tool page's.
void solver_sliders(Workbench& bench);
void brush_section(Workbench& bench);

void fluid_section(Workbench& bench);
void world_section(Workbench& bench);
void method_section(Workbench& bench);
void lab_section(Workbench& bench);
void tool_section(Workbench& bench);
void look_section(Workbench& bench);
void more_section(Workbench& bench);

/// The keys of the selected object.
void inspector(Selection which, Workbench& bench);
/// A slider, if the scene has an airfoil.
void angle_of_attack(Workbench& bench);
/// A button that switches buoyancy on, and then its slider.
void buoyancy_offer(Workbench& bench);

} // namespace whorl::ui
