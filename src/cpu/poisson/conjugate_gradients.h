#pragma once

#include "cpu/parallel/team.h"
#include "cpu/poisson/wavefront_multigrid.h"

#include <vector>

namespace whorl::cpu {

/// Conjugate gradients, preconditioned by the modified incomplete Cholesky factor MIC(0), as in
/// Bridson's "Fluid Simulation for Computer Graphics". The factor leaves out the seams.
/// Given a multigrid, it takes a cycle of that instead, which gets past the few errors that solids
/// hide from the coarse grids.
class ConjugateGradients {
public:
    explicit ConjugateGradients(const Poisson& poisson);

    /// Follows a change of the weights. Not needed with a multigrid.
    void reweigh(const Poisson& poisson);

    /// Starts from the equation's present x.
    void begin(const Equation& equation, const Team& team);
    /// One iteration. Returns Σ residual² as the method reckons it, blind to the rounding of x.
    double iterate(Equation& equation, const Team& team, WavefrontMultigrid* multigrid = nullptr);

    /// All that the kernels work on.
    struct Vectors {
        RedBlackField inverse_pivot; ///< Or multigrid's answer to the residual.
        RedBlackField residual;
        RedBlackField direction;
        RedBlackField product; ///< M⁻¹ × residual, then A × direction. Its ghosts stay zero.
        RedBlackField links;   ///< One row.
    };

private:
    [[nodiscard]] float precondition_by(WavefrontMultigrid& multigrid, Equation& equation,
                                        const Team& team);
    [[nodiscard]] double total() const;

    Vectors vectors_;
    std::vector<double> row_sums_;
    double alignment_ = 0; ///< residual · M⁻¹ residual, in the last iteration.
    double curvature_ = 0; ///< direction · A direction, likewise.
};

} // namespace whorl::cpu
