#pragma once

#include "method/bodies/solids.h"
#include "method/state.h"

namespace whorl {

/// The velocity is interpolated with cubics, the rest linearly. Beside a solid, pressure and
/// temperature come from a plane through the fluid's cells, so a probe may sit on a surface.
[[nodiscard]] std::vector<Sample> read_probe(const Probe& probe, const State& state,
                                             const std::optional<Solids>& solids);

/// Adds the cells of `field` that reading it may look at, ghosts among them.
void list_probed_cells(const Probe& probe, const Field& field, std::vector<glm::ivec2>& cells);

} // namespace whorl
