#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

/// Does the next stage, as the CPU's `advance` does, and looks for a blow-up. The reader may be
/// left with totals to settle.
[[nodiscard]] Solver::Outcome advance(Engine& engine, const Scene& scene, Solver::Interval interval,
                                      std::optional<int> iterations);

} // namespace whorl::gpu
