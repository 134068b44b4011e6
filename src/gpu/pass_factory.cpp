#include "gpu/pass_factory.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::gpu {
namespace {

constexpr std::string_view coarser = R"(lower "grid.resolution" or "ink.scale")";

Scene::Gpu settle(const Device& device, const Discretization& setup, Scene::Gpu wanted) {
    if (std::max(setup.fine.columns, setup.fine.rows) + 2 > device.largest_texture)
        throw RunError(fmt::format("a grid of {} × {} cells is past the limit of {} a side that "
                                   "the textures of {} have room for; {}",
                                   setup.fine.columns, setup.fine.rows, device.largest_texture - 2,
                                   device.renderer, coarser));
    if (wanted.passes == Passes::compute && !device.has_compute)
        throw RunError(fmt::format(R"("gpu.passes" is "compute", and {} has no OpenGL 4.3; )"
                                   R"(set it to "auto")",
                                   device.renderer));
    if (wanted.passes == Passes::automatic)
        wanted.passes = device.has_compute ? Passes::compute : Passes::fragment;
    if (!device.draws_float32) wanted.precision = Precision::float16;
    return wanted;
}

} // namespace

PassFactory::PassFactory(Device& owner, const Discretization& setup, Scene::Gpu wanted)
    : device(owner), settings(settle(owner, setup, wanted)), flow_rows_(setup.flow.rows),
      kernels_(compile_kernels(owner, setup, settings)), free_bytes_(owner.free_bytes()) {}

gl::RenderTarget PassFactory::target(glm::ivec2 size, GLint format) {
    claim(size, format);
    gl::RenderTarget target;
    if (!give_storage(target, size, format)) run_out();
    return target;
}

gl::RenderTarget PassFactory::sheet(const Grid& grid, bool is_ink) {
    const GLint ink_format = settings.precision == Precision::float16 ? GL_RGBA16F : GL_RGBA32F;
    return target({grid.columns + 2, grid.rows + 2}, is_ink ? ink_format : scalar_format());
}

gl::Texture PassFactory::table(glm::ivec2 size, GLint format) {
    claim(size, format);
    gl::Texture table;
    table.reserve(size, format);
    if (glGetError() != GL_NO_ERROR) run_out();
    return table;
}

Pass PassFactory::pass(Job job, const Lattice& lattice, bool weighted) const {
    if (before_pass) before_pass(lattice);
    const Form form = weighted ? Form::weighted : lattice.is_ink ? Form::ink : Form::scalar;
    Pass pass(device, kernels_.at({job, form}), lattice, computes());
    pass.set("scale", std::max(lattice.grid.rows / flow_rows_, 1)).set("seed", seed);
    return pass;
}

void PassFactory::combine(DeviceField& field, gl::RenderTarget& spare, double first_weight,
                          const gl::RenderTarget& second, double second_weight,
                          double constant) const {
    pass(Job::combine, field.lattice)
        .read("first", first_weight == 0 ? second : field.sheet)
        .read("second", second)
        .set("first_weights", glm::vec4(static_cast<float>(first_weight)))
        .set("second_weight", second_weight)
        .set("constant", constant)
        .over(field, spare);
}

void PassFactory::claim(glm::ivec2 size, GLint format) {
    claimed_bytes_ += bytes_of(size, format);
    if (free_bytes_ && claimed_bytes_ > static_cast<double>(*free_bytes_)) run_out();
}

void PassFactory::run_out() const {
    throw RunError(fmt::format("{} is out of video memory at {:.0f} MB of textures; {}",
                               device.renderer, claimed_bytes_ / 0x1p20, coarser));
}

} // namespace whorl::gpu
