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

/// Scales a field so that its mean is `mean` again, after work that conserves it only nearly. It
/// does nothing if that would take 50% or more, as it may for a field of both signs.
void restore_mean(Field& field, double mean, Workers& workers);

} // namespace whorl::cpu
