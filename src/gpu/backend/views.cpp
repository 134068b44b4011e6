// The GPU's views of the stored and the derived quantities.
#include "gpu/backend/gpu_backend.h"

namespace whorl::gpu {
namespace {

Pass channel_pass(const DeviceMemory& memory, const FieldSpec& spec, const gl::RenderTarget& target,
                  glm::vec4 channel, bool fills_solids = true, double origin = 0) {
    return memory.pass("view_channel", spec)
        .read("field", target)
        .set("channel", channel)
        .set("fills_solids", fills_solids)
        .set("origin", origin);
}

/// A quantity that derives from the velocity and the pressure gradient. The velocity from before
/// the projection (`raw_u`, `raw_v`) is recovered by adding dt ∇p back.
Pass derived_pass(const DeviceMemory& memory, const Scene& scene, Quantity quantity,
                  const gl::RenderTarget& current_pressure) {
    using enum Quantity;
    const Stage next = memory.state.next;
    const bool solving = memory.state.is_solving();
    const bool projected = next == Stage::carry || next == Stage::forces;
    const bool raw = quantity == raw_u || quantity == raw_v;
    const bool gradient = quantity == gradient_u || quantity == gradient_v;
    const bool adds_gradient =
        (raw || gradient) && (projected || (solving && (gradient || memory.state.solve.applied)));
    const glm::vec2 axis =
        unit_along(quantity == centred_v || quantity == raw_v || quantity == gradient_v ? 1 : 0);
    const double h = memory.x.spec.grid.h;
    return memory.pass("view_derived", memory.x.spec)
        .read("pressure", gradient ? current_pressure : memory.fields.pressure.target)
        .set("velocity_weights",
             raw || quantity == centred_u || quantity == centred_v ? axis : glm::vec2(0))
        .set("gradient_weights",
             axis * static_cast<float>(adds_gradient ? scene.time.step / (2 * h) : 0))
        // Before the solve, the residual is the whole divergence.
        .set("divergence_weight", quantity == divergence || quantity == residual ? 1 / h : 0)
        .set("vorticity_weight", quantity == curl ? 0.5 / h : 0);
}

Pass quantity_pass(DeviceMemory& memory, const Scene& scene, Quantity quantity) {
    using enum Quantity;
    constexpr glm::vec4 first(1, 0, 0, 0);
    const DeviceFields& fields = memory.fields;
    const FieldSpec& spec = memory.x.spec;
    if (const std::optional<ChannelIndex> found = find_channel(quantity)) {
        const std::optional<DeviceField>& field = fields.scalars[found->scalar];
        if (!field) return channel_pass(memory, spec, fields.pressure.target, glm::vec4(0));
        glm::vec4 channel(0);
        channel[static_cast<int>(found->channel)] = 1;
        return channel_pass(memory, field->spec, field->target, channel, true,
                            memory.state.find_scalar(found->scalar)->offset.origin);
    }
    const Stage next = memory.state.next;
    gl::RenderTarget& computed = memory.spare[1];
    if (quantity == residual && memory.state.solve.assembled && next != Stage::diffuse &&
        next != Stage::advect) {
        memory.pressure_system()
            .pass(memory.passes, "residual")
            .set("factor", -1 / (Poisson::open_weight * spec.grid.h))
            .write(computed);
        return channel_pass(memory, spec, computed, first, false);
    }
    const bool solving = memory.state.is_solving();
    const glm::vec4 applied(memory.state.solve.applied ? 1 : 0);
    if (solving) // This is the pressure of the current iterate, up to a constant.
        memory.passes
            .combine_pass(fields.pressure, applied, memory.x.target, spec.grid.h / scene.time.step)
            .write(computed);
    const gl::RenderTarget& current_pressure = solving ? computed : fields.pressure.target;
    if (quantity == pressure) return channel_pass(memory, spec, current_pressure, first);
    return derived_pass(memory, scene, quantity, current_pressure);
}

} // namespace

std::shared_ptr<const FieldTexture> GpuBackend::draw_view(const Scene& scene, Quantity quantity,
                                                          glm::ivec2 max_size, bool with_values) {
    const std::optional<ChannelIndex> found = find_channel(quantity);
    const bool fine = found && carried_scalars[found->scalar].is_on_fine_grid();
    const glm::ivec2 size =
        downsampled_size(FieldSpec{fine ? setup_.fine : setup_.flow}.cells(), max_size);
    Device::SharedTexture* const shared =
        passes_.device.acquire_shared_texture(size, passes_.scalar_format());
    if (!shared) return nullptr;
    quantity_pass(memory_, scene, quantity)
        .set("size", size)
        .write_texels(shared->target, {{0, 0}, size});
    std::vector<float>& values = shared->handle->values;
    values.resize(with_values ? static_cast<std::size_t>(size.x) * size.y : 0);
    shared->target.bind();
    if (with_values) glReadPixels(0, 0, size.x, size.y, GL_RED, GL_FLOAT, values.data());
    readback_.finish();
    return shared->handle;
}

} // namespace whorl::gpu
