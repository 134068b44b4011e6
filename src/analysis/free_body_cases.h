#pragma once

#include "analysis/validation.h"

// The validation cases in which the fluid moves a body.
namespace whorl::analysis {

[[nodiscard]] std::vector<Comparison> added_mass(const Driver& driver);
[[nodiscard]] std::vector<Comparison> free_momentum(const Driver& driver);
[[nodiscard]] std::vector<Comparison> settling_disc(const Driver& driver);
[[nodiscard]] std::vector<Comparison> disc_in_shear(const Driver& driver);
[[nodiscard]] std::vector<Comparison> vortex_induced_vibration(const Driver& driver);

} // namespace whorl::analysis
