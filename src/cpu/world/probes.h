#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// The velocity is interpolated with cubics, the rest bilinearly. Beside a solid, pressure and
/// temperature come from a plane through the fluid's cells, so a probe may sit on a surface.
[[nodiscard]] std::vector<Sample> read_probe(const Probe& probe, const State& state,
                                             const Scratch& scratch);

} // namespace whorl::cpu
