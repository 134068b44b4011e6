#include "method/edits.h"

#include "base/quantities.h"
#include "method/bodies/body_motion.h"
#include "method/far_field/far_field.h"
#include "method/formula_values.h"
#include "method/liquid/density.h"
#include "method/liquid/extrapolation.h"
#include "method/liquid/scalars.h"
#include "method/liquid/seeding.h"
#include "method/sources/initial_conditions.h"
#include "method/statistics.h"
#include "method/transport/absorbance.h"
#include "method/transport/ledger.h"
#include "scene/advection_schemes.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/formulas.h"
#include "scene/scales.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace whorl {
namespace {

void note_given_velocity(const Simulation& sim) {
    sim.state.speed_given =
        std::max(sim.state.speed_given, sim.backend.flow_totals(false).max_speed);
}

/// Adds the scene's starts from the index `first` on.
void add_starts_to_flow(const Simulation& sim, std::size_t first) {
    add_starts(sim.state, sim.scene, first);
    sim.backend.impose_solid_velocity();
    note_given_velocity(sim);
}

void add_liquid_starts(const Simulation& sim, std::size_t first, double Ledger::* entry) {
    add_starts_to_flow(sim, first);
    liquid::add_starts(sim, first, entry);
    liquid::extrapolate_velocity(sim);
    ++sim.state.revisions.velocity;
    sim.state.discard_solve();
}

/// The fluid follows a change of the far field's stream at once, as an incompressible one does.
void accelerate_stream(const Simulation& sim, Vec3 change) {
    if (!sim.setup.has_far_field() || change == Vec3(0)) return;
    for (int axis = 0; axis < sim.setup.flow.axes(); ++axis)
        sim.state.velocity[axis].add(static_cast<float>(change[axis]));
    sim.backend.impose_solid_velocity();
    note_given_velocity(sim);
}

void load_channel(const Simulation& sim, Scalar& scalar, Field& channel, FieldView values) {
    ScalarRecords& records = sim.state.records_of(scalar);
    records.ledger.start -= ledger_amount(sim, scalar);
    channel.assign(values);
    const auto [all, negative] = sim.backend.sums(scalar);
    records.nonzero = true;
    records.negative_given = std::max(records.negative_given, scalar.integral(negative));
    records.magnitude_given += (all + 2 * negative) / static_cast<double>(scalar.grid.cells());
    scalar.add(-scalar.offset.origin);
    if (sim.state.liquid)
        liquid::pick_up_channel(sim, scalar,
                                static_cast<std::size_t>(&channel - scalar.channels.data()));
    records.ledger.start += ledger_amount(sim, scalar);
}

} // namespace

DerivedData::DerivedData(const Discretization& setup)
    : regions(setup.flow, setup.pressure_boundary) {
    const auto needs_cuts_on = [&](const Grid& grid) {
        return std::ranges::any_of(setup.scalars, [&](const ScalarSetup& scalar) {
            return scalar.grid == grid && (scalar.diffusion != DiffusionSolver::none ||
                                           setup.scalar_scheme == Advection::forward);
        });
    };
    if (setup.has_solids)
        solids.emplace(Solids::Setup{
            .grid = setup.flow,
            .pressure_boundary = setup.pressure_boundary,
            .open_sides = setup.open_sides,
            .far_sides = setup.far_sides,
            .staggered = setup.staggered,
            .needs_barriers = !setup.has_liquid && (scheme_of(setup.velocity_scheme).backtraces ||
                                                    scheme_of(setup.scalar_scheme).backtraces),
            .fine_scale = needs_cuts_on(setup.fine) ? setup.fine.rows / setup.flow.rows : 1,
            .has_coarse_scalars = needs_cuts_on(setup.flow),
            .in_liquid = setup.has_liquid});
    if (setup.has_liquid) liquid.emplace(setup);
    for (const ScalarSetup& scalar : setup.scalars)
        if (setup.has_solids) scalar_geometry[scalar.index].emplace(scalar, setup.flow);
    if (setup.buoyant) density_anomaly.emplace(setup.flow, setup.neumann_boundary());
    if (setup.hydrostatic_outflow) outside_pressure.emplace(setup.flow, setup.pressure_boundary);
}

void update_derived_data(const Simulation& sim) {
    evaluate_formulas(sim);
    const Scene::Forces& forces = sim.scene.forces;
    const Eddies::Key key{forces.eddy_size, static_cast<std::uint32_t>(sim.scene.seed)};
    std::optional<Eddies>& eddies = sim.derived.eddies;
    if (forces.turbulence == 0 && !find_formula(sim.scene.formulas, "forces.turbulence"))
        eddies.reset();
    else if (!eddies || eddies->key() != key)
        eddies.emplace(sim.state.velocity, key.first, key.second);
    position_bodies(sim);
    if (sim.state.liquid) liquid::update_free_surface(sim);
    update_ledgers(sim);
    sim.backend.update_tables();
    for (const Scalar& scalar : sim.state.scalars)
        if (scalar.fixed_on_obstacles) std::ignore = dirichlet_surfaces_of(sim, scalar);
    prepare_far_field(sim);
    if (sim.setup.has_far_field()) sim.backend.impose_edge_values();
}

void follow_edit(const Simulation& sim) {
    const bool is_new = sim.derived.liquid && sim.derived.liquid->surface.revision == 0;
    update_derived_data(sim);
    if (sim.state.liquid) liquid::fit_to_container(sim, is_new);
}

void apply_scene_change(const Simulation& sim, const Scene& old) {
    const auto solve_settings = [](const Scene& scene) {
        const Scene::Pressure& p = scene.pressure;
        return std::tie(scene.time.step, p.sweeps, p.tolerance, p.max_iterations, p.warm_start,
                        p.incremental);
    };
    evaluate_formulas(sim);
    for (int side = 0; side < max_sides; ++side) {
        const auto speed = [&](const Scene& scene) { return all_edges(scene)[side]->speed; };
        if (edge_formula(sim.scene, side, "speed") && speed(sim.scene) != speed(old))
            ++sim.state.revisions.velocity, sim.state.discard_solve();
    }
    if (solve_settings(sim.scene) != solve_settings(old)) sim.state.restart_solve();
    if (gravity_of(sim.scene) != gravity_of(old) ||
        std::ranges::any_of(carried_scalars, [&](const CarriedScalar& scalar) {
            return scalar.coefficients(sim.scene).density != scalar.coefficients(old).density;
        }))
        ++sim.state.revisions.forces;
    // If the change has reallocated the memory, the ledgers still need the shapes that were.
    if (sim.derived.shapes.empty())
        sim.derived.shapes = shapes_of(old.obstacles, sim.setup.flow.is_3d());
    const bool renews_far_field =
        sim.setup.has_far_field() &&
        (!sim.derived.far_field || stream_of(sim.scene) != stream_of(old));
    follow_edit(sim);
    if (has_edge(old, EdgeKind::far_field))
        accelerate_stream(sim, stream_of(sim.scene) - stream_of(old));
    if (renews_far_field)
        set_far_field(sim), ++sim.state.revisions.velocity, sim.state.discard_solve();
    if (sim.scene.measure.from != old.measure.from) restart_statistics(sim.state);
}

void reset_flow(const Simulation& sim) {
    sim.state.clear();
    update_derived_data(sim);
    if (sim.state.liquid) return add_liquid_starts(sim, 0, &Ledger::start);
    enter_change(sim, &Ledger::start, [&] {
        for (Scalar& scalar : sim.state.scalars)
            scalar.add(scalar.spec().background(sim.scene) - scalar.offset.ambient);
        if (!sim.scene.starts.empty()) add_starts_to_flow(sim, 0);
    });
    if (uniform_start_velocity(sim.scene) == Vec3(0)) accelerate_stream(sim, stream_of(sim.scene));
    set_far_field(sim);
}

void pour_last_start(const Simulation& sim) {
    if (sim.state.liquid)
        return add_liquid_starts(sim, sim.scene.starts.size() - 1, &Ledger::added);
    const Start& start = sim.scene.starts.back();
    enter_change(sim, &Ledger::added, [&] {
        for (Scalar& scalar : sim.state.scalars)
            if (scalar.spec().is_intensive() && start.shape == Pattern::everywhere)
                scalar.add(scalar.spec().from_start(start).amount);
        add_starts_to_flow(sim, sim.scene.starts.size() - 1);
    });
    ++sim.state.revisions.velocity, ++sim.state.revisions.forces;
    sim.state.discard_solve();
}

void clear_scalar(const Simulation& sim, Scalar& scalar) {
    for (Field& channel : scalar.channels) channel.clear();
    for (std::size_t k = 0; k < scalar.channels.size() && sim.state.liquid; ++k)
        std::ranges::fill(
            sim.state.liquid->particles[sim.state.liquid->first_channels[scalar.index] + k], 0.0F);
    ScalarRecords& records = sim.state.records_of(scalar);
    records.ledger = {};
    records.negative_given = 0;
    records.nonzero = false;
}

void load_field(const Simulation& sim, Quantity quantity, FieldView values) {
    State& state = sim.state;
    if (const std::optional<ChannelIndex> found = find_channel(quantity)) {
        Scalar& scalar = *state.find_scalar(found->scalar);
        load_channel(sim, scalar, scalar.channels[found->channel], values);
        if (scalar.spec().is_part_of_ink() && &scalar.spec() != &absorbance_scalar &&
            sim.setup.has(absorbance_scalar))
            estimate_absorbance(state), update_ledgers(sim);
    } else if (quantity == Quantity::liquid) {
        liquid::load_fractions(sim, values);
        ++state.revisions.velocity;
        state.discard_solve();
    } else if (quantity == Quantity::pressure) {
        state.pressure_without_mean().assign(values);
        state.last_step.force_scale = 1;
        state.has_impulsive_pressure = false;
        state.restart_solve();
    } else {
        state.velocity.at(axis_in(parts::velocity, quantity)).assign(values);
        note_given_velocity(sim);
        state.velocity_as_loaded = true;
        if (state.next != Stage::forces) impose_edges_on_loaded_velocity(sim);
        ++state.revisions.velocity;
        state.discard_solve();
    }
    ++state.revisions.forces;
}

void impose_edges_on_loaded_velocity(const Simulation& sim) {
    if (std::exchange(sim.state.velocity_as_loaded, false)) sim.backend.fill_velocity_ghosts();
}

} // namespace whorl
