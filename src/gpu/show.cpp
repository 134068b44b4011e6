#include "gpu/show.h"

#include "base/quantities.h"

namespace whorl::gpu {
namespace {

Pass channel_pass(const DeviceMemory& engine, const Lattice& lattice, const gl::RenderTarget& sheet,
                  glm::vec4 channel, bool fills = true, double origin = 0) {
    Pass pass = engine.pass(Job::show_field, lattice);
    pass.read("field", sheet).set("channel", channel).set("fills", fills).set("origin", origin);
    return pass;
}

/// What the CPU's `derive` makes of the velocity and the pressure's gradient.
Pass flow_pass(const DeviceMemory& engine, const Scene& scene, Quantity quantity,
               const gl::RenderTarget& so_far) {
    using enum Quantity;
    const Stage next = engine.state.next;
    const bool solving = next == Stage::solve || next == Stage::correct;
    const bool projected = next == Stage::carry || next == Stage::forces;
    const bool raw = quantity == raw_u || quantity == raw_v;
    const bool gradient = quantity == gradient_u || quantity == gradient_v;
    const bool rises =
        (raw || gradient) && (projected || (solving && (gradient || engine.state.solve.applied)));
    const glm::vec2 axis =
        unit_along(quantity == centred_v || quantity == raw_v || quantity == gradient_v ? 1 : 0);
    const double h = engine.x.lattice.grid.h;
    Pass pass = engine.pass(Job::show_flow, engine.x.lattice);
    pass.read("pressure", gradient ? so_far : engine.fields.pressure.sheet)
        .set("per_velocity",
             raw || quantity == centred_u || quantity == centred_v ? axis : glm::vec2(0))
        .set("per_rise", axis * static_cast<float>(rises ? scene.time.step / (2 * h) : 0))
        // With no pressure to answer it, all of the divergence is left.
        .set("per_outflow", quantity == divergence || quantity == residual ? 1 / h : 0)
        .set("per_circulation", quantity == curl ? 0.5 / h : 0);
    return pass;
}

Pass showing(DeviceMemory& engine, const Scene& scene, Quantity quantity) {
    using enum Quantity;
    constexpr glm::vec4 first(1, 0, 0, 0);
    const DeviceFields& fields = engine.fields;
    const Lattice& lattice = engine.x.lattice;
    if (const std::optional<ChannelIndex> found = find_channel(quantity)) {
        const std::optional<DeviceField>& field = fields.scalars[found->scalar];
        if (!field) return channel_pass(engine, lattice, fields.pressure.sheet, glm::vec4(0));
        glm::vec4 channel(0);
        channel[static_cast<int>(found->channel)] = 1;
        return channel_pass(engine, field->lattice, field->sheet, channel, true,
                            engine.state.find_scalar(found->scalar)->offset.origin);
    }
    const Stage next = engine.state.next;
    gl::RenderTarget& worked_out = engine.spare[1];
    if (quantity == residual && engine.state.solve.assembled && next != Stage::diffuse &&
        next != Stage::advect) {
        engine.equation()
            .pass(engine.passes, Job::residual, lattice)
            .set("gain", -1 / (Poisson::open_weight * lattice.grid.h))
            .into(worked_out);
        return channel_pass(engine, lattice, worked_out, first, false);
    }
    const bool solving = next == Stage::solve || next == Stage::correct;
    if (solving) // The pressure that the solve has come to, with some constant added.
        engine.passes.pass(Job::combine, lattice)
            .read("first", fields.pressure)
            .read("second", engine.x)
            .set("first_weights", glm::vec4(engine.state.solve.applied ? 1 : 0))
            .set("second_weight", lattice.grid.h / scene.time.step)
            .set("constant", 0.0)
            .into(worked_out);
    const gl::RenderTarget& so_far = solving ? worked_out : fields.pressure.sheet;
    if (quantity == pressure) return channel_pass(engine, lattice, so_far, first);
    return flow_pass(engine, scene, quantity, so_far);
}

} // namespace

std::shared_ptr<const FieldTexture> show(DeviceMemory& engine, const Scene& scene,
                                         Quantity quantity, glm::ivec2 finest, bool with_values) {
    const glm::ivec2 size = downsampled_size(
        Lattice{is_ink(quantity) ? engine.host.setup.fine : engine.host.setup.flow}.cells(),
        finest);
    Device::Slide* const slide =
        engine.passes.device.take_slide(size, engine.passes.scalar_format());
    if (!slide) return nullptr;
    showing(engine, scene, quantity).set("size", size).onto(slide->target, {{0, 0}, size});
    std::vector<float>& values = slide->loan->values;
    values.resize(with_values ? static_cast<std::size_t>(size.x) * size.y : 0);
    slide->target.bind();
    if (with_values) glReadPixels(0, 0, size.x, size.y, GL_RED, GL_FLOAT, values.data());
    engine.reader.settle();
    return slide->loan;
}

} // namespace whorl::gpu
