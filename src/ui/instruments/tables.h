#pragma once

#include "ui/workbench.h"

#include <string>
#include <vector>

namespace whorl::ui {

struct CsvTable {
    std::string name;
    std::string text;
};

/// Of the edited side: "history", with each body and point probe over time, and "profiles", with
/// each line probe now and what has been published for it. One that would be empty is left out.
[[nodiscard]] std::vector<CsvTable> measurement_tables(const Workbench& bench);

} // namespace whorl::ui
