#include "method/runge_kutta/stability_limits.h"

#include "scene/methods.h"

#include <cmath>

namespace whorl {

// Each CFL limit is a little under the one that von Neumann analysis gives for the velocity and for
// the pressure's error together, at any stiffness up to its limit. `AdvectionForm` defines a.
//
//     fluxes    a     velocity   with ν dt / h² = 1/8   pressure
//     central   ½     1.73       1.98                   1.15
//     upwind    1     1.25       1.45                   1.13
//     upwind    1½    1.25       1.45                   1.45
//
// The table of schemes has the limit of the velocity alone. The pressure's error counts only if the
// pressure is incremental, and a = 1½ is consistent only where the true divergence is zero.
StabilityLimits stability_limits(const Simulation& sim) {
    using enum AdvectionForm;
    const bool incremental = is_incremental(sim.scene);
    const double velocity_limit = scheme_of(sim.setup.velocity_scheme).cfl_limit;
    if (sim.setup.velocity_scheme == Advection::flux) {
        const double limit = incremental ? 1.1 : velocity_limit;
        return {.cfl_limit = limit,
                .viscous_cfl_limit = limit,
                .stiffness_limit = 2,
                .first_stage_rate = 1.0F / 3,
                .last_form = skew_symmetric};
    }
    const bool solenoidal = sim.setup.staggered && solves_to_tolerance(sim.setup.pressure_solver) &&
                            !sim.state.has_divergence_source;
    const bool lowered = incremental && !solenoidal;
    return {.cfl_limit = lowered ? 1.05 : velocity_limit,
            .viscous_cfl_limit = lowered ? 1.05 : 1.4,
            .stiffness_limit = 1.6,
            .first_stage_rate = 0.4F,
            .last_form = incremental && solenoidal ? over_advective : advective};
}

Substep longest_stable_substep(const Simulation& sim, double seconds, double speed,
                               double acceleration) {
    const Grid& grid = sim.setup.flow;
    const StabilityLimits limits = stability_limits(sim);
    // The CFL condition, (speed + acceleration × dt) × dt ≤ limit × h, solved for seconds / dt.
    const auto substeps_under = [&](double limit) {
        return seconds * (speed + std::sqrt(speed * speed + 4 * acceleration * limit * grid.h)) /
               (2 * limit * grid.h);
    };
    const auto stiffness_of = [&](double diffusivity) {
        return 4 * grid.axes() * staged_diffusivity(sim, diffusivity) * seconds / (grid.h * grid.h);
    };
    const double stiffness = stiffness_of(sim.scene.fluid.viscosity);
    // Buoyancy couples the velocity to the temperature, whose diffusion must then be resolved too.
    double max_stiffness = stiffness;
    for (const CarriedScalar& scalar : carried_scalars)
        if (sim.setup.buoyant && scalar.is_intensive())
            max_stiffness =
                std::max(max_stiffness, stiffness_of(scalar.coefficients(sim.scene).diffusivity));
    const double min_count = RungeKuttaCoefficients::chebyshev_steps(max_stiffness);

    const double viscosity = staged_diffusivity(sim, sim.scene.fluid.viscosity);
    const double cfl_limit =
        viscosity > 0 ? limits.cfl_limit_at(speed * grid.h / viscosity) : limits.cfl_limit;
    const double plain_count = std::ceil(
        std::max({min_count, substeps_under(cfl_limit), stiffness / limits.stiffness_limit}));
    const double chebyshev_count =
        std::ceil(std::max(min_count, substeps_under(StabilityLimits::chebyshev_cfl_limit)));
    const double count = std::fmin(std::min(plain_count, chebyshev_count), 1e30);
    if (!(chebyshev_count < plain_count))
        return {seconds / count, RungeKuttaCoefficients::three_stage(limits.first_stage_rate)};
    // This stiffness gets four Chebyshev stages. With fewer, the error in advection has another
    // constant, and would not fall evenly as the grid is refined.
    constexpr double min_stiffness = 3;
    return {seconds / count,
            RungeKuttaCoefficients::chebyshev(std::max(stiffness / count, min_stiffness))};
}

double staged_diffusivity(const Simulation& sim, double diffusivity) {
    if (sim.scene.diffusion.scheme != DiffusionScheme::runge_kutta) return 0;
    const double dt = sim.scene.time.step;
    return saturated_spread(diffusivity * dt, sim.setup.flow) / dt;
}

} // namespace whorl
