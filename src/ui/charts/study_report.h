#pragma once

#include "analysis/study.h"
#include "io/result_table.h"
#include "ui/charts/plot.h"

// What the window and the command line show of a study. The runs that have not ended are left
// blank.

namespace whorl::ui {

/// What a study needs to run on so many cores of the CPU.
[[nodiscard]] analysis::Study::Resources study_resources(int cores);

/// The words that the panel has for a study's key or for a body's readout, such as "drag CD".
[[nodiscard]] std::string study_label(std::string_view name);

/// A heading, a row for each run, and for a refinement the observed order, the extrapolated value
/// and its error bar.
[[nodiscard]] std::vector<std::vector<std::string>>
study_summary(const analysis::StudyPlan& plan, std::span<const analysis::RunResult> results);
/// The same with all the digits, for a CSV. The cell of a readout that was not measured is empty.
[[nodiscard]] io::ResultTable study_table(const analysis::StudyPlan& plan,
                                          std::span<const analysis::RunResult> results);

/// One readout over the key or, for a refinement, over the cell size.
[[nodiscard]] Plot study_plot(const analysis::StudyPlan& plan,
                              std::span<const analysis::RunResult> results, std::size_t readout);

} // namespace whorl::ui
