#pragma once

#include "cpu/backend/memory.h"

namespace whorl::cpu {

/// A view of any quantity as it is at this stage of the step. It is valid until the state changes.
/// If a pressure solve comes next, its equation must have been assembled.
[[nodiscard]] FieldView view_of(Quantity quantity, Memory& memory, const Scene& scene);

} // namespace whorl::cpu
