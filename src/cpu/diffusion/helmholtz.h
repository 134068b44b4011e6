#pragma once

#include "cpu/diffusion/unknowns.h"
#include "cpu/parallel/workers.h"
#include "cpu/poisson/conjugate_gradients.h"

#include <optional>

namespace whorl::cpu {

/// Solves the Helmholtz equation of implicit diffusion, (1 − spread × ∇²) new = old, to 1% at any
/// diffusion number, for fields with one grid and boundary. It uses the pressure's multigrid with a
/// diagonal shift. If the operator is not uniform, the V-cycle preconditions conjugate gradients.
class Helmholtz {
public:
    /// With `solids`, `update_solids` must be called before `solve`.
    Helmholtz(const Grid& grid, const Boundary& boundary, bool solids);

    /// For a component of the velocity. The solids have changed within `patch`.
    void update_solids(const CutSamples& cuts, Patch patch);
    /// The same for a scalar. The regions and the patch are on the grid `flow`.
    void update_solids(const CutSamples& cuts, Patch patch, const FluidRegions& regions,
                       const Grid& flow);
    /// The same with regions on the scalar's own grid, which may have changed anywhere.
    void update_solids(const CutSamples& cuts, Unknowns::RegionRuns runs);

    /// `cuts` are those of the last `update_solids`, or null. `one` and `other` are working space
    /// on the same grid. Returns the count of iterations.
    int solve(Field& field, double spread, const CutSamples* cuts, Field& one, Field& other,
              Workers& workers);

    // The GPU engine uses these to run the same cycle.
    void set_diagonal_shift(float shift);
    [[nodiscard]] const Unknowns& unknowns() const { return unknowns_; }
    [[nodiscard]] Equation& equation() { return equation_; }
    [[nodiscard]] WavefrontMultigrid& multigrid() { return multigrid_; }

private:
    void update_weights(const CutSamples* cuts, Patch patch);
    /// Computes the deviation from equilibrium and the Laplacian of `field`, and their sums.
    [[nodiscard]] DiffusionConvergence::InitialSums measure(Field& field, const CutSamples* cuts,
                                                            Field& deviation, Field& laplacian,
                                                            Workers& workers);

    Boundary boundary_; ///< The field's own; the operator's is homogeneous.
    Unknowns unknowns_;
    Equation equation_;
    WavefrontMultigrid multigrid_;
    std::optional<ConjugateGradients> conjugate_gradients_;
};

} // namespace whorl::cpu
