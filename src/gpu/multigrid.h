#pragma once

#include "gpu/relax.h"
#include "method/poisson/multigrid.h"

namespace whorl::gpu {

/// Runs the V-cycle of the host's `Multigrid` with shader passes. Any levels of aggregation
/// multigrid are solved on the host.
class MultigridPasses {
public:
    MultigridPasses(PassFactory& passes, Multigrid& host, Equation& finest);

    /// After the host's.
    void reweigh(Patch patch);
    /// One V-cycle. From zero, x is not read.
    void cycle(const System& system, bool from_zero);

private:
    struct Level {
        DeviceField x;
        gl::RenderTarget b;
        gl::RenderTarget spare;
        std::optional<gl::Texture> weights;
        gl::Texture reaches; ///< For interpolation to the next finer level.

        [[nodiscard]] System system(float leak) {
            return {x, b, spare, weights ? &*weights : nullptr, Poisson::open_weight, leak};
        }
    };

    struct Cycle;

    const PassFactory& passes_;
    Multigrid& host_;
    Equation& finest_;
    std::vector<Level> levels_;
};

} // namespace whorl::gpu
