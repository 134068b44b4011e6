#pragma once

#include "cpu/backend/cpu_backend.h"

namespace whorl::test {

/// The CPU solver's memory for a scene, with short names for the parts that the kernels take.
struct KernelMemory {
    KernelMemory(const Scene& scene, int threads) : memory(Discretization(scene), threads) {}

    cpu::Memory memory;
    cpu::CpuBackend backend{memory};
    const Discretization& setup = memory.setup;
    State& state = memory.state;
    cpu::Workers& workers = memory.workers;
    std::vector<Field>& ink = state.scalars[0].channels;
    std::vector<Field> spare_ink = ink;
    Velocity& spare_velocity = memory.velocity.spare;
    Equation& pressure_equation = memory.pressure.equation;
};

} // namespace whorl::test
