#pragma once

#include "ui/workbench.h"

/// The parts of the panel.
namespace whorl::ui {

void view_section(Workbench& bench);
void readout_section(const Workbench& bench);
void fluid_section(Workbench& bench);
void brush_section(Workbench& bench);
void look_section(Workbench& bench);
void more_section(Workbench& bench);

} // namespace whorl::ui
