#include "gpu/helmholtz.h"

#include "gpu/device_memory.h"

namespace whorl::gpu {
namespace {

Lattice lattice_of(const Poisson& poisson) {
    return {poisson.grid(), poisson.boundary()};
}

} // namespace

Helmholtz::Helmholtz(PassFactory& passes, cpu::Helmholtz& host, std::optional<int> component)
    : passes_(passes), host_(host), component_(component),
      correction_(passes.field(lattice_of(host.equation().poisson))),
      spare_(passes.sheet(correction_.lattice.grid)),
      weights_(weight_table(passes, host.equation().poisson)),
      multigrid_(passes, host.multigrid(), host.equation()), descent_(passes, correction_.lattice) {
}

void Helmholtz::reweigh(Patch patch, const Grid& flow) {
    const int scale = correction_.lattice.grid.rows / flow.rows;
    patch = {patch.low * scale, patch.high * scale};
    upload_weights(host_.equation().poisson, patch, *weights_);
    multigrid_.reweigh(patch);
}

void Helmholtz::solve(DeviceMemory& engine, DeviceField& field, double spread) {
    const std::optional<cpu::Unknowns::Whole> whole = host_.unknowns().whole();
    if (whole->samples == 0) return;
    host_.set_leak(leak_for(spread, field.lattice.grid));
    // The projection has left the faces of an outflow with values of their own.
    if (component_) engine.passes.combine(field, engine.spare_for(field), 1, field.sheet, 0);
    for (int index = 0; index < (field.lattice.is_ink ? 3 : 1); ++index)
        solve_channel({engine, field, index, *whole});
}

Pass Helmholtz::begin(const PassFactory& passes, Job job, const Lattice& lattice,
                      const Channel& channel) const {
    Pass pass = passes.pass(job, lattice);
    channel.engine.read_links(pass, component_);
    pass.read("field", channel.field)
        .read("weights", weights_ ? *weights_ : channel.field.sheet.texture())
        .set("masked", weights_.has_value())
        .set("channel", channel.index)
        .set("equilibrium", channel.equilibrium);
    return pass;
}

DiffusionConvergence::Opening Helmholtz::open(Channel& channel) const {
    Reader& reader = channel.engine.reader;
    const auto [held, driven, samples] = channel.whole;
    channel.equilibrium = held.value_or(0);
    // The first round finds the mean. The range is found around that, as the maxima start from
    // zero.
    for (int round = 0; round < 2 && !held; ++round) {
        Pass range = begin(passes_, Job::range_totals, correction_.lattice, channel);
        const Reader::Totals totals = reader.now(range, {false, true, true, false});
        channel.range = {channel.equilibrium - static_cast<float>(totals.y),
                         channel.equilibrium + static_cast<float>(totals.z)};
        if (round == 0) channel.equilibrium = static_cast<float>(totals.x / samples);
    }
    const bool less_mean =
        !held && crosses_the_box(host_.equation().poisson.leak(), correction_.lattice.grid);
    Pass pass = begin(passes_, Job::pull_totals, correction_.lattice, channel);
    const Reader::Totals sums = reader.now(pass);
    return {sums.x, sums.y,
            sums.z, samples * channel.equilibrium * channel.equilibrium,
            driven, less_mean ? samples : 0};
}

void Helmholtz::solve_channel(Channel channel) {
    const DiffusionConvergence::Opening opening = open(channel);
    if (opening.pull_squares == 0) return;
    const float leak = host_.equation().poisson.leak();
    DiffusionConvergence convergence(opening, leak);
    const glm::vec2 blend(convergence.pull_weight(), convergence.deviation_weight());
    begin(passes_, Job::pose_diffusion, correction_.lattice, channel)
        .set("blend", blend)
        .into(descent_.residual.sheet);
    passes_.combine(correction_, spare_, 0, descent_.residual.sheet, 0);
    descent_.curvature = 0;

    Reader& reader = channel.engine.reader;
    const System system{.x = correction_,
                        .b = descent_.residual.sheet,
                        .spare = spare_,
                        .weights = weights_ ? &*weights_ : nullptr,
                        .leak = leak};
    Reader::Totals sums(0);
    do {
        const double length = descent_.iterate(passes_, reader, multigrid_, system);
        Pass pass = begin(passes_, Job::correction_totals, correction_.lattice, channel);
        sums = reader.now(pass.read("correction", correction_)
                              .read("direction", descent_.direction)
                              .set("step_length", length)
                              .set("blend", opening.driven ? blend : glm::vec2(0, 1)));
    } while (convergence.goes_on({sums.x, sums.y, sums.z, sums.w}));
    apply(channel, convergence,
          opening.floating_samples > 0 ? sums.w / opening.floating_samples : 0);
}

void Helmholtz::apply(const Channel& channel, const DiffusionConvergence& convergence,
                      double correction_mean) const {
    const cpu::Bounds range = channel.range;
    const auto correcting = [&](const PassFactory& passes, Job job, const Lattice& lattice) {
        Pass pass = begin(passes, job, lattice, channel);
        pass.read("correction", correction_)
            .set("kept_share", convergence.kept_share())
            .set("correction_mean", correction_mean)
            .set("correction_weight", 1 / convergence.scale())
            .set("range", glm::vec3(range.lowest, range.highest, range.inverse()));
        return pass;
    };
    DeviceMemory& engine = channel.engine;
    Reader::Totals added(0);
    if (!channel.whole.held) {
        Pass pass = correcting(passes_, Job::excess_totals, correction_.lattice);
        added = engine.reader.now(pass);
    }
    correcting(engine.passes, Job::apply_diffusion, channel.field.lattice)
        .set("return_share", cpu::share_to_return({.sum = added.x, .slack = added.y}, range))
        .over(channel.field, engine.spare_for(channel.field));
}

DiffusionSystems::DiffusionSystems(PassFactory& fields, cpu::Memory& host)
    : passes(fields.device, host.setup, {fields.settings.passes, Precision::float32}) {
    passes.before_pass = [&fields](const Lattice& lattice) {
        if (fields.before_pass) fields.before_pass(lattice);
    };
    for (int axis = 0; axis < std::ssize(host.velocity.viscosity); ++axis)
        velocity.emplace_back(passes, host.velocity.viscosity[axis], axis);
    for (const ScalarSetup& scalar : host.setup.scalars)
        if (auto& system = host.scalars[scalar.index]->multigrid)
            scalars[scalar.index].emplace(passes, *system);
}

void DiffusionSystems::reweigh(Patch patch, const Grid& flow) {
    for (Helmholtz& component : velocity) component.reweigh(patch, flow);
    for (std::optional<Helmholtz>& scalar : scalars)
        if (scalar) scalar->reweigh(patch, flow);
}

} // namespace whorl::gpu
