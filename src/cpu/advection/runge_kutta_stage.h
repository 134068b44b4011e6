#pragma once

#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "method/runge_kutta/stages.h"

#include <span>

namespace whorl::cpu {

/// The equation that explicit stages integrate over dt. It is ∂q/∂t = ν ∇²q, or with an
/// acceleration a it is the momentum equation ∂u/∂t = −(u·∇)u + ν ∇²u + a. All differences are
/// second-order central ones.
struct StageEquation {
    double diffusion_number = 0; ///< ν dt / h².
    /// If it is set, the fields are the velocity.
    const Velocity* acceleration = nullptr;
    double dt = 0;
    const CutSamples* cuts = nullptr; ///< One for each field, if there are solids.
    AdvectionForm form = AdvectionForm::skew_symmetric;
    bool upwind = false;               ///< The samples beside a solid get an artificial viscosity.
    StageImpulses* impulses = nullptr; ///< If it is set, the stages add to it.
    const EdgeSpeedSetter* set_edges =
        nullptr; ///< If it is set, `integrate` calls it for each stage.
};

/// Evaluates all the stages, and returns the last: `fields` itself, `even` or `odd`. A cut sample
/// that holds too little fluid to be stable (the small-cell problem) is given more mass, which
/// changes no steady flow.
[[nodiscard]] std::span<Field> integrate(std::span<Field> fields, std::span<Field> even,
                                         std::span<Field> odd,
                                         const RungeKuttaCoefficients& coefficients,
                                         const StageEquation& equation, Workers& workers);

/// Evaluates one stage for some rows. Even stages write `even`, and odd ones `odd`. The
/// acceleration may be the field that is written.
void integrate_rows(std::span<Field> fields, std::span<Field> even, std::span<Field> odd,
                    const RungeKuttaCoefficients& coefficients, int stage,
                    const StageEquation& equation, Rows rows, Strip strip, Workers& workers);

/// The largest |u| + |v| + |w| on the faces of any cell.
[[nodiscard]] double max_speed_sum(std::span<const Field> velocity, Workers& workers);

/// The arguments of the kernel for one stage: to = base + last_weight × (last − base) +
/// dt × f(last). Here dt is the time step times the stage's rate.
struct StagePass {
    std::span<Field> to;
    std::span<const Field> last;
    std::span<const Field> base;
    const StageEquation& equation;
    float last_weight;
    float diffusion; ///< ν dt / h².
    float advection; ///< dt / 4h.
    float dt;
    float influence = 0; ///< Of this stage on the result.
};

} // namespace whorl::cpu
