#pragma once

#include "io/files/csv.h"
#include "ui/state/measurements.h"

namespace whorl::ui {

struct MeasurementTable {
    std::string name;
    io::CsvRow columns;
    std::vector<io::CsvRow> rows{};
};

/// Tabulates the edited side: "history" has each body and point probe over time, and "profiles" has
/// each line probe now, with any published values. A table that would be empty is left out.
[[nodiscard]] std::vector<MeasurementTable> measurement_tables(const live::LiveSession& live,
                                                               const Measurements& measurements);

} // namespace whorl::ui
