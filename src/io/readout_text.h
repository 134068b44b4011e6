#pragma once

#include "io/files/csv.h"
#include "whorl/readouts.h"

#include <cstdint>
#include <span>
#include <string>

namespace whorl::io {

/// These two format the readouts as text that ends in a newline. They have the same names, in the
/// same order, as the CSV.
[[nodiscard]] std::string to_json(const Readouts& readouts, std::optional<std::uint64_t> hash);
[[nodiscard]] std::string to_table(const Readouts& readouts, std::uint64_t hash);

/// The header and one row of a CSV. Nested names are joined by dots, as in `grid.0`.
struct CsvRecord {
    CsvRow columns;
    CsvRow cells;
};
[[nodiscard]] CsvRecord to_csv(const Readouts& readouts, std::uint64_t hash);

/// The numbers in those columns. Throws `InputError` for a name that is unknown, or is that of
/// text.
[[nodiscard]] std::vector<double> readouts_named(const Readouts& readouts,
                                                 std::span<const std::string> names);

} // namespace whorl::io
