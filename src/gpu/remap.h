#pragma once

#include "cpu/advect/shifts.h"
#include "gpu/advect.h"

namespace whorl::gpu {

/// Conservative advection of the ink or the heat, as the CPU's. The ink that leaves is entered in
/// the ledger.
cpu::Substeps remap(Engine& engine, Field& field, const Transport& transport, bool x_first);

} // namespace whorl::gpu
