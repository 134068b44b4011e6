#include "cpu/momentum_scheme.h"

#include "core/methods.h"
#include "cpu/advect/upwind.h"

#include <cmath>

namespace whorl::cpu {
namespace {

constexpr float advective_form = 0.5F;

} // namespace

// Each limit is a little under the one that von Neumann analysis gives for the velocity and for the
// pressure's error together, at any stiffness up to its limit:
//
//     fluxes    a     velocity   pressure
//     central   ½     1.73       1.15
//     upwind    1     1.25       1.05
//     upwind    1½    1.25       1.35
//
// The last form is consistent only where the true divergence is zero.
MomentumScheme momentum_scheme(const Scene& scene, const State& state) {
    const bool incremental = is_incremental(scene);
    if (scene.advection.velocity == Advection::flux)
        return {incremental ? 1.1 : 1.55, 2, 1.0F / 3, std::nullopt};
    const bool solenoidal = is_staggered(state.velocity) &&
                            solves_to_tolerance(scene.pressure.solver) && !state.swelling;
    return {incremental && !solenoidal ? 1 : 1.2, 1.6, 0.4F,
            incremental && solenoidal ? 1 : advective_form};
}

// The upwind correction is found twice for three stages: from the starting velocity for the first
// two, and from the second stage for the last. That keeps second order in time, and steady flows do
// not depend on the substep. Chebyshev stages come with so much viscosity that once is enough.
std::span<Field> integrate_momentum(Velocity& velocity, const MomentumScheme& scheme,
                                    const Recipe& recipe, Change change, Scratch& scratch) {
    Velocity& one = scratch.velocity;
    Velocity& other = *scratch.predicted_velocity;
    Velocity& push = *scratch.push;
    const auto make = [&](Span stages) {
        return integrate(velocity, one, other, recipe, stages, change, scratch);
    };
    if (!scheme.dilatation) return make({0, recipe.stages()});
    change.upwind = true;
    const double viscosity = change.spread * std::pow(velocity[0].grid().h, 2) / change.dt;
    if (recipe.is_chebyshev()) {
        add_upwind_correction(push, push, velocity, advective_form, viscosity, scratch);
        return make({0, recipe.stages()});
    }
    // Each sum goes into the field that the stages will overwrite as they last read it.
    add_upwind_correction(other, push, velocity, advective_form, viscosity, scratch);
    change.push = &other;
    add_upwind_correction(one, push, make({0, 2}), *scheme.dilatation, viscosity, scratch);
    change.push = &one;
    return make({2, 3});
}

} // namespace whorl::cpu
