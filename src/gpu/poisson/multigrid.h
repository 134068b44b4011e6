#pragma once

#include "gpu/poisson/relaxation.h"
#include "method/poisson/multigrid.h"

namespace whorl::gpu {

/// Runs the V-cycle of the host's `Multigrid` with shader passes. Any levels of aggregation
/// multigrid are solved on the host.
class MultigridPasses {
public:
    MultigridPasses(PassFactory& passes, Multigrid& host, Equation& finest);

    /// Uploads the coarse levels' weights, after the host's have changed in `patch`.
    void update_weights(Patch patch);
    /// With `from_zero`, the first guess is zero and x is not read.
    void v_cycle(const FivePointSystem& system, bool from_zero);

private:
    struct Level {
        DeviceField x;
        gl::RenderTarget b;
        gl::RenderTarget spare;
        std::optional<gl::Texture> weights;
        gl::Texture fractions; ///< The weights of the prolongation to the finer level.

        [[nodiscard]] FivePointSystem system(float shift) {
            return {x, b, spare, weights ? &*weights : nullptr, Poisson::open_weight, shift};
        }
    };

    struct Cycle;

    const PassFactory& passes_;
    Multigrid& host_;
    Equation& finest_;
    std::vector<Level> levels_;
};

} // namespace whorl::gpu
