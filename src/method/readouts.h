#pragma once

#include "method/simulation.h"

namespace whorl {

/// All readouts that come from the state. The session adds the step, the time and the coefficients.
[[nodiscard]] Readouts measure(const Simulation& sim);

/// Only `bodies` and `probes`, which need no pass over the fields.
[[nodiscard]] Readouts measure_objects(const Simulation& sim);

/// As `Session::velocity_at`. The host's copy of the velocity must be up to date.
[[nodiscard]] Vec3 velocity_at(const Simulation& sim, Vec3 world);

/// Appends the cells of `field`, ghost cells included, that a probe may read.
void list_probed_cells(const Probe& probe, const Field& field, std::vector<glm::ivec2>& cells);

} // namespace whorl
