#include "method/combustion/combustion.h"

#include "base/ink_optics.h"
#include "method/transport/ledger.h"
#include "method/transport/transport.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// A flat front moves at c = √(κ × rate × (1 − θ) / θ), where θ is the rise to ignition over the
/// heat of combustion, and is κ / c thick. Burning and conducting in turns slows it by about a
/// third of c² dt / κ, the thicknesses that it moves in a substep. A front that is thinner than
/// half a cell is not resolved in any case, so it gets no substeps. The limits on the
/// ratio and on the count bound the cost of a step as θ goes to 0.
int reaction_substeps(const Simulation& sim, const Scalar& temperature) {
    constexpr double max_thicknesses = 0.03;
    constexpr double max_substeps = 128;
    const Scene::Fire& fire = sim.scene.fire;
    const double rise = fire.ignition - temperature.offset.ambient;
    if (!(rise > 0 && fire.heat > 0)) return 1;
    const double front_rate = fire.rate * std::clamp(fire.heat / rise - 1, 1.0, 50.0); // c² / κ
    if (sim.scene.heat.diffusion < front_rate * std::pow(sim.setup.flow.h / 2, 2)) return 1;
    return static_cast<int>(std::clamp(
        std::ceil(front_rate * sim.scene.time.step / max_thicknesses), 1.0, max_substeps));
}

/// What a unit of burnt fuel adds to a scalar. Soot is black ink.
glm::vec3 yield_of(const CarriedScalar& scalar, const Scene::Fire& fire) {
    if (scalar.of_ink) return static_cast<float>(fire.soot) * scalar.of_ink(glm::vec3(0), 1);
    return {&scalar == &temperature_scalar ? fire.heat : 0, 0, 0};
}

} // namespace

void burn_fuel(const Simulation& sim) {
    State& state = sim.state;
    Scalar* const fuel = state.find_scalar(fuel_scalar);
    if (!fuel) return;
    Scalar& temperature = *state.find_scalar(temperature_scalar);
    const Scene::Fire& fire = sim.scene.fire;
    if (!state.records_of(*fuel).nonzero)
        return diffuse_in_place(sim, temperature, sim.scene.time.step);

    PerScalar<Reaction::Product> products{};
    for (Scalar& scalar : state.scalars) {
        const glm::vec3 yield = yield_of(scalar.spec(), fire);
        if (yield == glm::vec3(0)) continue;
        products.at(scalar.index) = {&scalar, yield};
        ScalarRecords& records = state.records_of(scalar);
        records.nonzero = true;
        records.magnitude_given =
            std::max(records.magnitude_given, yield.x * state.records_of(*fuel).magnitude_given);
    }
    const int substeps = reaction_substeps(sim, temperature);
    const double dt = sim.scene.time.step / substeps;
    const Reaction reaction{fuel,
                            &temperature,
                            temperature.offset.stored(fire.ignition),
                            static_cast<float>(-std::expm1(-fire.rate * dt)),
                            products,
                            state.divergence_source ? static_cast<float>(fire.expansion) : 0};
    for (int k = 0; k < substeps; ++k) {
        // What the solids hold is measured before and after, and the change leaves the ledgers.
        discount_burning_in_solids(sim, -1);
        sim.backend.burn(reaction);
        discount_burning_in_solids(sim, 1);
        diffuse_in_place(sim, temperature, dt);
    }
    if (reaction.expansion == 0) return;
    state.has_divergence_source = true;
    ++state.revisions.velocity;
}

} // namespace whorl
