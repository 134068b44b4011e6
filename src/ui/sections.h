#pragma once

#include "ui/workbench.h"

/// The parts of the panel.
namespace whorl::ui {

void scene_list(Workbench& bench);
void preset_section(Workbench& bench);
void view_section(Workbench& bench);
/// The rolling plots, in as much of `height` as they can use.
void readout_section(const Workbench& bench, float height);

void fluid_section(Workbench& bench);
void method_section(Workbench& bench);
void lab_section(Workbench& bench);
void brush_section(Workbench& bench);
void look_section(Workbench& bench);
void more_section(Workbench& bench);

} // namespace whorl::ui
