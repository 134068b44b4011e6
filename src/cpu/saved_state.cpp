#include "cpu/saved_state.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace whorl::cpu {
namespace {

/// The names are part of the document format. `steers` takes the numbers that later steps work
/// with, and `reports` those that may be anything in a flow that has blown up.
template <class Steers, class Reports>
void for_each_record(Records& r, float& pressure_mean, const Steers& steers,
                     const Reports& reports) {
    steers("time", r.time);
    steers("stage", r.next);
    steers("flags", r.as_loaded, r.inked, r.swelling, r.jolted, r.has_jolt, r.primed);
    steers("progress", r.progress.left, r.progress.substep, r.progress.ink_behind,
           r.progress.heat_behind, r.progress.substeps, r.progress.ink_carries,
           r.progress.heat_carries);
    reports("solve", r.solve.committed, r.solve.level, pressure_mean, r.unconverged);
    reports("last_step", r.last_step.residual, r.last_step.iterations, r.last_step.substeps,
            r.last_step.converged, r.last_step.lagging, r.last_step.squeezed);
    reports("ledger", r.ledger.start, r.ledger.added, r.ledger.faded, r.ledger.outflow,
            r.ledger.numerical);
    reports("given", r.fastest_given, r.negative_given, r.heat_given);
    for (Body& b : r.bodies) {
        steers("body_motion", b.motion.pose.at.x, b.motion.pose.at.y, b.motion.pose.turn,
               b.motion.velocity.x, b.motion.velocity.y, b.motion.spin);
        steers("body_lag", b.lag.at.x, b.lag.at.y, b.lag.turn, b.lag_seconds);
        reports("body_force", b.force.x, b.force.y, b.impulse.x, b.impulse.y);
        b.shedding.show_to([&](auto& number) { reports("body_shedding", number); });
    }
}

template <class AnyState, class Visit>
void for_each_field(AnyState& state, const Visit& visit) {
    visit("u", state.velocity[0]), visit("v", state.velocity[1]);
    visit("pressure", state.pressure);
    visit("red", state.ink[0]), visit("green", state.ink[1]), visit("blue", state.ink[2]);
    if (state.temperature) visit("temperature", *state.temperature);
    if (state.swell) visit("swell", *state.swell);
    if (state.jolt) visit("jolt", *state.jolt);
}

[[noreturn]] void refuse_part(std::string_view name, std::string_view why) {
    throw InputError(fmt::format("in its state, \"{}\" {}", name, why));
}

/// With the ring of ghost cells, which holds the last faces and what an outflow lets out.
void fill_field(Field& field, const char* name, const Archive& archive) {
    const auto found = archive.arrays.find(name);
    if (found == archive.arrays.end()) refuse_part(name, "is missing");
    const auto& [columns, rows, values] = found->second;
    if (columns != field.columns() + 2 || rows != field.rows() + 2)
        refuse_part(name, fmt::format("is {} × {}, and the scene needs {} × {}", columns, rows,
                                      field.columns() + 2, field.rows() + 2));
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        refuse_part(name, "holds a value that is not a number");
    for (int y = 0; y < rows; ++y)
        std::copy_n(values.begin() + std::ptrdiff_t{y} * columns, columns, field.row(y - 1) - 1);
}

template <class Number>
bool can_be(double value, bool steers) {
    const auto is_whole = [&](double most) {
        return value >= 0 && value <= most && value == std::floor(value);
    };
    if constexpr (std::is_same_v<Number, Stage>) return is_whole(static_cast<int>(Stage::carry));
    if constexpr (std::is_same_v<Number, bool>) return is_whole(1);
    if constexpr (std::is_integral_v<Number>) return is_whole(sizeof(Number) > 4 ? 1e18 : 2e9);
    return !steers || std::abs(value) <= 1e24;
}

} // namespace

SavedState::SavedState(const Scene& scene, const Archive& archive)
    : layout(layout_of(scene, archive)), state(layout) {
    for_each_field(state,
                   [&](const char* name, Field& field) { fill_field(field, name, archive); });
    state.bodies.resize(scene.obstacles.size());
    std::map<std::string, std::size_t> taken;
    const auto take = [&]<class Number>(const char* name, Number& number, bool steers) {
        const auto found = archive.numbers.find(name);
        const std::size_t index = taken[name]++;
        if (found == archive.numbers.end() || index >= found->second.size())
            refuse_part(name, "is missing or too short");
        const double value = found->second[index];
        if (!can_be<Number>(value, steers)) refuse_part(name, fmt::format("cannot hold {}", value));
        number = static_cast<Number>(value);
    };
    for_each_record(
        state, state.pressure_mean,
        [&](const char* name, auto&... numbers) { (take(name, numbers, true), ...); },
        [&](const char* name, auto&... numbers) { (take(name, numbers, false), ...); });
    if ((state.swelling && !state.swell) || (state.has_jolt && !state.jolt))
        refuse_part("flags", "tells of a field that is missing");
}

Layout SavedState::layout_of(const Scene& scene, const Archive& archive) {
    return Layout(scene,
                  {archive.arrays.contains("temperature"), archive.arrays.contains("swell")});
}

Archive SavedState::archive() const {
    Archive archive;
    for_each_field(state, [&](const char* name, const Field& field) {
        auto& [columns, rows, values] = archive.arrays[name];
        columns = field.columns() + 2, rows = field.rows() + 2;
        values.reserve(static_cast<std::size_t>(columns) * rows);
        for (int y = -1; y <= field.rows(); ++y)
            values.insert(values.end(), field.row(y) - 1, field.row(y) - 1 + columns);
    });
    Records records = static_cast<const Records&>(state);
    float pressure_mean = state.pressure_mean;
    const auto put = [&](const char* name, const auto&... numbers) {
        (archive.numbers[name].push_back(static_cast<double>(numbers)), ...);
    };
    for_each_record(records, pressure_mean, put, put);
    return archive;
}

} // namespace whorl::cpu
