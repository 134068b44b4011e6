#include "cpu/momentum_scheme.h"

#include "cpu/advect/upwind.h"
#include "scene/methods.h"

namespace whorl::cpu {

// Each limit is a little under the one that von Neumann analysis gives for the velocity and for the
// pressure's error together, at any stiffness up to its limit:
//
//     fluxes    a     velocity   with ν dt / h² = 1/8   pressure
//     central   ½     1.73       1.98                   1.15
//     upwind    1     1.25       1.45                   1.13
//     upwind    1½    1.25       1.45                   1.45
//
// The last form is consistent only where the true divergence is zero.
MomentumScheme momentum_scheme(const Scene& scene, const State& state) {
    using enum Change::Form;
    const bool incremental = is_incremental(scene);
    if (scene.advection.velocity == Advection::flux) {
        const double limit = incremental ? 1.1 : 1.55;
        return {limit, limit, 2, 1.0F / 3, skew_symmetric};
    }
    const bool solenoidal = is_staggered(state.velocity) &&
                            solves_to_tolerance(scene.pressure.solver) && !state.swelling;
    if (incremental && !solenoidal) return {1.05, 1.05, 1.6, 0.4F, advective};
    return {1.2, 1.4, 1.6, 0.4F, incremental ? over_advective : advective};
}

// The upwind correction is found twice for three stages: from the starting velocity for the first
// two, and from the second stage for the last. That keeps second order in time, and steady flows do
// not depend on the substep. Chebyshev stages come with so much viscosity that once is enough.
std::span<Field> integrate_momentum(Velocity& velocity, const MomentumScheme& scheme,
                                    const Recipe& recipe, Change change, Scratch& scratch) {
    Velocity& one = scratch.velocity;
    Velocity& other = *scratch.predicted_velocity;
    Velocity& push = *scratch.push;
    if (!scratch.upwind) return integrate(velocity, one, other, recipe, change, scratch);
    change.upwind = true;
    change.form = Change::Form::advective;
    const Grid& grid = velocity[0].grid();
    const double viscosity = change.spread * grid.h * grid.h / change.dt;
    if (recipe.is_chebyshev()) {
        add_upwind_correction(push, push, velocity, viscosity, scratch);
        return integrate(velocity, one, other, recipe, change, scratch);
    }
    const auto stage = [&](int index) {
        return [&, index](Rows rows, Strip strip) {
            integrate_rows(velocity, one, other, recipe, index, change, rows, strip, scratch);
        };
    };
    // Each sum goes into the field that the stages will overwrite as they last read it.
    change.push = &other;
    add_upwind_correction(other, push, velocity, viscosity, scratch, stage(0));
    scratch.team.for_strips(grid, [&](Strip strip) {
        for_blocks(grid, strip.begin, strip.end, [&](Rows rows) { stage(1)(rows, strip); });
    });
    change.push = &one;
    change.form = scheme.last_form;
    add_upwind_correction(one, push, other, viscosity, scratch, stage(2));
    return one;
}

} // namespace whorl::cpu
