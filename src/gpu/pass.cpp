#include "gpu/pass.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {
namespace {

/// The group of shaders/passes/parts/main.glsl.
constexpr glm::ivec2 usual_group(32, 8);

template <class Work>
void timed(const Device& device, Timing timing, const Work& work) {
    if (!device.watch) return work();
    timing.seconds = seconds_of(device, work);
    device.watch(timing);
}

} // namespace

double seconds_of(const Device& device, const std::function<void()>& work) {
    const auto stamp = [] {
        auto query =
            gl::Handle::generate(glGenQueries, [](GLuint name) { glDeleteQueries(1, &name); });
        glQueryCounter(query.name(), GL_TIMESTAMP);
        return query;
    };
    const auto nanoseconds_at = [](const gl::Handle& query) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &nanoseconds);
        return nanoseconds;
    };
    const gl::Handle before = stamp();
    // A software renderer stamps a time only when its queue is run, and runs compute shaders at
    // once.
    if (device.is_software()) glFinish();
    work();
    const gl::Handle after = stamp();
    return 1e-9 * static_cast<double>(nanoseconds_at(after) - nanoseconds_at(before));
}

double bytes_of(glm::ivec2 size, GLint format) {
    const double texels = 1.0 * size.x * size.y;
    switch (format) {
    case GL_R8: return texels;
    case GL_R16F: return 2 * texels;
    case GL_R32F: return 4 * texels;
    case GL_RG32F:
    case GL_RGBA16F: return 8 * texels;
    default: return 16 * texels;
    }
}

Pass::Pass(const Device& device, const Kernel& kernel, const Lattice& lattice, bool compute)
    : device_(device), name_(kernel.name), draw_(kernel.program->begin()), lattice_(lattice),
      compute_(compute) {
    const auto& [x, y, z] = lattice.boundary;
    set("cells", lattice.cells()).set("wraps", glm::ivec2(x.periodic, y.periodic));
    set("offset", glm::vec2(x.offset(), y.offset()));
}

Pass& Pass::read(const char* name, const gl::Texture& texture) {
    if (!draw_.has_uniform(name)) return *this;
    draw_.set(name, texture);
    const auto end = inputs_.begin() + input_count_;
    if (std::find(inputs_.begin(), end, texture.name()) != end) return *this;
    inputs_.at(input_count_++) = texture.name();
    bytes_read_ += bytes_of(texture.size(), texture.format());
    return *this;
}

void Pass::into(gl::RenderTarget& sheet, Kept kept) {
    set_ghosts(kept);
    onto(sheet, texels_of(lattice_.with_ghosts()));
}

void Pass::over(DeviceField& field, gl::RenderTarget& spare, Kept kept) {
    into(spare, kept);
    std::swap(field.sheet, spare);
}

void Pass::within(Patch patch, DeviceField& field, gl::RenderTarget& spare) {
    patch = lattice_.reach_of(patch);
    const gl::Viewport texels = texels_of(patch);
    const Vec2 share = Vec2(texels.size) / Vec2(spare.texture().size());
    set_ghosts(Kept::none);
    onto(spare, texels, share.x * share.y);
    if (share == Vec2(1))
        std::swap(field.sheet, spare);
    else
        copy(device_, spare, field.sheet, patch);
}

void Pass::in_tiles(int side, DeviceField& field, gl::RenderTarget& spare) {
    set_ghosts(Kept::none);
    launch(spare, {{0, 0}, lattice_.cells()}, glm::ivec2(side), 1);
    std::swap(field.sheet, spare);
}

void Pass::onto(gl::RenderTarget& target, const gl::Viewport& texels, double share) {
    launch(target, texels, usual_group, share);
}

void Pass::set_ghosts(Kept kept) {
    constexpr float nowhere = -9;
    std::array<glm::vec4, 4> rules{};
    glm::vec4 parabolic(0);
    glm::ivec2 lowest(-1);
    for (int side = 0; side < 4; ++side) {
        const AxisBoundary& axis = lattice_.boundary[side / 2];
        const int cells = lattice_.cells()[side / 2];
        const Ghost ghost = side % 2 == 0 ? axis.low(cells) : axis.high(cells);
        rules.at(side) = glm::vec4(ghost.at, ghost.from, ghost.sign, ghost.add);
        if (kept == Kept::all || (kept == Kept::outflow && axis.has_free_face(side % 2)))
            rules.at(side).x = nowhere;
        parabolic[side] = ghost.parabolic ? 1 : 0;
        if (side % 2 == 0) lowest[side / 2] = ghost.at;
    }
    set("ghosts", std::span<const glm::vec4>(rules))
        .set("parabolic", parabolic)
        .set("lowest", lowest);
}

void Pass::launch(gl::RenderTarget& target, const gl::Viewport& texels, glm::ivec2 group,
                  double share) {
    const gl::Texture& result = target.texture();
    const double bytes = share * bytes_read_ + bytes_of(texels.size, result.format());
    if (!compute_) {
        target.bind();
        glViewport(texels.corner.x, texels.corner.y, texels.size.x, texels.size.y);
        return timed(device_, {name_, lattice_.cells(), bytes, 0}, [&] { draw_.strips(3, 1); });
    }
    set("first_texel", texels.corner).set("texel_count", texels.size);
    glBindImageTexture(0, result.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, result.format());
    const glm::ivec2 groups = (texels.size + group - 1) / group;
    timed(device_, {name_, lattice_.cells(), bytes, 0}, [&] {
        glDispatchCompute(groups.x, groups.y, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                        GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    });
}

void copy(const Device& device, const gl::RenderTarget& from, gl::RenderTarget& to, Patch patch) {
    const gl::Viewport texels = texels_of(patch);
    const gl::Texture& result = to.texture();
    from.bind();
    glBindTexture(GL_TEXTURE_2D, result.name());
    timed(device, {"copy", result.size() - 2, 2 * bytes_of(texels.size, result.format()), 0}, [&] {
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, texels.corner.x, texels.corner.y, texels.corner.x,
                            texels.corner.y, texels.size.x, texels.size.y);
    });
}

} // namespace whorl::gpu
