#pragma once

#include "cpu/parallel/team.h"
#include "cpu/poisson/wavefront_multigrid.h"
#include "method/poisson/low_rank_term.h"

#include <vector>

namespace whorl::cpu {

/// Preconditioned conjugate gradients. The preconditioner M is the modified incomplete Cholesky
/// factorisation MIC(0), as in Bridson's "Fluid Simulation for Computer Graphics", without the
/// periodic couplings. Given a multigrid, M⁻¹ is one V-cycle instead. Conjugate gradients then
/// remove the few error modes that solids hide from the coarse grids.
class ConjugateGradients {
public:
    explicit ConjugateGradients(const Poisson& poisson);

    /// Factorises the operator again. It is not needed with a multigrid.
    void update_weights(const Poisson& poisson);

    /// Starts from the equation's present x.
    void begin(const Equation& equation, const Team& team);
    /// Returns Σ residual² from the recurrence, which does not see the rounding of x. The
    /// preconditioner leaves out `term`, which costs about an iteration for each large eigenvalue.
    double iterate(Equation& equation, const Team& team, WavefrontMultigrid* multigrid = nullptr,
                   LowRankTerm* term = nullptr);

    struct Vectors {
        RedBlackField inverse_pivot; ///< With a multigrid, M⁻¹ × residual instead.
        RedBlackField residual;
        RedBlackField direction;
        RedBlackField product;     ///< M⁻¹ × residual, then A × direction. Its ghosts stay zero.
        RedBlackField row_factors; ///< Working space for a `Recurrence`.
    };

private:
    [[nodiscard]] float apply_v_cycle(WavefrontMultigrid& multigrid, Equation& equation,
                                      const Team& team);
    [[nodiscard]] double total() const;

    Vectors vectors_;
    std::vector<double> row_sums_;
    double rho_ = 0;    ///< residual · M⁻¹ residual, in the last iteration.
    double energy_ = 0; ///< direction · A direction, likewise.
};

} // namespace whorl::cpu
