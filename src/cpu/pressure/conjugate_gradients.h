#pragma once

#include "cpu/pressure/poisson.h"
#include "cpu/team.h"

#include <vector>

namespace whorl::cpu {

/// Conjugate gradients, preconditioned by the modified incomplete Cholesky factor MIC(0), as in
/// Bridson's "Fluid Simulation for Computer Graphics". The factor leaves out the seams.
class ConjugateGradients {
public:
    explicit ConjugateGradients(const Poisson& poisson);

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    /// Starts from the equation's present x.
    void begin(const Equation& equation, const Team& team);
    /// One iteration. Returns Σ residual² as the method reckons it, blind to the rounding of x.
    double iterate(Equation& equation, const Team& team);

    /// All that the kernels work on.
    struct Vectors {
        CheckerField inverse_pivot;
        CheckerField residual;
        CheckerField direction;
        CheckerField product; ///< M⁻¹ × residual, then A × direction. Its ghosts stay zero.
        CheckerField links;   ///< One row.
    };

private:
    Vectors vectors_;
    std::vector<double> row_sums_;
    double alignment_ = 0; ///< residual · M⁻¹ residual, in the last iteration.
};

} // namespace whorl::cpu
