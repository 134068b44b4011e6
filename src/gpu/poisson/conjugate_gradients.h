#pragma once

#include "gpu/device/readback.h"
#include "gpu/poisson/multigrid.h"

namespace whorl::gpu {

/// Flexible conjugate gradients for A x = b, preconditioned by a multigrid V-cycle.
struct ConjugateGradients {
    ConjugateGradients(PassFactory& passes, const FieldSpec& spec);

    /// Makes one iteration, x += α × direction, and returns α. It never reads b: the caller first
    /// sets `residual` to b − A x and `curvature` to zero, and each iteration updates both.
    double iterate(const PassFactory& passes, Readback& readback, MultigridPasses& multigrid,
                   const FivePointSystem& system);
    [[nodiscard]] double residual_squares(const PassFactory& passes, Readback& readback) const;

    DeviceField residual;
    DeviceField preconditioned; ///< The V-cycle's approximation of A⁻¹ × residual.
    DeviceField direction;
    gl::RenderTarget product; ///< A × direction.
    double curvature = 0;     ///< direction · A × direction.
};

} // namespace whorl::gpu
