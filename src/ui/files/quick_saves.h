#pragma once

#include "base/picture.h"
#include "ui/workspace.h"

/// Saves that ask for no name. They go to the pictures folder, and a notice tells the result.
namespace whorl::ui {

void save_screenshot(const Picture& picture, Notifications& notifications);
/// Saves each table of measurements as a CSV file.
void save_measurements(Workspace& workspace);

/// Saves the table and the plot of the latest study.
void save_study(Workspace& workspace);

} // namespace whorl::ui
