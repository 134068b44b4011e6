#pragma once

#include "gpu/multigrid.h"
#include "gpu/reader.h"

namespace whorl::gpu {

/// Flexible conjugate gradients, with a multigrid cycle as the preconditioner.
struct Descent {
    Descent(Kit& kit, const Lattice& lattice);

    /// Moves the system's x along a new `direction`, and returns how far. `residual` must be that
    /// of x, and stays so. The system's b is not read.
    double iterate(const Kit& kit, Reader& reader, Multigrid& multigrid, const System& system);
    [[nodiscard]] double residual_squares(const Kit& kit, Reader& reader) const;

    Field residual;
    Field answer; ///< The preconditioner's.
    Field direction;
    gl::Target product;
    double curvature = 0; ///< Zero before the first iteration.
};

} // namespace whorl::gpu
