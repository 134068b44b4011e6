#include "method/statistics.h"

#include "base/compiler_hints.h"
#include "method/simulation.h"
#include "scene/scales.h"

#include <algorithm>

namespace whorl {
namespace {

/// `share` is the new value's part of all the time so far.
template <class Value, class Share>
void add_to_moments(Value& mean, Value& variance, Value value, Share share) {
    const Value deviation = value - mean;
    mean += share * deviation;
    variance = (1 - share) * (variance + share * deviation * deviation);
}

/// A field at the cell centres: first_weight × first + second_weight × second[offset].
struct CentredField {
    const Field& first;
    float first_weight;
    const Field& second;
    float second_weight = 0;
    std::ptrdiff_t offset = 0;
};

CentredField centred_field(State& state, Quantity quantity) {
    if (const int axis = axis_in(parts::centred, quantity); axis >= 0) {
        const Field& field = state.velocity[axis];
        return {field, 0.5F, field, 0.5F, is_staggered(state.velocity) ? field.pitch(axis) : 0};
    }
    if (quantity == Quantity::temperature) {
        const Field& field = state.find_scalar(temperature_scalar)->channels[0];
        return {field, 1, field};
    }
    const Field& pressure = state.pressure_without_mean();
    return {pressure, static_cast<float>(1 / state.last_step.force_scale),
            state.has_impulsive_pressure ? *state.impulsive_pressure : pressure,
            state.has_impulsive_pressure ? 1.0F : 0.0F};
}

void add_field(FieldStatistics& to, const CentredField& field, float share) {
    const int columns = to.mean.columns();
    const float first_weight = field.first_weight;
    const float second_weight = field.second_weight;
    for (const Row row : rows_of(to.mean.grid())) {
        const float* const first = field.first.row(row);
        const float* const second = field.second.row(row) + field.offset;
        float* const mean = to.mean.row(row);
        float* const variance = to.variance.row(row);
        WHORL_VECTORISE
        for (int x = 0; x < columns; ++x)
            add_to_moments(mean[x], variance[x],
                           first_weight * first[x] + second_weight * second[x], share);
    }
}

} // namespace

void gather_statistics(const Simulation& sim) {
    State& state = sim.state;
    const double dt = sim.scene.time.step;
    const double from = sim.scene.measure.from.value_or(std::max(flow_through_time(sim.scene), dt));
    const double seconds = std::min(state.time - from, dt);
    if (!(seconds > 1e-6 * dt)) return;
    for (Body& body : state.bodies) {
        auto& [total, mean, variance] = body.statistics;
        total += seconds;
        add_to_moments(mean, variance, Vec2(body.force * wind_axes(sim.scene)), seconds / total);
    }
    if (state.field_statistics.empty()) return;
    state.averaged += seconds;
    for (FieldStatistics& one : state.field_statistics)
        add_field(one, centred_field(state, one.row->of),
                  static_cast<float>(seconds / state.averaged));
}

void restart_statistics(State& state) {
    state.averaged = 0;
    for (FieldStatistics& one : state.field_statistics) one.mean.clear(), one.variance.clear();
    for (Body& body : state.bodies) body.statistics = {};
}

} // namespace whorl
