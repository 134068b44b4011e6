// The GPU's operations for diffusion.
#include "cpu/backend/cpu_backend.h"
#include "gpu/backend/gpu_backend.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {
namespace {

void diffuse_by_sweeps(DeviceMemory& memory, DeviceField& field, const DiffusionPlan& plan) {
    gl::RenderTarget& old = memory.spare_for(field, 1);
    copy(memory.passes.device, field.target, old, field.spec.with_ghosts());
    relax(memory.passes,
          {field, old, memory.spare_for(field), nullptr, plan.neighbour_weight, plan.own_weight,
           plan.own_weight},
          {.count = plan.sweeps, .uses_diagonal = false});
}

/// `component` is the field's axis, if it is a component of the velocity.
void diffuse_in_stages(DeviceMemory& memory, DeviceField& field, const DiffusionPlan& plan,
                       std::optional<int> component) {
    gl::RenderTarget* last = &field.target;
    for (int j = 0; j < plan.coefficients.stages(); ++j) {
        Pass pass = memory.passes.pass("diffusion_stage", field.spec);
        memory.read_cut_laplacian(pass, component);
        pass.read("base", field)
            .read("last", *last)
            .set("last_weight", plan.coefficients.stage(j).last_weight)
            .set("number", plan.coefficients.stage(j).rate * plan.number)
            .set("min_mass", std::min(2 * plan.number, 0.125));
        last = &memory.spare_for(field, j % 2);
        pass.write(*last);
    }
    if (last != &field.target) std::swap(field.target, *last);
}

} // namespace

void GpuBackend::diffuse_velocity(const DiffusionPlan& plan) {
    for (const int axis : {0, 1}) {
        DeviceField& component = fields_.velocity.at(axis);
        if (plan.solver == DiffusionSolver::multigrid)
            memory_.diffusion->velocity.at(axis).solve(memory_, component, plan.spread);
        else if (plan.solver == DiffusionSolver::stages)
            diffuse_in_stages(memory_, component, plan, axis);
        else
            diffuse_by_sweeps(memory_, component, plan);
    }
}

void GpuBackend::diffuse(Scalar& scalar, const DiffusionPlan& plan) {
    DeviceField& field = *fields_.scalars[scalar.index];
    if (plan.solver == DiffusionSolver::multigrid &&
        !memory_.host.buffers_of(scalar.index).multigrid->unknowns().single_region()) {
        // Solids split the fluid into regions, and only the CPU's solver conserves each one's sum.
        download(field.target, scalar.channels);
        cpu::CpuBackend(memory_.host).diffuse(scalar, plan);
        return upload(scalar.channels, field);
    }
    // The passes conserve the sum except at a Dirichlet edge, so its change is what those conduct.
    double& conducted = state_.records_of(scalar).ledger.conducted;
    const auto enter_sum = [&](double sign) {
        if (!scalar.boundary.has_dirichlet_edge()) return;
        readback_.reduce_async(
            memory_.sums_pass(field, false), Patch::all_of(scalar.grid),
            [&, sign](const Totals& sums) { conducted += sign * scalar.integral(sums.x); });
    };
    enter_sum(1);
    diffuse_by_passes(scalar, plan);
    enter_sum(-1);
}

void GpuBackend::diffuse_by_passes(const Scalar& scalar, const DiffusionPlan& plan) {
    DeviceField& field = *fields_.scalars[scalar.index];
    if (plan.solver == DiffusionSolver::multigrid)
        return memory_.diffusion->scalars[scalar.index]->solve(memory_, field, plan.spread);
    if (plan.solver == DiffusionSolver::stages) return diffuse_in_stages(memory_, field, plan, {});
    if (!plan.restores_sum) return diffuse_by_sweeps(memory_, field, plan);
    // Truncated sweeps do not quite conserve the sum, so each channel is scaled back to it.
    const auto channel_sums = [&] { return readback_.reduce(memory_.sums_pass(field, true)); };
    const Totals before = channel_sums();
    diffuse_by_sweeps(memory_, field, plan);
    const Totals missing = before / channel_sums() - 1.0;
    glm::vec4 fractions(0);
    for (int k = 0; k < std::ssize(scalar.channels); ++k)
        if (std::abs(missing[k]) < 0.5) fractions[k] = static_cast<float>(missing[k]);
    passes_.combine_pass(field, fractions, field.target, 1).update(field, memory_.spare_for(field));
}

} // namespace whorl::gpu
