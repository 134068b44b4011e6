#include "method/state.h"

#include "method/transport/absorbance.h"

#include "scene/methods.h"

#include <algorithm>
#include <utility>

namespace whorl {

Scalar::Scalar(const ScalarSetup& setup)
    : ScalarSetup(setup), channels(make_fields(spec().channels.size(), grid, boundary)) {}

void Scalar::add(double constant) {
    if (constant == 0) return;
    for (Field& channel : channels) channel.add(static_cast<float>(constant));
}

State::State(const Discretization& setup)
    : velocity(setup.make_velocity()), pressure(setup.flow, setup.pressure_boundary),
      scalars(setup.scalars.begin(), setup.scalars.end()) {
    if (setup.additions.divergence_source)
        divergence_source.emplace(setup.flow, setup.neumann_boundary());
    if (setup.has_liquid) liquid.emplace(setup);
    if (is_flux_form(setup.velocity_scheme)) impulsive_pressure = pressure;
    for (const Statistic& row : statistics)
        if (setup.gathers_statistics && (setup.flow.is_3d() || !is_only_3d(row.of)) &&
            (row.of != Quantity::temperature || setup.has(temperature_scalar)))
            field_statistics.push_back({&row, Field(setup.flow), Field(setup.flow)});
    clear();
}

void State::clear() {
    const auto zero = [](Field& field) {
        field.clear(), std::ranges::fill(field.edge_tables(), 0.0F);
        if (field.boundary().is_inhomogeneous()) field.fill_ghosts();
    };
    std::ranges::for_each(velocity, zero);
    zero(pressure);
    for (Scalar& scalar : scalars) {
        std::ranges::for_each(scalar.channels, zero);
        scalar.add(scalar.offset.stored(scalar.offset.ambient));
    }
    if (divergence_source) zero(*divergence_source);
    if (impulsive_pressure) zero(*impulsive_pressure);
    if (liquid) liquid->clear();
    for (FieldStatistics& one : field_statistics) one.mean.clear(), one.variance.clear();
    pressure_mean = 0;
    static_cast<Records&>(*this) = {};
}

void State::resample(State& source) {
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        if (velocity[k].grid() == source.velocity[k].grid() &&
            velocity[k].boundary() == source.velocity[k].boundary())
            velocity[k].copy_edge_values(source.velocity[k]);
        velocity[k].resample(source.velocity[k]);
        velocity[k].fill_ghosts();
    }
    pressure_without_mean().resample(source.pressure_without_mean());
    for (Scalar& scalar : scalars) {
        const Scalar* const old = source.find_scalar(scalar.index);
        if (!old) continue;
        for (std::size_t k = 0; k < scalar.channels.size(); ++k)
            scalar.channels[k].resample(old->channels[k]);
        scalar.add(old->offset.origin - scalar.offset.origin);
    }
    if (divergence_source && source.divergence_source)
        divergence_source->resample(*source.divergence_source);
    static_cast<Records&>(*this) = source;
    for (const Scalar& scalar : scalars)
        if (!source.find_scalar(scalar.index)) records_of(scalar).has_ledger = false;
    if (!source.find_scalar(absorbance_scalar)) estimate_absorbance(*this);
    if (liquid.has_value() != source.liquid.has_value()) begin_other_phase();
    if (liquid && source.liquid) liquid->resample(*source.liquid, shifts_of_scalars(source));
    has_divergence_source = has_divergence_source && divergence_source;
    has_impulsive_pressure = false;
    averaged = 0;
    ++revisions.velocity, ++revisions.forces;
    discard_solve();
}

// A liquid starts in an empty box, and what it leaves in the fields stays as a fluid's.
void State::begin_other_phase() {
    liquid_ledger = {};
    for (ScalarRecords& records : scalar_records) records.has_ledger = false;
    if (!liquid) return;
    for (Field& component : velocity) component.clear(), component.fill_ghosts();
    pressure.clear();
}

PerScalar<float> State::shifts_of_scalars(State& source) const {
    PerScalar<float> shifts{};
    for (const Scalar& scalar : scalars) {
        const Scalar* const old = source.find_scalar(scalar.index);
        shifts[scalar.index] =
            scalar.offset.stored(old ? old->offset.origin : scalar.offset.ambient);
    }
    return shifts;
}

Field& State::pressure_without_mean() {
    if (const float mean = std::exchange(pressure_mean, 0); mean != 0) pressure.add(-mean);
    return pressure;
}

void State::restart_solve() {
    if (!is_solving()) return;
    next = Stage::solve;
    solve = {.applied = solve.applied, .applied_sum = solve.applied_sum};
}

Scalar* State::find_scalar(std::size_t index) {
    const auto found = std::ranges::find(scalars, index, &Scalar::index);
    return found == scalars.end() ? nullptr : &*found;
}

} // namespace whorl
