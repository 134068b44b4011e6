// The CPU's operations for advection, and for the diffusion of the scalars.
#include "base/scoped_swap.h"
#include "cpu/advection/advect.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/reductions.h"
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

/// The kernels take what such a body carries through the side for fluid.
bool moves_through_open_side(const ScalarGeometry& geometry, const ScalarAdvection& advection) {
    const glm::ivec3 counts = geometry.after().grid().counts();
    for (int index = 0; index < geometry.images().size(); ++index) {
        const BodyImage& image = geometry.images()[index];
        for (int side = 0; side < max_sides && image.moves(); ++side) {
            const int edge = side % 2 * counts[side / 2];
            if (advection.incoming[side] && image.low[side / 2] - image.sweep - 1 < edge &&
                image.high[side / 2] + image.sweep + 1 > edge)
                return true;
        }
    }
    return false;
}

} // namespace

void CpuBackend::advect_velocity(double dt, float retained) {
    gather(memory_.setup.velocity_scheme, state_.velocity, memory_.velocity.spare,
           memory_.velocity.second_spare,
           {state_.velocity, dt, retained, solids_ ? solids_->barriers_if_any() : nullptr},
           workers_);
}

Transport CpuBackend::transport_of(const Scalar& scalar, const ScalarAdvection& advection,
                                   const Velocity& velocity) const {
    return {velocity,
            advection.dt,
            advection.retained,
            solids_ ? solids_->barriers_if_any() : nullptr,
            solids_ ? &solids_->scalar_cuts(scalar.grid) : nullptr,
            advection.incoming,
            scalar.spec().is_intensive()};
}

AdvectionSubsteps CpuBackend::advect(Scalar& scalar, const ScalarAdvection& advection) {
    ScalarBuffers& buffers = memory_.buffers_of(scalar.index);
    const ScalarGeometry* const swept = advection.swept;
    if (swept) {
        buffers.fixer.begin(scalar.channels, swept->before(), team_);
        advect_band(buffers.band, scalar.channels, *swept,
                    transport_of(scalar, advection, state_.velocity), team_);
    }
    AdvectionReport report = advect_by_kernel(scalar, advection);
    Ledger& ledger = state_.records_of(scalar).ledger;
    if (advection.retained != 1)
        ledger.faded +=
            scalar.integral((1.0 - advection.retained) * workers_.sum_totals(scalar.grid)[0]);
    if (swept) {
        const MassFixer::Balance balance{
            .retained = advection.retained,
            .incoming = advection.incoming,
            .intensive = scalar.spec().is_intensive(),
            .local = is_conservative(memory_.setup.scalar_scheme),
            .swells = state_.has_divergence_source,
            .open_loss = scalar.channels.size() == 1 ? std::optional(report.outflow) : std::nullopt,
            .leaves_open_regions = moves_through_open_side(*swept, advection)};
        const double lost = buffers.fixer.finish(scalar.channels, swept->before(), swept->after(),
                                                 buffers.band, balance, team_);
        if (balance.leaves_open_regions) report.outflow = lost;
    }
    ledger.outflow += scalar.integral(report.outflow);
    return {report.substeps, report.lagging};
}

AdvectionReport CpuBackend::advect_by_kernel(Scalar& scalar, const ScalarAdvection& advection) {
    const BorrowedSamples spare = borrow_spare(scalar);
    const bool needs_flux = scalars_need_face_flux(memory_.setup);
    const BorrowedSamples flux = needs_flux ? borrow_face_flux() : BorrowedSamples();
    const bool is_open = memory_.setup.has_open_side();
    const Transport through_faces =
        transport_of(scalar, advection, needs_flux ? face_flux() : state_.velocity);
    const double inflow = advection.brings_any() ? inflow_of(scalar.channels, through_faces) : 0;
    AdvectionReport report;
    if (is_conservative(memory_.setup.scalar_scheme)) {
        report = remap(scalar, advection, through_faces.velocity);
    } else {
        const std::span<Field> buffers = memory_.buffers_of(scalar.index).spare;
        const std::size_t count = scalar.channels.size();
        if (is_open) report.outflow = outflow_of(scalar.channels, through_faces);
        gather(memory_.setup.scalar_scheme, scalar.channels, buffers.first(count),
               buffers.last(count), transport_of(scalar, advection, state_.velocity), workers_);
        if (is_open) apply_inflow(scalar.channels, through_faces);
    }
    report.outflow -= inflow;
    return report;
}

AdvectionReport CpuBackend::remap(Scalar& scalar, const ScalarAdvection& advection,
                                  const Velocity& faces) {
    RemapBuffers& buffers =
        scalar.grid == memory_.setup.fine ? *memory_.fine_remap : *memory_.coarse_remap;
    Velocity& flux = memory_.velocity.face_flux;
    std::optional<ScopedSwap<Velocity>> swapped;
    if (buffers.courant.empty()) swapped.emplace(buffers.courant, flux);
    // The swap has moved a computed flux into `courant`, where it is converted in place.
    const Velocity& speeds = swapped && &faces == &flux ? buffers.courant : faces;
    const std::span<Field> spare = memory_.buffers_of(scalar.index).spare;
    return advect_conservative(scalar.channels, spare.first(scalar.channels.size()), buffers,
                               transport_of(scalar, advection, speeds), advection.x_first,
                               workers_);
}

// The kernels conserve the sum except at a Dirichlet edge, so its change is what those conduct.
void CpuBackend::diffuse(Scalar& scalar, const DiffusionPlan& plan) {
    if (plan.volumes) return diffuse_among_moving_bodies(scalar, plan);
    if (plan.surfaces) return diffuse_from_surfaces(scalar, plan);
    const bool conducts = scalar.boundary.has_dirichlet_edge();
    const double before = conducts ? sums(scalar).all : 0;
    diffuse_by_kernel(scalar, plan, solids_ ? &solids_->scalar_cuts(scalar.grid) : nullptr,
                      memory_.buffers_of(scalar.index).multigrid);
    if (conducts)
        state_.records_of(scalar).ledger.conducted += scalar.integral(before - sums(scalar).all);
}

void CpuBackend::diffuse_from_surfaces(Scalar& scalar, const DiffusionPlan& plan) {
    ScalarBuffers& buffers = memory_.buffers_of(scalar.index);
    const CutSamples& stencils = plan.surfaces->stencils();
    if (plan.solver == DiffusionSolver::multigrid &&
        std::exchange(buffers.surfaces_revision, plan.surfaces->revision()) !=
            plan.surfaces->revision())
        buffers.multigrid->update_solids(stencils, Patch::all_of(grid_));
    for (const Row row : rows_of(grid_)) stencils.impose_body_velocity(scalar.channels[0], row);
    scalar.channels[0].fill_ghosts();
    diffuse_by_kernel(scalar, plan, &stencils, buffers.multigrid);
}

void CpuBackend::diffuse_by_kernel(Scalar& scalar, const DiffusionPlan& plan,
                                   const CutSamples* cuts, std::optional<Helmholtz>& multigrid) {
    ScalarBuffers& buffers = memory_.buffers_of(scalar.index);
    const BorrowedSamples borrowed = borrow_spare(scalar);
    std::vector<Field>& spare = buffers.spare;
    for (Field& channel : scalar.channels) {
        if (plan.solver == DiffusionSolver::multigrid) {
            multigrid->solve(channel, plan.spread, cuts, spare[0], spare[1], workers_);
        } else if (plan.solver == DiffusionSolver::stages) {
            diffuse_in_stages(channel, plan, cuts, spare[0], spare[1], workers_);
        } else {
            const double mean = plan.restores_sum ? mean_of(channel, workers_) : 0;
            diffuse_by_sweeps(channel, plan, *buffers.sweeps, team_);
            if (plan.restores_sum) restore_mean(channel, mean, workers_);
        }
    }
}

// Explicit stages conserve the integral by themselves. Multigrid restores the plain sum instead.
void CpuBackend::diffuse_among_moving_bodies(Scalar& scalar, const DiffusionPlan& plan) {
    ScalarBuffers& buffers = memory_.buffers_of(scalar.index);
    FluidVolumes& volumes = *plan.volumes;
    const CutSamples& stencils = volumes.diffusion_stencils();
    std::optional<Helmholtz>& multigrid = buffers.cut_cell_multigrid;
    if (plan.solver == DiffusionSolver::multigrid) {
        if (!multigrid) multigrid.emplace(scalar.grid, scalar.boundary, true);
        multigrid->update_solids(stencils, [&](Row row) { return volumes.runs(row); });
    } else if (!scalar.boundary.has_dirichlet_edge()) {
        return diffuse_by_kernel(scalar, plan, &stencils, multigrid);
    }
    MassFixer::Balance balance{.local = false, .leaves_open_regions = true};
    for (int side = 0; side < max_sides; ++side)
        if (scalar.boundary.is_dirichlet(side))
            balance.incoming[side] =
                scalar.channels[0].boundary()[side / 2].ends.at(side % 2).value;
    buffers.fixer.begin(scalar.channels, volumes, team_);
    diffuse_by_kernel(scalar, plan, &stencils, multigrid);
    state_.records_of(scalar).ledger.conducted += scalar.integral(
        buffers.fixer.finish(scalar.channels, volumes, volumes, {}, balance, team_));
}

} // namespace whorl::cpu
