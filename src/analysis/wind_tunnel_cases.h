#pragma once

#include "analysis/validation.h"

// The validation cases for forces and heat flows on fixed bodies.

namespace whorl::analysis {

[[nodiscard]] std::vector<Comparison> steady_open_cylinder(const Driver& driver);
[[nodiscard]] std::vector<Comparison> shedding_open_cylinder(const Driver& driver);
[[nodiscard]] std::vector<Comparison> concentric_cylinders(const Driver& driver);

} // namespace whorl::analysis
