#pragma once

#include "analysis/validation.h"

// The validation cases of a liquid with a free surface.
namespace whorl::analysis {

[[nodiscard]] std::vector<Comparison> still_pool(const Driver& driver);
[[nodiscard]] std::vector<Comparison> stirred_pool(const Driver& driver);
[[nodiscard]] std::vector<Comparison> dam_break(const Driver& driver);
[[nodiscard]] std::vector<Comparison> standing_waves(const Driver& driver);
[[nodiscard]] std::vector<Comparison> floating_box(const Driver& driver);
[[nodiscard]] std::vector<Comparison> orifice_jet(const Driver& driver);
[[nodiscard]] std::vector<Comparison> oscillating_drop(const Driver& driver);

} // namespace whorl::analysis
