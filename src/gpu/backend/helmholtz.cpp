#include "gpu/backend/helmholtz.h"

#include "gpu/backend/device_memory.h"

namespace whorl::gpu {

Helmholtz::Helmholtz(PassFactory& passes, cpu::Helmholtz& host, std::optional<int> component)
    : passes_(passes), host_(host), component_(component),
      correction_(passes.field(spec_of(host.equation().poisson))),
      spare_(passes.field_target(correction_.spec.grid)),
      weights_(weight_table(passes, host.equation().poisson)),
      multigrid_(passes, host.multigrid(), host.equation()), cg_(passes, correction_.spec) {}

void Helmholtz::update_weights(Patch patch, const Grid& flow) {
    const int scale = correction_.spec.grid.rows / flow.rows;
    patch = {patch.low * scale, patch.high * scale};
    upload_weights(host_.equation().poisson, patch, *weights_);
    multigrid_.update_weights(patch);
}

void Helmholtz::solve(DeviceMemory& memory, DeviceField& field, double spread) {
    const std::optional<cpu::Unknowns::SingleRegion> region = host_.unknowns().single_region();
    if (region->samples == 0) return;
    host_.set_diagonal_shift(diagonal_shift_for(spread, field.spec.grid));
    // Refill the ghost cells, since the projection has changed the faces on an outflow.
    if (component_) memory.passes.combine(field, memory.spare_for(field), 1, field.target, 0);
    for (int index = 0; index < (field.spec.is_rgb ? 3 : 1); ++index)
        solve_channel({memory, field, index, *region});
}

Pass Helmholtz::begin(std::string_view name, const Channel& channel, bool writes_field) const {
    Pass pass = writes_field ? channel.memory.passes.pass(name, channel.field.spec)
                             : passes_.pass(name, correction_.spec);
    channel.memory.read_cut_laplacian(pass, component_);
    pass.read("field", channel.field)
        .read("weights", weights_ ? *weights_ : channel.field.target.texture())
        .set("has_weights", weights_.has_value())
        .set("channel", channel.index)
        .set("equilibrium", channel.equilibrium);
    return pass;
}

DiffusionConvergence::InitialSums Helmholtz::measure(Channel& channel) const {
    Readback& readback = channel.memory.readback;
    const auto [dirichlet, values_differ, samples] = channel.region;
    channel.equilibrium = dirichlet.value_or(0);
    // The first round finds the mean, and the second the range around it, as maxima start at zero.
    for (int round = 0; round < 2 && !dirichlet; ++round) {
        const Totals totals =
            readback.reduce(begin("reduce_helmholtz_range", channel), {false, true, true, false});
        channel.range = {channel.equilibrium - static_cast<float>(totals.y),
                         channel.equilibrium + static_cast<float>(totals.z)};
        if (round == 0) channel.equilibrium = static_cast<float>(totals.x / samples);
    }
    const bool removes_mean =
        !dirichlet &&
        diffuses_across_box(host_.equation().poisson.diagonal_shift(), correction_.spec.grid);
    const Totals sums = readback.reduce(begin("reduce_helmholtz_guess", channel));
    return {sums.x,        sums.y,
            sums.z,        samples * channel.equilibrium * channel.equilibrium,
            values_differ, removes_mean ? samples : 0};
}

void Helmholtz::solve_channel(Channel channel) {
    const DiffusionConvergence::InitialSums initial = measure(channel);
    if (initial.laplacian_squares == 0) return;
    const float shift = host_.equation().poisson.diagonal_shift();
    DiffusionConvergence convergence(initial, shift);
    const glm::vec2 rhs_weights(convergence.laplacian_weight(), convergence.deviation_weight());
    begin("helmholtz_rhs", channel).set("rhs_weights", rhs_weights).write(cg_.residual.target);
    passes_.clear(correction_, spare_);
    cg_.curvature = 0;

    Readback& readback = channel.memory.readback;
    const FivePointSystem system{.x = correction_,
                                 .b = cg_.residual.target,
                                 .spare = spare_,
                                 .weights = weights_ ? &*weights_ : nullptr,
                                 .diagonal_shift = shift};
    Totals sums(0);
    do {
        const double alpha = cg_.iterate(passes_, readback, multigrid_, system);
        sums = readback.reduce(begin("reduce_helmholtz_convergence", channel)
                                   .read("correction", correction_)
                                   .read("direction", cg_.direction)
                                   .set("step_length", alpha)
                                   .set("rhs_weights", initial.dirichlet_values_differ
                                                           ? rhs_weights
                                                           : glm::vec2(0, 1)));
    } while (convergence.needs_iteration({sums.x, sums.y, sums.z, sums.w}));
    write_solution(channel, convergence,
                   initial.neumann_samples > 0 ? sums.w / initial.neumann_samples : 0);
}

void Helmholtz::write_solution(const Channel& channel, const DiffusionConvergence& convergence,
                               double correction_mean) const {
    const cpu::ValueBounds range = channel.range;
    const auto solution_pass = [&](std::string_view name, bool writes_field) -> Pass {
        return begin(name, channel, writes_field)
            .read("correction", correction_)
            .set("theta", convergence.theta())
            .set("correction_mean", correction_mean)
            .set("correction_weight", 1 / convergence.scale())
            .set("range", glm::vec3(range.min, range.max, range.inverse_width()));
    };
    DeviceMemory& memory = channel.memory;
    Totals added(0);
    if (!channel.region.dirichlet_value)
        added = memory.readback.reduce(solution_pass("reduce_helmholtz_excess", false));
    solution_pass("helmholtz_update", true)
        .set("redistribution_factor",
             cpu::redistribution_factor({.sum = added.x, .headroom = added.y}, range))
        .update(channel.field, memory.spare_for(channel.field));
}

HelmholtzSolvers::HelmholtzSolvers(const PassFactory& fields, cpu::Memory& host)
    : passes(fields.device, host.setup, {fields.settings.passes, Precision::float32}) {
    for (int axis = 0; axis < std::ssize(host.velocity.viscosity); ++axis)
        velocity.emplace_back(passes, host.velocity.viscosity[axis], axis);
    for (const ScalarSetup& scalar : host.setup.scalars)
        if (auto& system = host.buffers_of(scalar.index).multigrid)
            scalars[scalar.index].emplace(passes, *system);
}

void HelmholtzSolvers::update_weights(Patch patch, const Grid& flow) {
    for (Helmholtz& component : velocity) component.update_weights(patch, flow);
    for (std::optional<Helmholtz>& scalar : scalars)
        if (scalar) scalar->update_weights(patch, flow);
}

} // namespace whorl::gpu
