#pragma once

#include "gpu/multigrid.h"
#include "gpu/reader.h"

namespace whorl::gpu {

/// Flexible conjugate gradients, with a multigrid cycle as the preconditioner.
struct Descent {
    Descent(PassFactory& passes, const Lattice& lattice);

    /// Moves the system's x along a new `direction`, and returns how far. `residual` must be that
    /// of x, and stays so. The system's b is not read.
    double iterate(const PassFactory& passes, Reader& reader, MultigridPasses& multigrid,
                   const System& system);
    [[nodiscard]] double residual_squares(const PassFactory& passes, Reader& reader) const;

    DeviceField residual;
    DeviceField answer; ///< The preconditioner's.
    DeviceField direction;
    gl::RenderTarget product;
    double curvature = 0; ///< Zero before the first iteration.
};

} // namespace whorl::gpu
