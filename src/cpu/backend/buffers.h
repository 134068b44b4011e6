#pragma once

#include "cpu/advection/remap_buffers.h"
#include "cpu/advection/upwind_stencils.h"
#include "cpu/diffusion/helmholtz.h"
#include "method/simulation.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

// What the CPU's kernels work in. Each member exists only if the schemes in use need it. Between
// two stages only the pressure's equation and the operators' weights hold anything of value.

struct PressureBuffers {
    explicit PressureBuffers(const Discretization& setup);

    Equation equation;                         ///< Gauss-Seidel viscosity borrows its x and b.
    std::optional<RedBlackField> next_iterate; ///< For Jacobi sweeps and sweeps in row order.
    std::optional<ConjugateGradients> conjugate_gradients;
    std::optional<WavefrontMultigrid> multigrid;
};

struct VelocityBuffers {
    VelocityBuffers(const Discretization& setup, int threads);

    Velocity spare;
    Velocity second_spare; ///< For a predictor or a stage. It is empty if there is none.
    Field spare_cells;     ///< On the pressure's grid.
    std::optional<Velocity> face_flux;
    std::vector<Helmholtz> viscosity; ///< One for each component.
    // For the Runge-Kutta step.
    std::optional<Velocity> acceleration;
    std::optional<OutflowExcess> outflow_excess;
    std::optional<UpwindBuffers> upwind;
};

struct ScalarBuffers {
    ScalarBuffers(const Discretization& setup, const ScalarSetup& scalar);

    /// A field for each channel, then any predictor's. There are always two, for diffusion.
    std::vector<Field> spare;
    std::optional<LinearSystem> sweeps;
    std::optional<Helmholtz> multigrid;
};

} // namespace whorl::cpu
