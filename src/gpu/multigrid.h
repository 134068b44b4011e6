#pragma once

#include "cpu/pressure/multigrid.h"
#include "gpu/relax.h"

namespace whorl::gpu {

/// The CPU's cycle, on the CPU's levels. Where a coarser grid would leak through a thin wall, the
/// levels are graphs from there on, and the CPU solves those.
class Multigrid {
public:
    Multigrid(Kit& kit, cpu::Multigrid& host, cpu::Equation& finest);

    /// After the host's.
    void reweigh(Patch patch);
    /// One V-cycle. From zero, x is not read.
    void cycle(const System& system, bool from_zero);

private:
    struct Level {
        Field x;
        gl::Target b;
        gl::Target spare;
        std::optional<gl::Texture> weights;
        gl::Texture reaches; ///< For interpolation to the next finer level.

        [[nodiscard]] System system(float leak) {
            return {x, b, spare, weights ? &*weights : nullptr, cpu::Poisson::open_weight, leak};
        }
    };

    /// Solves for x on the level that has `depth` finer ones.
    void descend(const System& system, cpu::Equation& equation, std::size_t depth, bool from_zero);

    const Kit& kit_;
    cpu::Multigrid& host_;
    cpu::Equation& finest_;
    std::vector<Level> levels_;
};

} // namespace whorl::gpu
