#pragma once

#include "method/bodies/solids.h"
#include "method/state.h"

namespace whorl {

/// Samples the fields at a probe's points: the velocity by cubic interpolation, and the rest
/// linearly. Beside a solid, the pressure and the temperature come from a plane that is fitted to
/// the fluid's cells, so a probe may sit on a surface.
[[nodiscard]] std::vector<Sample> read_probe(const Probe& probe, const State& state,
                                             const std::optional<Solids>& solids);

/// Appends the cells of `field`, ghost cells included, that `read_probe` may read.
void list_probed_cells(const Probe& probe, const Field& field, std::vector<glm::ivec2>& cells);

} // namespace whorl
