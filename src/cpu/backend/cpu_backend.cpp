#include "cpu/backend/cpu_backend.h"

#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/face_flux.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/splat.h"

#include <utility>

namespace whorl::cpu {

void CpuBackend::update_tables() {
    if (!solids_ || std::exchange(memory_.weights_revision, solids_->revision) == solids_->revision)
        return;
    const std::uint64_t geometry = solids_->geometry_revision;
    const std::uint64_t updates = geometry - std::exchange(memory_.geometry_revision, geometry);
    // The geometry knows only what its last update has changed.
    const Patch patch = updates > 1 ? Patch::all_of(grid_) : solids_->geometry.dirty_patch();
    const Patch changed = updates > 1 ? patch : solids_->geometry.changed_patch();
    VelocityBuffers& velocity = memory_.velocity;
    for (std::size_t axis = 0; axis < velocity.viscosity.size(); ++axis)
        velocity.viscosity[axis].update_solids(solids_->velocity.at(axis), patch);
    if (updates == 0) return;
    for (int axis = 0; axis < grid_.axes() && velocity.acceleration; ++axis)
        memory_.derived.stage_impulses[axis].resize(solids_->velocity[axis].samples.all().size());
    if (velocity.upwind) velocity.upwind->stencils.fit_to(solids_->velocity, changed);
    for (const Scalar& scalar : state_.scalars)
        if (auto& multigrid = memory_.buffers_of(scalar.index).multigrid;
            multigrid && !scalar.fixed_on_obstacles)
            multigrid->update_solids(solids_->scalar_cuts(scalar.grid), patch,
                                     memory_.derived.regions, grid_);
    if (state_.liquid) return; // Its operator follows the free surface.
    equation_.poisson.update_weights(
        [&](int axis, glm::ivec3 face) {
            return Poisson::open_weight * solids_->geometry.aperture(axis, face);
        },
        changed);
    if (memory_.pressure.multigrid)
        memory_.pressure.multigrid->update_weights(
            equation_.poisson, patch, changed, [&](glm::ivec3 corner, float cells) {
                return solids_->is_near_compact_moving_body(corner, cells);
            });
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
    if (splat.adds()) state_.records_of(scalar).ledger.added += scalar.integral(added);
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
        if (plan.solver == DiffusionSolver::multigrid) {
            buffers.viscosity[axis].solve(component, plan.spread, cuts, buffers.spare[0],
                                          buffers.spare[1], workers_);
        } else if (plan.solver == DiffusionSolver::stages) {
            Field& second = buffers.second_spare[axis];
            // This borrows nothing if `second` has its own samples.
            const BorrowedSamples borrowed({&second, 1}, {&buffers.spare[axis == 0 ? 1 : 0], 1});
            diffuse_in_stages(component, plan, cuts, buffers.spare[axis], second, workers_);
        } else {
            diffuse_by_sweeps(component, plan, equation_, team_);
        }
    }
}

FlowTotals CpuBackend::flow_totals(bool with_divergence) {
    FlowTotals totals = measure_flow(state_.velocity, workers_);
    const BorrowedSamples flux = borrow_face_flux();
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
    compute_face_flux(state_.velocity, solids_, memory_.velocity.face_flux, team_);
    return memory_.velocity.face_flux;
}

} // namespace whorl::cpu
