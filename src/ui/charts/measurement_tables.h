#pragma once

#include "io/files/csv.h"
#include "io/result_table.h"
#include "ui/state/measurements.h"

namespace whorl::ui {

/// Tabulates the edited side: "history" has each body and point probe over time, and "profiles" has
/// each line probe now, with any published values. "surface" and "spectrum" have what is charted of
/// those. A table that would be empty is left out.
[[nodiscard]] std::vector<io::ResultTable> measurement_tables(const live::LiveSession& live,
                                                              const Measurements& measurements);

} // namespace whorl::ui
