#include "cpu/state.h"

#include "cpu/combine.h"
#include "scene/methods.h"

#include <utility>

namespace whorl::cpu {

State::State(const Layout& layout)
    : velocity(layout.make_velocity()), pressure(layout.flow, layout.boundary),
      ink(layout.make_ink()), temperature_scale(layout.temperature_scale) {
    if (layout.extras.heat) temperature = layout.make_heat();
    if (layout.extras.swell) swell.emplace(layout.flow, layout.mirrored());
    if (is_flux_form(layout.velocity_scheme)) jolt = pressure;
    clear();
}

void State::clear() {
    const auto wipe = [](Field& field) {
        field.clear();
        if (field.boundary().is_driven()) field.renew_ghosts();
    };
    for (Field& component : velocity) wipe(component);
    for (Field& channel : ink) wipe(channel);
    wipe(pressure);
    for (auto* extra : {&temperature, &swell, &jolt})
        if (*extra) wipe(**extra);
    warm_by(temperature_scale.stored(temperature_scale.ambient));
    pressure_mean = 0;
    static_cast<Records&>(*this) = {};
}

void State::warm_by(double difference) {
    if (temperature && difference != 0)
        rescale_rows(*temperature, 1, static_cast<float>(difference), rows_of(temperature->grid()));
}

std::size_t State::bytes(const Layout& layout) {
    const std::size_t fields = 1 + layout.flow.axes() + (layout.extras.heat ? 1 : 0) +
                               (layout.extras.swell ? 1 : 0) +
                               (is_flux_form(layout.velocity_scheme) ? 1 : 0);
    return fields * Field::bytes(layout.flow) + 3 * Field::bytes(layout.ink);
}

void State::resample(State& source) {
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        velocity[k].resample(source.velocity[k]);
        velocity[k].renew_ghosts();
    }
    for (std::size_t k = 0; k < ink.size(); ++k) ink[k].resample(source.ink[k]);
    level_pressure().resample(source.level_pressure());
    if (temperature && source.temperature) {
        temperature->resample(*source.temperature);
        warm_by(source.temperature_scale.origin - temperature_scale.origin);
    }
    if (swell && source.swell) swell->resample(*source.swell);
    static_cast<Records&>(*this) = source;
    swelling = swelling && swell;
    jolted = true;
    has_jolt = primed = false;
    equation_holds = false;
}

Field& State::level_pressure() {
    if (const float mean = std::exchange(pressure_mean, 0); mean != 0)
        rescale_rows(pressure, 1, -mean, rows_of(pressure.grid()));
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
