#pragma once

#include "cpu/diffusion/unknowns.h"
#include "cpu/poisson/conjugate_gradients.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

/// Solves implicit diffusion, (1 − spread × ∇²) new = old, to 1% at any rate, for the fields of one
/// grid and boundary. It is the pressure's multigrid with a `leak` on the diagonal. As there, the
/// cycles precondition conjugate gradients where some faces are closed.
class Helmholtz {
public:
    /// With `solids`, `follow` must be called before `solve`.
    Helmholtz(const Grid& grid, const Boundary& boundary, bool solids);

    /// Takes over the solids, for a component of the velocity. They have changed within `patch`.
    void follow(const CutSamples& cuts, Patch patch);
    /// The same for ink or heat. The regions and the patch are on the grid `flow`.
    void follow(const CutSamples& cuts, Patch patch, const FluidRegions& regions, const Grid& flow);

    /// `cuts` are those that it last followed, or null. `one` and `other` are working space on the
    /// same grid. Returns the count of iterations.
    int solve(Field& field, double spread, const CutSamples* cuts, Field& one, Field& other,
              const Team& team);

    /// For the GPU, which runs the same cycle.
    void set_leak(float leak);
    [[nodiscard]] const Unknowns& unknowns() const { return unknowns_; }
    [[nodiscard]] Equation& equation() { return equation_; }
    [[nodiscard]] WavefrontMultigrid& multigrid() { return multigrid_; }

private:
    void reweigh(const CutSamples* cuts, Patch patch);
    /// Fills in `deviation` and `pull`.
    [[nodiscard]] DiffusionConvergence::Opening
    open(Field& field, const CutSamples* cuts, Field& deviation, Field& pull, const Team& team);
    /// Adds up what `work(row)` returns, in the order of the rows.
    [[nodiscard]] std::array<double, 4> add_up(const Team& team,
                                               FunctionRef<std::array<double, 4>(Row)> work);

    Boundary boundary_; ///< The field's.
    Unknowns unknowns_;
    Equation equation_;
    WavefrontMultigrid multigrid_;
    std::optional<ConjugateGradients> gradients_;
    std::vector<std::array<double, 4>> row_sums_;
};

} // namespace whorl::cpu
