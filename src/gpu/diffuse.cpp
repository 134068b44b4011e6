// The GPU's operations for diffusion.
#include "cpu/backend/cpu_backend.h"
#include "gpu/gpu_backend.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {
namespace {

void diffuse_by_sweeps(DeviceMemory& memory, DeviceField& field, const DiffusionPlan& plan) {
    gl::RenderTarget& old = memory.spare_for(field, 1);
    copy(memory.passes.device, field.sheet, old, field.lattice.with_ghosts());
    relax(memory.passes,
          {field, old, memory.spare_for(field), nullptr, plan.neighbour_weight, plan.own_weight,
           plan.own_weight},
          {.count = plan.sweeps, .exact = false});
}

/// `component` is the field's axis, if it is one of the velocity.
void diffuse_in_stages(DeviceMemory& memory, DeviceField& field, const DiffusionPlan& plan,
                       std::optional<int> component) {
    gl::RenderTarget* last = &field.sheet;
    for (int j = 0; j < plan.coefficients.stages(); ++j) {
        Pass pass = memory.passes.pass(Job::diffuse, field.lattice);
        memory.read_links(pass, component);
        pass.read("base", field)
            .read("last", *last)
            .set("latest", plan.coefficients.stage(j).latest)
            .set("spread", plan.coefficients.stage(j).rate * plan.number)
            .set("least_mass", std::min(2 * plan.number, 0.125));
        last = &memory.spare_for(field, j % 2);
        pass.into(*last);
    }
    if (last != &field.sheet) std::swap(field.sheet, *last);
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
    if (plan.solver == DiffusionSolver::multigrid) {
        if (memory_.host.scalars[scalar.index]->multigrid->unknowns().whole())
            return memory_.diffusion->scalars[scalar.index]->solve(memory_, field, plan.spread);
        // Solids cut it into several parts, and only the CPU keeps the sum of each.
        download(field.sheet, scalar.channels);
        cpu::CpuBackend(memory_.host).diffuse(scalar, plan);
        return upload(scalar.channels, field);
    }
    if (plan.solver == DiffusionSolver::stages) return diffuse_in_stages(memory_, field, plan, {});
    if (!plan.restores_sum) return diffuse_by_sweeps(memory_, field, plan);
    const auto channel_sums = [&] {
        Pass pass = memory_.totals_pass(field, true);
        return memory_.reader.now(pass);
    };
    const Reader::Totals before = channel_sums();
    diffuse_by_sweeps(memory_, field, plan);
    const Reader::Totals missing = before / channel_sums() - 1.0;
    glm::vec4 fractions(0);
    for (int k = 0; k < std::ssize(scalar.channels); ++k)
        if (std::abs(missing[k]) < 0.5) fractions[k] = static_cast<float>(missing[k]);
    passes_.pass(Job::combine, field.lattice)
        .read("first", field)
        .read("second", field)
        .set("first_weights", fractions)
        .set("second_weight", 1.0)
        .set("constant", 0.0)
        .over(field, memory_.spare_for(field));
}

} // namespace whorl::gpu
