#include "gpu/device/pass_factory.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::gpu {
namespace {

constexpr std::string_view size_advice = R"(lower "grid.resolution" or "ink.scale")";

Scene::Gpu resolve_settings(const Device& device, const Discretization& setup, Scene::Gpu wanted) {
    if (std::max(setup.fine.columns, setup.fine.rows) + 2 > device.max_texture_size)
        throw RunError(fmt::format("a grid of {} × {} cells is past the limit of {} a side that "
                                   "the textures of {} have room for; {}",
                                   setup.fine.columns, setup.fine.rows, device.max_texture_size - 2,
                                   device.renderer, size_advice));
    if (wanted.passes == Passes::compute && !device.has_compute)
        throw RunError(fmt::format(R"("gpu.passes" is "compute", and {} has no OpenGL 4.3; )"
                                   R"(set it to "auto")",
                                   device.renderer));
    if (wanted.passes == Passes::automatic)
        wanted.passes = device.has_compute ? Passes::compute : Passes::fragment;
    if (!device.renders_float32) wanted.precision = Precision::float16;
    return wanted;
}

} // namespace

PassFactory::PassFactory(Device& owner, const Discretization& setup, Scene::Gpu wanted)
    : device(owner), settings(resolve_settings(owner, setup, wanted)), flow_rows_(setup.flow.rows),
      programs_(compile_passes(owner, setup, settings)), free_bytes_(owner.free_bytes()) {}

gl::RenderTarget PassFactory::target(glm::ivec2 size, GLint format) {
    count_allocation(size, format);
    gl::RenderTarget target;
    if (!try_allocate(target, size, format)) throw_out_of_memory();
    return target;
}

gl::RenderTarget PassFactory::field_target(const Grid& grid, bool is_rgb) {
    const GLint rgb_format = settings.precision == Precision::float16 ? GL_RGBA16F : GL_RGBA32F;
    return target({grid.columns + 2, grid.rows + 2}, is_rgb ? rgb_format : scalar_format());
}

gl::Texture PassFactory::table(glm::ivec2 size, GLint format) {
    count_allocation(size, format);
    gl::Texture table;
    table.reserve(size, format);
    if (glGetError() != GL_NO_ERROR) throw_out_of_memory();
    return table;
}

Pass PassFactory::pass(std::string_view name, const FieldSpec& spec, bool weighted) const {
    if (device.before_pass) device.before_pass(spec.grid.cells());
    const Variant channels = spec.is_rgb ? Variant::rgb : Variant::single_channel;
    const gl::Program& program = *programs_.at({name, weighted ? Variant::weighted : channels});
    Pass pass(device, name, program, spec, uses_compute());
    pass.set("refinement", std::max(spec.grid.rows / flow_rows_, 1)).set("seed", seed);
    return pass;
}

Pass PassFactory::combine_pass(const DeviceField& first, glm::vec4 first_weights,
                               const gl::RenderTarget& second, double second_weight,
                               double constant) const {
    return pass("combine", first.spec)
        .read("first", first_weights == glm::vec4(0) ? second : first.target)
        .read("second", second)
        .set("first_weights", first_weights)
        .set("second_weight", second_weight)
        .set("constant", constant);
}

void PassFactory::combine(DeviceField& field, gl::RenderTarget& spare, double own_weight,
                          const gl::RenderTarget& other, double other_weight,
                          double constant) const {
    const glm::vec4 own_weights(static_cast<float>(own_weight));
    combine_pass(field, own_weights, other, other_weight, constant).update(field, spare);
}

void PassFactory::count_allocation(glm::ivec2 size, GLint format) {
    allocated_bytes_ += bytes_of(size, format);
    if (free_bytes_ && allocated_bytes_ > static_cast<double>(*free_bytes_)) throw_out_of_memory();
}

void PassFactory::throw_out_of_memory() const {
    throw RunError(fmt::format("{} is out of video memory at {:.0f} MB of textures; {}",
                               device.renderer, allocated_bytes_ / 0x1p20, size_advice));
}

} // namespace whorl::gpu
