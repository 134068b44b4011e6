#pragma once

#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "method/runge_kutta/stages.h"

#include <span>

namespace whorl::cpu {

/// The rate of change of some fields, times the step that they are to take.
struct StageEquation {
    double spread = 0; ///< Diffusivity × dt / h².
    /// If set, the fields are the velocity. It carries itself with central fluxes, and is
    /// accelerated by this.
    const Velocity* push = nullptr;
    double dt = 0;
    const CutSamples* cuts = nullptr; ///< One for each field, if there are solids.
    AdvectionForm form = AdvectionForm::skew_symmetric;
    bool upwind = false; ///< The samples beside a solid get an artificial viscosity.
};

/// Makes the stages of `recipe`, and returns the last: `fields` itself, `one` or `other`. A sample
/// that holds too little fluid for the recipe to be stable is made heavier, which changes no
/// steady flow.
[[nodiscard]] std::span<Field> integrate(std::span<Field> fields, std::span<Field> one,
                                         std::span<Field> other,
                                         const RungeKuttaCoefficients& recipe,
                                         const StageEquation& change, Workers& workers);

/// Makes one stage of that for some rows. Stages write `one` and `other` in turn, and may read
/// their push from the field that they write.
void integrate_rows(std::span<Field> fields, std::span<Field> one, std::span<Field> other,
                    const RungeKuttaCoefficients& recipe, int stage, const StageEquation& change,
                    Rows rows, Strip strip, Workers& workers);

/// The largest |u| + |v| + |w| on the faces of any cell.
[[nodiscard]] double max_speed_sum(std::span<const Field> velocity, Workers& workers);

} // namespace whorl::cpu
