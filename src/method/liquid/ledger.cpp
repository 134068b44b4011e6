#include "method/liquid/ledger.h"

#include <cmath>

namespace whorl::liquid {
namespace {

void enter_particle(const Simulation& sim, std::size_t k, double sign, double Ledger::* entry) {
    const LiquidState& liquid = *sim.state.liquid;
    const double volume = sign * liquid.particles[Particles::volume][k];
    sim.state.liquid_ledger.*entry += sim.setup.flow.integral(volume);
    for (const Scalar& scalar : sim.state.scalars) {
        double sum = 0;
        for (std::size_t c = 0; c < scalar.channels.size(); ++c)
            sum += scalar.offset.origin + values_of(sim, scalar, c)[k];
        ScalarRecords& records = sim.state.records_of(scalar);
        records.ledger.*entry += scalar.integral(volume * sum);
        records.nonzero = records.nonzero || sum != 0;
    }
}

} // namespace

Contents plain_contents(const State& state) {
    Contents contents{};
    for (const Scalar& scalar : state.scalars)
        contents[scalar.index][0] = scalar.offset.stored(scalar.offset.ambient);
    return contents;
}

std::size_t add_particle(const Simulation& sim, glm::vec2 at, float volume,
                         const Contents& contents, double Ledger::* entry) {
    LiquidState& liquid = *sim.state.liquid;
    const std::size_t k = liquid.particles.add(wrapped_into_box(sim.setup, at), volume);
    for (const Scalar& scalar : sim.state.scalars)
        for (std::size_t c = 0; c < scalar.channels.size(); ++c)
            values_of(sim, scalar, c)[k] = contents[scalar.index].at(c);
    enter_particle(sim, k, 1, entry);
    return k;
}

void take_particle(const Simulation& sim, std::size_t k, double Ledger::* entry) {
    enter_particle(sim, k, entry == &Ledger::added ? -1 : 1, entry);
    sim.state.liquid->particles[Particles::volume][k] = 0;
}

double carried_amount(const Simulation& sim, const Scalar& scalar) {
    const LiquidState& liquid = *sim.state.liquid;
    const std::span<const float> volumes = liquid.particles[Particles::volume];
    double sum = 0;
    for (std::size_t c = 0; c < scalar.channels.size(); ++c) {
        const std::span<const float> values = values_of(sim, scalar, c);
        for (std::size_t k = 0; k < volumes.size(); ++k)
            sum += volumes[k] * (scalar.offset.origin + values[k]);
    }
    return scalar.integral(sum);
}

glm::vec2 wrapped_into_box(const Discretization& setup, glm::vec2 at) {
    for (const int axis : {0, 1}) {
        const auto size = static_cast<float>(setup.flow.counts()[axis]);
        if (setup.pressure_boundary[axis].periodic) at[axis] -= size * std::floor(at[axis] / size);
        at[axis] = std::clamp(at[axis], 0.0F, size * (1 - 2e-7F));
    }
    return at;
}

} // namespace whorl::liquid
