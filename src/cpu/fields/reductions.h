#pragma once

#include "cpu/parallel/workers.h"
#include "method/totals.h"

#include <span>

namespace whorl::cpu {

[[nodiscard]] FlowTotals measure_flow(const Velocity& velocity, Workers& workers);
/// The rate at which `acceleration` and viscous dissipation together change the kinetic energy.
[[nodiscard]] double measure_power(const Velocity& velocity, const Velocity& acceleration,
                                   double viscosity, Workers& workers);
[[nodiscard]] ValueRange range_of(const Field& field, Workers& workers);
[[nodiscard]] ScalarSums sums_of(std::span<const Field> channels, Workers& workers);
[[nodiscard]] double mean_of(const Field& field, Workers& workers);

/// Scales a field so that its mean is `mean` again, after work that conserves it only nearly. A
/// field of both signs, whose mean may be far off or next to nothing, is left alone.
void restore_mean(Field& field, double mean, Workers& workers);

} // namespace whorl::cpu
