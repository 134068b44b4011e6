#include "gpu/helmholtz.h"

#include "gpu/diffuse.h"

namespace whorl::gpu {
namespace {

Lattice lattice_of(const cpu::Poisson& poisson) {
    return {poisson.grid(), poisson.boundary()};
}

} // namespace

Helmholtz::Helmholtz(Kit& kit, cpu::Helmholtz& host, std::optional<int> component)
    : kit_(kit), host_(host), component_(component),
      correction_(kit.field(lattice_of(host.equation().poisson))),
      spare_(kit.sheet(correction_.lattice.grid)),
      weights_(weight_table(kit, host.equation().poisson)),
      multigrid_(kit, host.multigrid(), host.equation()), descent_(kit, correction_.lattice) {}

void Helmholtz::reweigh(Patch patch, const Grid& flow) {
    const int scale = correction_.lattice.grid.rows / flow.rows;
    patch = {patch.low * scale, patch.high * scale};
    upload_weights(host_.equation().poisson, patch, *weights_);
    multigrid_.reweigh(patch);
}

void Helmholtz::solve(Engine& engine, Field& field, double spread) {
    const std::optional<cpu::Unknowns::Whole> whole = host_.unknowns().whole();
    if (!whole) return solve_on_host(engine, field, spread);
    if (whole->samples == 0) return;
    host_.set_leak(cpu::leak_for(spread, field.lattice.grid));
    // The projection has left the faces of an outflow with values of their own.
    if (component_) engine.kit.combine(field, engine.spare_for(field), 1, field.sheet, 0);
    for (int index = 0; index < (field.lattice.is_ink ? 3 : 1); ++index)
        solve_channel({engine, field, index, *whole});
}

void Helmholtz::solve_on_host(Engine& engine, Field& field, double spread) {
    cpu::Scratch& scratch = engine.host.scratch;
    const bool is_ink = field.lattice.is_ink;
    const auto channels =
        is_ink ? std::span<cpu::Field>(engine.state.ink) : std::span(&*engine.state.temperature, 1);
    const auto spare =
        is_ink ? std::span<cpu::Field>(scratch.ink) : std::span<cpu::Field>(scratch.heat->spare);
    download(field.sheet, channels);
    for (cpu::Field& channel : channels)
        host_.solve(channel, spread, is_ink ? &scratch.solids->ink : &scratch.solids->heat,
                    spare[0], spare[1], scratch.team);
    upload(channels, field);
}

Pass Helmholtz::begin(const Kit& kit, Job job, const Lattice& lattice,
                      const Channel& channel) const {
    Pass pass = kit.pass(job, lattice);
    read_links(pass, channel.engine, component_);
    pass.read("field", channel.field)
        .read("weights", weights_ ? *weights_ : channel.field.sheet.texture())
        .set("masked", weights_.has_value())
        .set("channel", channel.index)
        .set("equilibrium", channel.equilibrium);
    return pass;
}

cpu::DiffusionConvergence::Opening Helmholtz::open(Channel& channel) const {
    Reader& reader = channel.engine.reader;
    const auto [held, driven, samples] = channel.whole;
    channel.equilibrium = held.value_or(0);
    // The first round finds the mean. The range is found around that, as the maxima start from
    // zero.
    for (int round = 0; round < 2 && !held; ++round) {
        Pass range = begin(kit_, Job::range_totals, correction_.lattice, channel);
        const Reader::Totals totals = reader.now(range, {false, true, true, false});
        channel.range = {channel.equilibrium - static_cast<float>(totals.y),
                         channel.equilibrium + static_cast<float>(totals.z)};
        if (round == 0) channel.equilibrium = static_cast<float>(totals.x / samples);
    }
    const bool less_mean =
        !held && cpu::crosses_the_box(host_.equation().poisson.leak(), correction_.lattice.grid);
    Pass pass = begin(kit_, Job::pull_totals, correction_.lattice, channel);
    const Reader::Totals sums = reader.now(pass);
    return {sums.x, sums.y,
            sums.z, samples * channel.equilibrium * channel.equilibrium,
            driven, less_mean ? samples : 0};
}

void Helmholtz::solve_channel(Channel channel) {
    const cpu::DiffusionConvergence::Opening opening = open(channel);
    if (opening.pull_squares == 0) return;
    const float leak = host_.equation().poisson.leak();
    cpu::DiffusionConvergence convergence(opening, leak);
    const glm::vec2 blend(convergence.pull_weight(), convergence.deviation_weight());
    begin(kit_, Job::pose_diffusion, correction_.lattice, channel)
        .set("blend", blend)
        .into(descent_.residual.sheet);
    kit_.combine(correction_, spare_, 0, descent_.residual.sheet, 0);
    descent_.curvature = 0;

    Reader& reader = channel.engine.reader;
    const System system{.x = correction_,
                        .b = descent_.residual.sheet,
                        .spare = spare_,
                        .weights = weights_ ? &*weights_ : nullptr,
                        .leak = leak};
    Reader::Totals sums(0);
    do {
        const double length = descent_.iterate(kit_, reader, multigrid_, system);
        Pass pass = begin(kit_, Job::correction_totals, correction_.lattice, channel);
        sums = reader.now(pass.read("correction", correction_)
                              .read("direction", descent_.direction)
                              .set("step_length", length)
                              .set("blend", opening.driven ? blend : glm::vec2(0, 1)));
    } while (convergence.goes_on({sums.x, sums.y, sums.z, sums.w}));
    apply(channel, convergence,
          opening.floating_samples > 0 ? sums.w / opening.floating_samples : 0);
}

void Helmholtz::apply(const Channel& channel, const cpu::DiffusionConvergence& convergence,
                      double correction_mean) const {
    const cpu::Range range = channel.range;
    const auto correcting = [&](const Kit& kit, Job job, const Lattice& lattice) {
        Pass pass = begin(kit, job, lattice, channel);
        pass.read("correction", correction_)
            .set("kept_share", convergence.kept_share())
            .set("correction_mean", correction_mean)
            .set("correction_weight", 1 / convergence.scale())
            .set("range", glm::vec3(range.lowest, range.highest, range.inverse()));
        return pass;
    };
    Engine& engine = channel.engine;
    Reader::Totals added(0);
    if (!channel.whole.held) {
        Pass pass = correcting(kit_, Job::excess_totals, correction_.lattice);
        added = engine.reader.now(pass);
    }
    correcting(engine.kit, Job::apply_diffusion, channel.field.lattice)
        .set("return_share", cpu::share_to_return({.sum = added.x, .slack = added.y}, range))
        .over(channel.field, engine.spare_for(channel.field));
}

DiffusionSystems::DiffusionSystems(Kit& fields, const cpu::Layout& layout,
                                   cpu::DiffusionSystems& host)
    : kit(fields.device, layout, {fields.settings.passes, Precision::float32}) {
    kit.before_pass = [&fields](const Lattice& lattice) {
        if (fields.before_pass) fields.before_pass(lattice);
    };
    for (int axis = 0; axis < std::ssize(host.velocity); ++axis)
        velocity.emplace_back(kit, host.velocity[axis], axis);
    if (host.ink) ink.emplace(kit, *host.ink);
    if (host.heat) heat.emplace(kit, *host.heat);
}

void DiffusionSystems::reweigh(Patch patch, const Grid& flow) {
    for (Helmholtz& component : velocity) component.reweigh(patch, flow);
    if (ink) ink->reweigh(patch, flow);
    if (heat) heat->reweigh(patch, flow);
}

} // namespace whorl::gpu
