#pragma once

#include "ui/charts/plot.h"

#include <filesystem>

namespace whorl::ui {

/// Writes a plot with linear axes as a picture for paper, in dark lines on white. Throws
/// `RunError`.
void write_svg(const std::filesystem::path& path, const Plot& plot);

} // namespace whorl::ui
