#pragma once

#include "ui/files/export_job.h"

namespace whorl::ui {

/// Draws the controls for the chosen kind of export, and any warnings about them. `recorded` is the
/// length of the recording in seconds.
void export_form(ExportOptions& options, const Scene& scene, const render::DisplaySettings& look,
                 double recorded);

} // namespace whorl::ui
