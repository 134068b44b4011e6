#pragma once

#include "ui/workbench.h"

namespace whorl::ui {

/// The list of keys, while `bench.help_shown`. A click beside it closes it.
void draw_help(Workbench& bench);

} // namespace whorl::ui
