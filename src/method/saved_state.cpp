#include "method/saved_state.h"

#include "method/bodies/body_motion.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

namespace whorl {
namespace {

constexpr double largest_record = 1e24;

/// Visits each number of a state with its name. The names are part of the document format, and
/// those of a body come once for each body. `input` takes the numbers that later steps compute
/// with, which must be in range. `report` takes those that may be anything in a flow that has blown
/// up.
template <class Input, class Report>
void for_each_record(Records& r, bool is_3d, float& pressure_mean, const Input& input,
                     const Report& report) {
    input("time", r.time), input("stage", r.next), input("as_loaded", r.velocity_as_loaded);
    input("averaged", r.averaged), input("has_swell", r.has_divergence_source);
    input("has_impulsive_pressure", r.has_impulsive_pressure);
    input("velocity_revision", r.revisions.velocity), input("force_revision", r.revisions.forces);
    input("handled_velocity_revision", r.handled.velocity);
    input("handled_force_revision", r.handled.forces);
    StepProgress& p = r.progress;
    input("step_left", p.remaining), input("step_substep", p.substep);
    input("step_unemitted", p.unemitted), input("step_unsampled", p.unsampled);
    input("step_substeps", p.substeps);
    report("solve_applied", r.solve.applied), report("solve_applied_sum", r.solve.applied_sum);
    report("pressure_mean", pressure_mean), report("unconverged", r.unconverged);
    StepReport& last = r.last_step;
    report("last_residual", last.residual), report("last_iterations", last.iterations);
    report("last_substeps", last.substeps), report("last_converged", last.converged);
    report("last_lagging", last.lagging), report("last_squeezed", last.squeezed);
    report("last_force_scale", last.force_scale), report("given_speed", r.speed_given);
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        const std::string name(carried_scalars[k].name);
        ScalarRecords& s = r.scalar_records[k];
        input(name + "_nonzero", s.nonzero), input(name + "_lag", s.lag);
        input(name + "_transports", s.transports);
        report(name + "_start", s.ledger.start), report(name + "_added", s.ledger.added);
        report(name + "_faded", s.ledger.faded), report(name + "_outflow", s.ledger.outflow);
        report(name + "_conducted", s.ledger.conducted), report(name + "_burnt", s.ledger.burnt);
        input(name + "_bodies_moved", s.bodies_have_moved);
        for (Pose& pose : s.poses) {
            input(name + "_body_x", pose.at.x), input(name + "_body_y", pose.at.y);
            input(name + "_body_turn", pose.angle);
            if (is_3d) input(name + "_body_z", pose.z);
        }
        report(name + "_given_negative", s.negative_given);
        report(name + "_given_magnitude", s.magnitude_given);
    }
    report("liquid_start", r.liquid_ledger.start), report("liquid_added", r.liquid_ledger.added);
    report("liquid_faded", r.liquid_ledger.faded),
        report("liquid_outflow", r.liquid_ledger.outflow);
    for (Body& body : r.bodies) body.visit_state(is_3d, input, report);
}

template <class AnyState, class Visit>
void for_each_field(AnyState& state, const Visit& visit) {
    visit("u", state.velocity[0]), visit("v", state.velocity[1]);
    if (state.velocity.size() > 2) visit("w", state.velocity[2]);
    visit("pressure", state.pressure);
    for (auto& scalar : state.scalars)
        for (std::size_t k = 0; k < scalar.channels.size(); ++k)
            visit(std::string(scalar.spec().channels[k].name), scalar.channels[k]);
    if (state.divergence_source) visit("swell", *state.divergence_source);
    if (state.impulsive_pressure) visit("impulsive_pressure", *state.impulsive_pressure);
    if (state.liquid) liquid::LiquidState::for_each_field(*state.liquid, visit);
    for (auto& [row, mean, variance] : state.field_statistics)
        visit(fmt::format("mean_{}", row->name), mean),
            visit(fmt::format("variance_{}", row->name), variance);
}

/// The name of the array that holds a velocity component's values on the far-field edges.
std::string far_field_name(std::size_t axis) {
    return fmt::format("far_field_{}", "uvw"[axis]);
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

void fill_field(Field& field, const std::string& name, const Archive& archive) {
    const auto found = archive.arrays.find(name);
    // Before format 5, dark colours left no dark ink.
    if (found == archive.arrays.end() && name == dark_ink_channel.name) return;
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

void fill_list(std::span<float> list, const std::string& name, const Archive& archive) {
    const auto found = archive.arrays.find(name);
    if (found == archive.arrays.end()) refuse_part(name, "is missing");
    const std::vector<float>& values = found->second.values;
    if (values.size() != list.size() ||
        !std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        refuse_part(name, fmt::format("is not {} numbers", list.size()));
    std::ranges::copy(values, list.begin());
}

// The array "particles" has a row for each of their attributes, and an empty liquid has none.
void fill_liquid(liquid::LiquidState& liquid, const Archive& archive) {
    using liquid::Particles;
    fill_list(liquid.inflow_lengths, "liquid_inflow", archive);
    if (!std::ranges::all_of(liquid.inflow_lengths,
                             [](float length) { return length >= 0 && length <= 1; }))
        refuse_part("liquid_inflow", "holds a length that is not from 0 to 1");
    const auto found = archive.arrays.find("particles");
    if (found == archive.arrays.end()) return;
    const auto& [count, attributes, values] = found->second;
    Particles& particles = liquid.particles;
    if (std::cmp_not_equal(attributes, particles.attributes()))
        refuse_part("particles", fmt::format("has {} rows, and the scene needs {}", attributes,
                                             particles.attributes()));
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        refuse_part("particles", "holds a value that is not a number");
    particles.resize(static_cast<std::size_t>(count));
    for (std::size_t a = 0; a < particles.attributes(); ++a)
        std::copy_n(values.data() + a * particles.size(), count, particles[a].begin());
    const glm::vec2 size = liquid.density.grid().counts();
    for (std::size_t k = 0; k < particles.size(); ++k)
        if (const glm::vec2 at = particles.position(k); at.x < 0 || at.y < 0 || at.x >= size.x ||
                                                        at.y >= size.y ||
                                                        particles[Particles::volume][k] <= 0)
            refuse_part("particles", "has one that is outside the box, or has no volume");
}

void archive_liquid(const liquid::LiquidState& liquid, Archive& archive) {
    archive.arrays["liquid_inflow"] = {static_cast<int>(liquid.inflow_lengths.size()), 1,
                                       liquid.inflow_lengths};
    const liquid::Particles& particles = liquid.particles;
    if (particles.size() == 0) return;
    auto& [count, attributes, values] = archive.arrays["particles"];
    count = static_cast<int>(particles.size()),
    attributes = static_cast<int>(particles.attributes());
    for (std::size_t a = 0; a < particles.attributes(); ++a)
        values.insert(values.end(), particles[a].begin(), particles[a].end());
}

template <class Number>
bool can_be(double value, bool is_input) {
    const auto is_whole = [&](double max) {
        return value >= 0 && value <= max && value == std::floor(value);
    };
    if constexpr (std::is_same_v<Number, Stage>) return is_whole(static_cast<int>(Stage::carry));
    if constexpr (std::is_same_v<Number, bool>) return is_whole(1);
    if constexpr (std::is_integral_v<Number>) return is_whole(sizeof(Number) > 4 ? 1e18 : 2e9);
    return !is_input || std::abs(value) <= largest_record;
}

std::optional<double> offset_in(const Archive& archive, const CarriedScalar& scalar,
                                std::string_view part) {
    const std::string name = fmt::format("{}_{}", scalar.name, part);
    const auto found = archive.numbers.find(name);
    if (found == archive.numbers.end()) return std::nullopt;
    if (found->second.size() != 1 || !can_be<double>(found->second[0], true))
        refuse_part(name, "is not one number");
    return found->second[0];
}

} // namespace

SavedState::SavedState(const Scene& scene, const Archive& archive)
    : setup(setup_of(scene, archive)), state(setup) {
    for_each_field(
        state, [&](const std::string& name, Field& field) { fill_field(field, name, archive); });
    for (std::size_t axis = 0; axis < state.velocity.size() && setup.has_far_field(); ++axis)
        if (!state.velocity[axis].edge_tables().empty())
            fill_list(state.velocity[axis].edge_tables(), far_field_name(axis), archive);
    if (state.liquid) fill_liquid(*state.liquid, archive);
    for (Scalar& scalar : state.scalars)
        scalar.add(offset_in(archive, scalar.spec(), "origin").value_or(0) - scalar.offset.origin);
    state.bodies.resize(scene.obstacles.size());
    // An earlier release kept no poses, and no ledger for an intensive scalar.
    for (const Scalar& scalar : state.scalars) {
        const std::string name(scalar.spec().name);
        ScalarRecords& records = state.records_of(scalar);
        records.has_ledger =
            !scalar.spec().is_intensive() || archive.numbers.contains(name + "_conducted");
        if (archive.numbers.contains(name + "_body_x")) records.poses.resize(state.bodies.size());
    }
    std::map<std::string, std::size_t> taken;
    const auto take = [&]<class Number>(const std::string& name, Number& number, bool is_input) {
        const auto found = archive.numbers.find(name);
        if (found == archive.numbers.end()) return; // It stays as a new flow has it.
        const std::size_t index = taken[name]++;
        if (index >= found->second.size()) refuse_part(name, "is too short");
        const double value = found->second[index];
        if (!can_be<Number>(value, is_input))
            refuse_part(name, fmt::format("cannot hold {}", value));
        number = static_cast<Number>(value);
    };
    for_each_record(
        state, setup.flow.is_3d(), state.pressure_mean,
        [&](const std::string& name, auto& number) { take(name, number, true); },
        [&](const std::string& name, auto& number) { take(name, number, false); });
    note_given_kinematics(state, scene);
    if (state.has_divergence_source && !state.divergence_source) refuse_part("swell", "is missing");
    if (state.has_impulsive_pressure && !state.impulsive_pressure)
        refuse_part("impulsive_pressure", "is missing");
}

Discretization SavedState::setup_of(const Scene& scene, const Archive& archive) {
    Additions additions{.divergence_source = archive.arrays.contains("swell")};
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        const CarriedScalar& scalar = carried_scalars[k];
        additions.scalars[k] = archive.arrays.contains(std::string(scalar.channels[0].name));
        if (scalar.is_intensive()) additions.ambient[k] = offset_in(archive, scalar, "ambient");
    }
    return Discretization(scene, additions);
}

std::size_t bytes_of_fields(const State& state) {
    std::size_t bytes = state.liquid ? state.liquid->particles.size() *
                                           state.liquid->particles.attributes() * sizeof(float)
                                     : 0;
    for_each_field(state, [&](const std::string&, const Field& field) {
        bytes += static_cast<std::size_t>(Field::bytes(field.grid()));
    });
    return bytes;
}

// What a blow-up has left that is not a number becomes zero, so that the work can still be opened.
Archive SavedState::archive() const {
    Archive archive;
    for_each_field(state, [&](const std::string& name, const Field& field) {
        auto& [columns, rows, values] = archive.arrays[name];
        columns = field.columns() + 2, rows = stored_row_count(field.grid());
        values.reserve(static_cast<std::size_t>(columns) * rows);
        for (const Row row : stored_rows(field.grid()))
            values.insert(values.end(), field.row(row) - 1, field.row(row) - 1 + columns);
    });
    for (std::size_t axis = 0; axis < state.velocity.size() && setup.has_far_field(); ++axis)
        if (const std::span<const float> values = state.velocity[axis].edge_tables();
            !values.empty())
            archive.arrays[far_field_name(axis)] = {
                static_cast<int>(values.size()), 1, {values.begin(), values.end()}};
    if (state.liquid) archive_liquid(state.liquid.value(), archive);
    for (auto& [name, array] : archive.arrays)
        std::ranges::replace_if(
            array.values, [](float value) { return !std::isfinite(value); }, 0.0F);
    Records records = static_cast<const Records&>(state);
    float pressure_mean = state.pressure_mean;
    const auto put = [&](const std::string& name, auto number) {
        archive.numbers[name].push_back(static_cast<double>(number));
    };
    const auto put_or_zero = [&](const std::string& name, auto number) {
        const auto value = static_cast<double>(number);
        put(name, std::abs(value) <= largest_record ? value : 0);
    };
    for_each_record(records, setup.flow.is_3d(), pressure_mean, put_or_zero, put);
    for (const Scalar& scalar : state.scalars) {
        if (!scalar.spec().is_intensive()) continue;
        put(fmt::format("{}_origin", scalar.spec().name), scalar.offset.origin);
        put(fmt::format("{}_ambient", scalar.spec().name), scalar.offset.ambient);
    }
    return archive;
}

} // namespace whorl
