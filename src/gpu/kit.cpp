#include "gpu/kit.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::gpu {
namespace {

constexpr std::string_view coarser = R"(lower "grid.resolution" or "ink.scale")";

Scene::Gpu settle(const Device& device, const cpu::Layout& layout, Scene::Gpu wanted) {
    if (std::max(layout.ink.columns, layout.ink.rows) + 2 > device.largest_texture)
        throw RunError(fmt::format("a grid of {} × {} cells is past the limit of {} a side that "
                                   "the textures of {} have room for; {}",
                                   layout.ink.columns, layout.ink.rows, device.largest_texture - 2,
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

Kit::Kit(Device& owner, const cpu::Layout& layout, Scene::Gpu wanted)
    : device(owner), settings(settle(owner, layout, wanted)), flow_rows_(layout.flow.rows),
      kernels_(compile_kernels(owner, layout, settings)), free_bytes_(owner.free_bytes()) {}

gl::Target Kit::target(glm::ivec2 size, GLint format) {
    claim(size, format);
    gl::Target target;
    if (!give_storage(target, size, format)) run_out();
    return target;
}

gl::Target Kit::sheet(const Grid& grid, bool is_ink) {
    const GLint ink_format = settings.precision == Precision::float16 ? GL_RGBA16F : GL_RGBA32F;
    return target({grid.columns + 2, grid.rows + 2}, is_ink ? ink_format : scalar_format());
}

gl::Texture Kit::table(glm::ivec2 size, GLint format) {
    claim(size, format);
    gl::Texture table;
    table.reserve(size, format);
    if (glGetError() != GL_NO_ERROR) run_out();
    return table;
}

Pass Kit::pass(Job job, const Lattice& lattice, bool weighted) const {
    if (before_pass) before_pass(lattice);
    const Form form = weighted ? Form::weighted : lattice.is_ink ? Form::ink : Form::scalar;
    Pass pass(device, kernels_.at({job, form}), lattice, computes());
    pass.set("scale", std::max(lattice.grid.rows / flow_rows_, 1)).set("seed", seed);
    return pass;
}

void Kit::combine(Field& field, gl::Target& spare, double first_weight, const gl::Target& second,
                  double second_weight, double constant) const {
    pass(Job::combine, field.lattice)
        .read("first", first_weight == 0 ? second : field.sheet)
        .read("second", second)
        .set("first_weights", glm::vec4(static_cast<float>(first_weight)))
        .set("second_weight", second_weight)
        .set("constant", constant)
        .over(field, spare);
}

void Kit::claim(glm::ivec2 size, GLint format) {
    claimed_bytes_ += bytes_of(size, format);
    if (free_bytes_ && claimed_bytes_ > static_cast<double>(*free_bytes_)) run_out();
}

void Kit::run_out() const {
    throw RunError(fmt::format("{} is out of video memory at {:.0f} MB of textures; {}",
                               device.renderer, claimed_bytes_ / 0x1p20, coarser));
}

} // namespace whorl::gpu
