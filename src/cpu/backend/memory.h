#pragma once

#include "cpu/backend/buffers.h"
#include "cpu/parallel/workers.h"

#include <map>
#include <optional>

namespace whorl::cpu {

/// All that the CPU's solver allocates for one discretization. A copy goes on to the same bits.
struct Memory {
    Memory(const Discretization& discretization, int threads);

    /// How many bytes that constructor would allocate, to within a few percent.
    [[nodiscard]] static std::size_t estimate_bytes(const Discretization& setup);

    /// Takes over the flow from the memory of other grids or schemes.
    void take_over(Memory& old);

    Discretization setup;
    State state;
    std::optional<State> rollback_copy; ///< If the flow can blow up, the state as the step began.
    DerivedData derived;
    Workers workers;
    PressureBuffers pressure;
    VelocityBuffers velocity;
    PerScalar<std::optional<ScalarBuffers>> scalars;
    /// For conservative advection on the fine grid, and on the pressure's if that differs.
    std::optional<RemapBuffers> fine_remap;
    std::optional<RemapBuffers> coarse_remap;
    std::uint64_t weights_revision = 0; ///< Of the solids that the operators' weights follow.
    /// A field for each derived quantity that has been viewed, so that no view overwrites another.
    std::map<Quantity, Field> views;
};

} // namespace whorl::cpu
