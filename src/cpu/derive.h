#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// The pressure, or a quantity from `divergence` on, as it is at this stage of the step.
/// It is valid until the state changes. A solve that is
/// next is posed.
[[nodiscard]] FieldView derive(Quantity quantity, State& state, const Scene& scene,
                               Scratch& scratch);

} // namespace whorl::cpu
