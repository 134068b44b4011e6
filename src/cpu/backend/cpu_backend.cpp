#include "cpu/backend/cpu_backend.h"

#include "base/scoped_swap.h"
#include "cpu/advection/advect.h"
#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/face_flux.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/splat.h"
#include "scene/methods.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// Advects `fields` by a scheme whose kernel gathers. They trade their memory with `spare`.
void gather(Advection scheme, std::span<Field> fields, std::span<Field> spare,
            std::span<Field> predicted, const Transport& transport, Workers& workers) {
    with_scheme(scheme, [&]<Advection Scheme>() {
        if constexpr (scheme_of(Scheme).kernel == AdvectionScheme::Kernel::gather)
            advect_by<Scheme>(spare, fields, predicted, transport, workers);
    });
    std::ranges::swap_ranges(fields, spare);
}

} // namespace

void CpuBackend::update_tables() {
    if (!solids_ || std::exchange(memory_.weights_revision, solids_->revision) == solids_->revision)
        return;
    const Patch patch = solids_->geometry.dirty_patch();
    VelocityBuffers& velocity = memory_.velocity;
    for (std::size_t axis = 0; axis < velocity.viscosity.size(); ++axis)
        velocity.viscosity[axis].update_solids(solids_->velocity.at(axis), patch);
    const std::uint64_t geometry = solids_->geometry_revision;
    if (std::exchange(memory_.geometry_revision, geometry) == geometry) return;
    const Patch changed = solids_->geometry.changed_patch();
    if (velocity.upwind) velocity.upwind->stencils.fit_to(solids_->velocity);
    for (const Scalar& scalar : state_.scalars)
        if (auto& multigrid = memory_.scalars[scalar.index]->multigrid)
            multigrid->update_solids(solids_->scalar_cuts(scalar.grid), patch,
                                     memory_.derived.regions, grid_);
    equation_.poisson.update_weights(
        [&](int axis, glm::ivec3 face) {
            return Poisson::open_weight * solids_->geometry.aperture(axis, face);
        },
        changed);
    if (memory_.pressure.multigrid)
        memory_.pressure.multigrid->update_weights(equation_.poisson, patch, changed);
    else if (memory_.pressure.conjugate_gradients)
        memory_.pressure.conjugate_gradients->update_weights(equation_.poisson);
}

void CpuBackend::extend_pressure_into_solids() {
    memory_.derived.regions.interpolate_across_solids(state_.pressure);
}

void CpuBackend::fill_velocity_ghosts() {
    for (Field& component : state_.velocity) component.fill_ghosts();
}

void CpuBackend::impose_solid_velocity() {
    for (std::size_t k = 0; k < state_.velocity.size() && solids_; ++k)
        for (const Row row : rows_of(grid_))
            solids_->velocity[k].impose_body_velocity(state_.velocity[k], row);
    fill_velocity_ghosts();
}

void CpuBackend::splat(Scalar& scalar, const Splat& splat) {
    const double added = apply_splat(scalar.channels, splat, workers_);
    if (!scalar.spec().is_intensive())
        state_.records_of(scalar).ledger.added += scalar.integral(added);
}

void CpuBackend::splat_velocity(int first, int count, const Splat& splat) {
    apply_splat(std::span(state_.velocity).subspan(first, count), splat, workers_);
}

void CpuBackend::splat_divergence_source(const Splat& splat) {
    apply_splat({&*state_.divergence_source, 1}, splat, workers_);
}

void CpuBackend::diffuse_velocity(const DiffusionPlan& plan) {
    VelocityBuffers& buffers = memory_.velocity;
    for (std::size_t axis = 0; axis < state_.velocity.size(); ++axis) {
        Field& component = state_.velocity[axis];
        const CutSamples* const cuts = solids_ ? &solids_->velocity.at(axis) : nullptr;
        if (plan.solver == DiffusionSolver::multigrid)
            buffers.viscosity[axis].solve(component, plan.spread, cuts, buffers.spare[0],
                                          buffers.spare[1], workers_);
        else if (plan.solver == DiffusionSolver::stages)
            diffuse_in_stages(component, plan, cuts, buffers.spare[axis],
                              buffers.second_spare[axis], workers_);
        else
            diffuse_by_sweeps(component, plan, equation_, team_);
    }
}

void CpuBackend::advect_velocity(double dt, float retained) {
    gather(memory_.setup.velocity_scheme, state_.velocity, memory_.velocity.spare,
           memory_.velocity.second_spare,
           {state_.velocity, dt, retained, solids_ ? solids_->barriers_if_any() : nullptr},
           workers_);
}

AdvectionSubsteps CpuBackend::advect(Scalar& scalar, const ScalarAdvection& advection) {
    const auto by = [&](const Velocity& velocity) {
        return Transport{velocity,
                         advection.dt,
                         advection.retained,
                         solids_ ? solids_->barriers_if_any() : nullptr,
                         solids_ ? &solids_->scalar_cuts(scalar.grid) : nullptr,
                         advection.incoming,
                         scalar.spec().is_intensive()};
    };
    const std::span<Field> buffers = memory_.scalars[scalar.index]->spare;
    const std::size_t count = scalar.channels.size();
    AdvectionReport report;
    if (is_conservative(memory_.setup.scalar_scheme)) {
        RemapBuffers& remap =
            scalar.grid == memory_.setup.fine ? *memory_.fine_remap : *memory_.coarse_remap;
        std::optional<ScopedSwap<Velocity>> borrowed;
        if (remap.courant.empty()) borrowed.emplace(remap.courant, memory_.velocity.spare);
        report = advect_conservative(scalar.channels, buffers.first(count), remap, by(face_flux()),
                                     advection.x_first, workers_);
    } else {
        const bool is_open = memory_.setup.has_open_side();
        const Transport through_edges = by(is_open ? face_flux() : state_.velocity);
        if (is_open) report.outflow = outflow_of(scalar.channels, through_edges);
        gather(memory_.setup.scalar_scheme, scalar.channels, buffers.first(count),
               buffers.last(count), by(state_.velocity), workers_);
        if (is_open) apply_inflow(scalar.channels, through_edges);
    }
    if (!scalar.spec().is_intensive()) {
        Ledger& ledger = state_.records_of(scalar).ledger;
        ledger.faded +=
            scalar.integral((1.0 - advection.retained) * workers_.sum_totals(scalar.grid)[0]);
        ledger.outflow += scalar.integral(report.outflow);
    }
    return {report.substeps, report.lagging};
}

void CpuBackend::diffuse(Scalar& scalar, const DiffusionPlan& plan) {
    auto& [spare, sweeps, multigrid] = *memory_.scalars[scalar.index];
    const CutSamples* const cuts = solids_ ? &solids_->scalar_cuts(scalar.grid) : nullptr;
    for (Field& channel : scalar.channels) {
        if (plan.solver == DiffusionSolver::multigrid) {
            multigrid->solve(channel, plan.spread, cuts, spare[0], spare[1], workers_);
        } else if (plan.solver == DiffusionSolver::stages) {
            diffuse_in_stages(channel, plan, cuts, spare[0], spare[1], workers_);
        } else {
            const double mean = plan.restores_sum ? mean_of(channel, workers_) : 0;
            diffuse_by_sweeps(channel, plan, *sweeps, team_);
            if (plan.restores_sum) restore_mean(channel, mean, workers_);
        }
    }
}

void CpuBackend::extrapolate_into_solids(Scalar& scalar) {
    solids_->extrapolation.apply(scalar.channels);
}

FlowTotals CpuBackend::flow_totals(bool with_divergence) {
    FlowTotals totals = measure_flow(state_.velocity, workers_);
    if (with_divergence && solids_)
        totals.divergence = measure_flow(face_flux(), workers_).divergence;
    return totals;
}

ScalarSums CpuBackend::sums(const Scalar& scalar) {
    return sums_of(scalar.channels, workers_);
}

ValueRange CpuBackend::range(const Scalar& scalar) {
    return range_of(scalar.channels[0], workers_);
}

const Velocity& CpuBackend::face_flux() {
    if (memory_.setup.staggered && !solids_) return state_.velocity;
    compute_face_flux(state_.velocity, solids_, *memory_.velocity.face_flux, team_);
    return *memory_.velocity.face_flux;
}

} // namespace whorl::cpu
