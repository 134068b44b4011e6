#include "cpu/state.h"

#include <span>
#include <utility>

namespace whorl::cpu {

State::State(const Layout& layout)
    : velocity(layout.make_velocity()), pressure(layout.flow, layout.boundary),
      ink(layout.make_ink()) {}

std::size_t State::bytes(const Layout& layout) {
    return 3 * Field::bytes(layout.flow) + 3 * Field::bytes(layout.ink);
}

void State::resample(State& source) {
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        velocity[k].resample(source.velocity[k]);
        velocity[k].renew_ghosts();
    }
    for (std::size_t k = 0; k < ink.size(); ++k) ink[k].resample(source.ink[k]);
    level_pressure().resample(source.level_pressure());
    static_cast<Records&>(*this) = source;
    equation_holds = false;
}

Field& State::level_pressure() {
    if (const float mean = std::exchange(pressure_mean, 0); mean != 0) {
        for (int y = 0; y < pressure.rows(); ++y) {
            for (float& value : std::span(pressure.row(y), pressure.columns())) value -= mean;
            pressure.renew_ghosts(y);
        }
    }
    return pressure;
}

void State::obey_edges() {
    if (std::exchange(as_loaded, false))
        for (Field& component : velocity) component.renew_ghosts();
}

void State::drop_solve() {
    if (next != Stage::solve && next != Stage::correct) return;
    next = Stage::solve;
    solve = {.committed = solve.committed, .level = solve.level};
}

} // namespace whorl::cpu
