#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

// Totals are summed in double.

struct FlowTotals {
    double energy = 0;
    double divergence = 0; ///< RMS.
    double max_speed = 0;  ///< At the centres of the cells.
};

struct InkTotals {
    double amount = 0;
    double negative = 0; ///< How much of it is below zero, as a positive number.
};

struct ValueRange {
    double least = 0;
    double most = 0;
};

[[nodiscard]] FlowTotals measure_flow(const Velocity& velocity, Scratch& scratch);
/// The rate at which `acceleration` and viscous dissipation together change the kinetic energy.
[[nodiscard]] double measure_power(const Velocity& velocity, const Velocity& acceleration,
                                   double viscosity, Scratch& scratch);
[[nodiscard]] ValueRange range_of(const Field& field, Scratch& scratch);
[[nodiscard]] InkTotals measure_ink(const Ink& ink, Scratch& scratch);
[[nodiscard]] double mean_of(const Field& field, Scratch& scratch);
[[nodiscard]] double mean_size_of(const Field& field, Scratch& scratch);

/// The readouts that come from the fields.
[[nodiscard]] Readouts measure(const State& state, const Scene& scene, Scratch& scratch);
/// The same, given the totals. Of the fields it reads only what is around the probes.
[[nodiscard]] Readouts readouts_of(const FlowTotals& flow, double ink, const State& state,
                                   const Scene& scene, const Scratch& scratch);

} // namespace whorl::cpu
