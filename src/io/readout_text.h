#pragma once

#include "whorl/readouts.h"

#include <cstdint>
#include <string>

namespace whorl::io {

/// The readouts as text, each ending in a newline. All forms have the same names in the same order.
[[nodiscard]] std::string to_json(const Readouts& readouts, std::uint64_t hash);
[[nodiscard]] std::string to_table(const Readouts& readouts, std::uint64_t hash);
/// Nested names are joined by dots: `grid.0`.
[[nodiscard]] std::string csv_header(const Readouts& readouts);
[[nodiscard]] std::string csv_row(const Readouts& readouts, std::uint64_t hash);

} // namespace whorl::io
