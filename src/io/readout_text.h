#pragma once

#include "io/files/csv.h"
#include "whorl/readouts.h"

#include <cstdint>
#include <string>

namespace whorl::io {

/// These two format the readouts as text that ends in a newline. They have the same names, in the
/// same order, as the CSV.
[[nodiscard]] std::string to_json(const Readouts& readouts, std::uint64_t hash);
[[nodiscard]] std::string to_table(const Readouts& readouts, std::uint64_t hash);
/// These two give the header and one row of a CSV. Nested names are joined by dots: `grid.0`.
[[nodiscard]] CsvRow csv_columns(const Readouts& readouts);
[[nodiscard]] CsvRow csv_cells(const Readouts& readouts, std::uint64_t hash);

} // namespace whorl::io
