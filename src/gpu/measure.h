#pragma once

#include "cpu/measure.h"
#include "gpu/engine.h"

namespace whorl::gpu {

/// Begins a pass of totals: of each channel, or else of all, of their negative parts and of alpha.
[[nodiscard]] Pass field_totals(const Engine& engine, const Field& field, bool by_channel);

// As the CPU's functions of these names.
[[nodiscard]] cpu::FlowTotals measure_flow(Engine& engine);
[[nodiscard]] cpu::InkTotals measure_ink(Engine& engine);
[[nodiscard]] cpu::ValueRange range_of(Engine& engine, const Field& field);
[[nodiscard]] double mean_size_of(Engine& engine, const Field& field);
[[nodiscard]] Readouts measure(Engine& engine, const Scene& scene);

} // namespace whorl::gpu
