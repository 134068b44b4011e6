#pragma once

#include "cpu/sources.h"
#include "gpu/engine.h"

namespace whorl::gpu {

/// Calls `work` with a painter that takes the host's fields to stand for those on the card. The
/// ledger has the ink once the reader has settled.
void with_passes(Engine& engine, FunctionRef<void(const cpu::Painter&)> work);

} // namespace whorl::gpu
