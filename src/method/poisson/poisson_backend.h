#pragma once

#include "method/poisson/poisson.h"

#include <optional>

namespace whorl {

/// The numbers that define one pressure solve. Its unknown is x = p dt / h, which is a speed and so
/// has the velocity's range. Its right-hand side is b = −h ∇·u / 4, plus any divergence source.
struct PoissonProblem {
    float pressure_per_x;     ///< h / dt.
    float guess_per_pressure; ///< Its inverse for a warm start from the stored pressure, or else 0.
    float rhs_per_source;     ///< The factor of the divergence source, or 0 if there is none.
    /// Moving bodies or sources can give a sealed region a net inflow, for which no pressure
    /// exists. The mean of b is then subtracted in each such region.
    bool needs_compatibility;
    /// A part of the solution is already in the pressure, so the rest is to be added to it.
    bool accumulates;
};

/// The operations on the pressure's Poisson equation that an engine supplies to `Projection`.
class PoissonBackend {
public:
    struct Assembly {
        Norms norms;
        double max_imbalance = 0; ///< The largest magnitude that Σ b had in a sealed region.
    };
    /// Computes b and the first guess of x. If `iterates_next`, nothing reads x before the first
    /// iteration, so a guess of zero need not be written.
    virtual Assembly assemble(const PoissonProblem& problem, bool iterates_next) = 0;
    virtual void clear_guess() = 0;

    // The iterations. Each returns Σ residual², alone or among the norms.
    virtual double sweep(int count, bool ends_solve) = 0;
    virtual Norms v_cycle() = 0;
    /// Its residual comes from the recurrence, which does not see the rounding of x.
    virtual double conjugate_gradient_step() = 0;
    virtual double true_residual() = 0;
    /// Σ x, as the last of those found it.
    virtual double solution_sum() = 0;

    /// Subtracts h ∇x from the velocity and stores x as the pressure. Among solids, it gives the
    /// pressure a zero mean in each sealed region, and the host's copy is right in the cut cells.
    virtual void correct(const PoissonProblem& problem) = 0;
    /// Applies x likewise, makes the residual the new right-hand side, and goes on from x = 0.
    virtual void refine(const PoissonProblem& problem) = 0;

    /// If the engine can, it assembles, makes a fixed number of sweeps and corrects the velocity in
    /// one pass through memory, and returns Σ b². If `defers`, it leaves out the pressure and the
    /// residual until `complete_fused`.
    virtual std::optional<double> fused_projection(const PoissonProblem& /*problem*/,
                                                   int /*sweeps*/, bool /*defers*/) {
        return std::nullopt;
    }
    /// After a fused projection, does what was deferred, if anything, and returns the norms.
    virtual Norms complete_fused(const PoissonProblem& /*problem*/, bool /*was_deferred*/) {
        return {};
    }
    /// In float16 no tolerance can be promised, so multigrid makes a fixed number of cycles.
    [[nodiscard]] virtual bool is_half_precision() const { return false; }

protected:
    ~PoissonBackend() = default;
};

} // namespace whorl
