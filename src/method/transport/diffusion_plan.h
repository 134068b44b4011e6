#pragma once

#include "base/grid.h"
#include "method/runge_kutta/coefficients.h"

namespace whorl {

enum class DiffusionScheme;
class DirichletSurfaces;
class FluidVolumes;

/// The kernel that diffuses a field. It decides which buffers the field needs.
enum class DiffusionSolver {
    none,
    /// Red-black sweeps of backward Euler, (1 − spread × ∇²) new = old, from the old field. Too few
    /// of them only diffuse too little. They handle neither solids nor inhomogeneous edges.
    gauss_seidel,
    /// Explicit stages with the five-point or seven-point Laplacian, for any scheme and boundary.
    stages,
    /// Backward Euler by multigrid, for rates at which sweeps would take too long.
    multigrid,
};

/// How a back end is to diffuse a field once.
struct DiffusionPlan {
    /// `given_sweeps` is the key "diffusion.sweeps", which may be `automatic`.
    DiffusionPlan(DiffusionSolver allocated, DiffusionScheme scheme, int given_sweeps,
                  double total_spread, const Grid& grid);

    DiffusionSolver solver;
    double spread; ///< Diffusivity × dt.
    /// A scalar's control volumes among moving bodies. They are only for the host's back end.
    FluidVolumes* volumes = nullptr;
    /// Its stencils, if obstacles have values. They are for that back end too, which then leaves
    /// the ledger alone.
    const DirichletSurfaces* surfaces = nullptr;

    // For Gauss-Seidel, whose update is new = own_weight × old + neighbour_weight × Σ neighbours.
    int sweeps = 0;
    float own_weight = 1;
    float neighbour_weight = 0;
    /// Sweeps that stop short do not quite conserve the sum, so the field is to be scaled back.
    bool restores_sum = false;

    // For stages, which are run `repeats` times at the diffusion number `number`.
    RungeKuttaCoefficients coefficients;
    double number;
    int repeats = 1;
};

/// Whether plain Gauss-Seidel sweeps would cost more than multigrid.
[[nodiscard]] bool needs_multigrid(double spread, const Grid& grid);

/// Caps `spread` at the value that evens out the whole box in one step. More would only cost time.
[[nodiscard]] double saturated_spread(double spread, const Grid& grid);

} // namespace whorl
