#pragma once

#include "ui/workbench.h"

#include <string_view>

namespace whorl::ui {

/// A slider, a switch or a list for a scene key, made from its entry in the table of parameters.
/// It is marked if the two sides of a comparison differ in it. A width of 0 is the rest of the
/// line.
void scene_control(std::string_view key, Workbench& bench, float width = 0);

/// The same, followed by any warning about its value.
void advised_control(std::string_view key, Workbench& bench);

} // namespace whorl::ui
