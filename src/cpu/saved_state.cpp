#include "cpu/saved_state.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

namespace whorl::cpu {
namespace {

constexpr double largest_record = 1e24;

/// The names are part of the document format, and a body's come once for each body. `steers` takes
/// the numbers that later steps work with, and `reports` those that may be anything in a flow that
/// has blown up.
template <class Steers, class Reports>
void for_each_record(Records& r, bool is_3d, float& pressure_mean, const Steers& steers,
                     const Reports& reports) {
    steers("time", r.time), steers("stage", r.next);
    steers("as_loaded", r.as_loaded), steers("inked", r.inked), steers("swelling", r.swelling);
    steers("jolted", r.jolted), steers("has_jolt", r.has_jolt), steers("primed", r.primed);
    Progress& p = r.progress;
    steers("step_left", p.left), steers("step_substep", p.substep);
    steers("step_unemitted", p.unemitted), steers("step_unsampled", p.unsampled);
    steers("step_ink_behind", p.ink_behind), steers("step_heat_behind", p.heat_behind);
    steers("step_substeps", p.substeps), steers("step_ink_carries", p.ink_carries);
    steers("step_heat_carries", p.heat_carries);
    reports("solve_committed", r.solve.committed), reports("solve_level", r.solve.level);
    reports("pressure_mean", pressure_mean), reports("unconverged", r.unconverged);
    StepReport& last = r.last_step;
    reports("last_residual", last.residual), reports("last_iterations", last.iterations);
    reports("last_substeps", last.substeps), reports("last_converged", last.converged);
    reports("last_lagging", last.lagging), reports("last_squeezed", last.squeezed);
    reports("last_force_scale", last.force_scale);
    reports("ledger_start", r.ledger.start), reports("ledger_added", r.ledger.added);
    reports("ledger_faded", r.ledger.faded), reports("ledger_outflow", r.ledger.outflow);
    reports("given_speed", r.fastest_given), reports("given_negative_ink", r.negative_given);
    reports("given_heat", r.heat_given);
    for (Body& b : r.bodies) {
        steers("body_x", b.motion.pose.at.x), steers("body_y", b.motion.pose.at.y);
        steers("body_turn", b.motion.pose.turn), steers("body_spin", b.motion.spin);
        steers("body_u", b.motion.velocity.x), steers("body_v", b.motion.velocity.y);
        steers("lag_x", b.lag.at.x), steers("lag_y", b.lag.at.y), steers("lag_turn", b.lag.turn);
        steers("lag_seconds", b.lag_seconds);
        reports("force_x", b.force.x), reports("force_y", b.force.y);
        reports("impulse_x", b.impulse.x), reports("impulse_y", b.impulse.y);
        reports("sampled_x", b.sampled.x), reports("sampled_y", b.sampled.y);
        b.shedding.show_to(reports);
        if (!is_3d) continue;
        steers("body_z", b.motion.pose.z), steers("body_w", b.motion.velocity.z);
        steers("lag_z", b.lag.z), reports("force_z", b.force.z), reports("impulse_z", b.impulse.z);
        reports("sampled_z", b.sampled.z);
    }
}

template <class AnyState, class Visit>
void for_each_field(AnyState& state, const Visit& visit) {
    visit("u", state.velocity[0]), visit("v", state.velocity[1]);
    if (state.velocity.size() > 2) visit("w", state.velocity[2]);
    visit("pressure", state.pressure);
    visit("red", state.ink[0]), visit("green", state.ink[1]), visit("blue", state.ink[2]);
    if (state.temperature) visit("temperature", *state.temperature);
    if (state.swell) visit("swell", *state.swell);
    if (state.jolt) visit("jolt", *state.jolt);
}

[[noreturn]] void refuse_part(std::string_view name, std::string_view why) {
    throw InputError(fmt::format("in its state, \"{}\" {}", name, why));
}

/// With the ghost cells, which hold the last faces and what an outflow lets out. An array has the
/// rows of each layer after those of the one before.
Rows stored_rows(const Grid& grid) {
    return {{-1, grid.rows + 1}, grid.is_3d() ? Span{-1, grid.layers + 1} : Span{0, 1}};
}

int stored_row_count(const Grid& grid) {
    return (grid.rows + 2) * (grid.is_3d() ? grid.layers + 2 : 1);
}

void fill_field(Field& field, const char* name, const Archive& archive) {
    const auto found = archive.arrays.find(name);
    if (found == archive.arrays.end()) refuse_part(name, "is missing");
    const auto& [columns, rows, values] = found->second;
    if (columns != field.columns() + 2 || rows != stored_row_count(field.grid()))
        refuse_part(name, fmt::format("is {} × {}, and the scene needs {} × {}", columns, rows,
                                      field.columns() + 2, stored_row_count(field.grid())));
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        refuse_part(name, "holds a value that is not a number");
    const float* next = values.data();
    for (const Row row : stored_rows(field.grid()))
        std::copy_n(std::exchange(next, next + columns), columns, field.row(row) - 1);
}

template <class Number>
bool can_be(double value, bool steers) {
    const auto is_whole = [&](double most) {
        return value >= 0 && value <= most && value == std::floor(value);
    };
    if constexpr (std::is_same_v<Number, Stage>) return is_whole(static_cast<int>(Stage::carry));
    if constexpr (std::is_same_v<Number, bool>) return is_whole(1);
    if constexpr (std::is_integral_v<Number>) return is_whole(sizeof(Number) > 4 ? 1e18 : 2e9);
    return !steers || std::abs(value) <= largest_record;
}

std::optional<double> temperature_in(const Archive& archive, const char* name) {
    const auto found = archive.numbers.find(name);
    if (found == archive.numbers.end()) return std::nullopt;
    if (found->second.size() != 1 || !can_be<double>(found->second[0], true))
        refuse_part(name, "is not one temperature");
    return found->second[0];
}

} // namespace

SavedState::SavedState(const Scene& scene, const Archive& archive)
    : layout(layout_of(scene, archive)), state(layout) {
    for_each_field(state,
                   [&](const char* name, Field& field) { fill_field(field, name, archive); });
    state.warm_by(temperature_in(archive, "temperature_origin").value_or(0) -
                  state.temperature_scale.origin);
    state.bodies.resize(scene.obstacles.size());
    std::map<std::string, std::size_t> taken;
    const auto take = [&]<class Number>(const char* name, Number& number, bool steers) {
        const auto found = archive.numbers.find(name);
        if (found == archive.numbers.end()) return; // It stays as a new flow has it.
        const std::size_t index = taken[name]++;
        if (index >= found->second.size()) refuse_part(name, "is too short");
        const double value = found->second[index];
        if (!can_be<Number>(value, steers)) refuse_part(name, fmt::format("cannot hold {}", value));
        number = static_cast<Number>(value);
    };
    for_each_record(
        state, layout.flow.is_3d(), state.pressure_mean,
        [&](const char* name, auto& number) { take(name, number, true); },
        [&](const char* name, auto& number) { take(name, number, false); });
    if (state.swelling && !state.swell) refuse_part("swell", "is missing");
    if (state.has_jolt && !state.jolt) refuse_part("jolt", "is missing");
}

Layout SavedState::layout_of(const Scene& scene, const Archive& archive) {
    return Layout(scene, {archive.arrays.contains("temperature"), archive.arrays.contains("swell"),
                          temperature_in(archive, "temperature_ambient")});
}

// What a blow-up has left that is not a number becomes zero, so that the work can still be opened.
Archive SavedState::archive() const {
    Archive archive;
    for_each_field(state, [&](const char* name, const Field& field) {
        auto& [columns, rows, values] = archive.arrays[name];
        columns = field.columns() + 2, rows = stored_row_count(field.grid());
        values.reserve(static_cast<std::size_t>(columns) * rows);
        for (const Row row : stored_rows(field.grid()))
            values.insert(values.end(), field.row(row) - 1, field.row(row) - 1 + columns);
        std::ranges::replace_if(
            values, [](float value) { return !std::isfinite(value); }, 0.0F);
    });
    Records records = static_cast<const Records&>(state);
    float pressure_mean = state.pressure_mean;
    const auto put = [&](const char* name, auto number) {
        archive.numbers[name].push_back(static_cast<double>(number));
    };
    const auto put_sound = [&](const char* name, auto number) {
        const auto value = static_cast<double>(number);
        put(name, std::abs(value) <= largest_record ? value : 0);
    };
    for_each_record(records, layout.flow.is_3d(), pressure_mean, put_sound, put);
    put("temperature_origin", state.temperature_scale.origin);
    put("temperature_ambient", state.temperature_scale.ambient);
    return archive;
}

} // namespace whorl::cpu
