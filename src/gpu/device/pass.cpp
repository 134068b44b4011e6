#include "gpu/device/pass.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {
namespace {

template <class Work>
void timed(const Device& device, PassTiming timing, const Work& work) {
    if (!device.on_pass_timed) return work();
    timing.seconds = gpu_seconds(device, work);
    device.on_pass_timed(timing);
}

} // namespace

double gpu_seconds(const Device& device, const std::function<void()>& work) {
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
    // A software renderer defers timestamps until a flush, but runs compute shaders at once.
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

Pass::Pass(const Device& device, std::string_view name, const gl::Program& program,
           const FieldSpec& spec, bool compute)
    : device_(device), name_(name), draw_(program.begin()), spec_(spec), compute_(compute) {
    const auto& [x, y, z] = spec.boundary;
    set("cells", spec.cells()).set("periodic", glm::ivec2(x.periodic, y.periodic));
    set("sample_offset", glm::vec2(x.offset(), y.offset()));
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

void Pass::write(gl::RenderTarget& target, ComputedGhosts computed) {
    set_ghosts(computed);
    write_texels(target, texels_of(spec_.with_ghosts()));
}

void Pass::update(DeviceField& field, gl::RenderTarget& spare, ComputedGhosts computed) {
    write(spare, computed);
    std::swap(field.target, spare);
}

void Pass::update_patch(Patch patch, DeviceField& field, gl::RenderTarget& spare) {
    patch = spec_.with_dependent_ghosts(patch);
    const gl::Viewport texels = texels_of(patch);
    const Vec2 fraction = Vec2(texels.size) / Vec2(spare.texture().size());
    set_ghosts(ComputedGhosts::none);
    write_texels(spare, texels, fraction.x * fraction.y);
    if (fraction == Vec2(1))
        std::swap(field.target, spare);
    else
        copy(device_, spare, field.target, patch);
}

void Pass::update_tiles(int side, DeviceField& field, gl::RenderTarget& spare) {
    set_ghosts(ComputedGhosts::none);
    write_texels(spare, {{0, 0}, spec_.cells()}, 1, glm::ivec2(side));
    std::swap(field.target, spare);
}

void Pass::set_ghosts(ComputedGhosts computed) {
    constexpr float no_index = -9; // A rule with this index applies to no sample.
    std::array<glm::vec4, 4> rules{};
    glm::vec4 parabolic(0);
    glm::ivec2 first_sample(-1);
    for (int side = 0; side < 4; ++side) {
        const AxisBoundary& axis = spec_.boundary[side / 2];
        const int cells = spec_.cells()[side / 2];
        const Ghost ghost = side % 2 == 0 ? axis.low(cells) : axis.high(cells);
        rules.at(side) = glm::vec4(ghost.at, ghost.from, ghost.sign, ghost.constant);
        if (computed == ComputedGhosts::all ||
            (computed == ComputedGhosts::outflow_faces && axis.has_outflow_face(side % 2)))
            rules.at(side).x = no_index;
        parabolic[side] = ghost.parabolic ? 1 : 0;
        if (side % 2 == 0) first_sample[side / 2] = ghost.at;
    }
    set("ghosts", std::span<const glm::vec4>(rules))
        .set("parabolic", parabolic)
        .set("first_sample", first_sample);
}

void Pass::write_texels(gl::RenderTarget& target, const gl::Viewport& texels, double fraction,
                        glm::ivec2 work_group) {
    const gl::Texture& result = target.texture();
    const double bytes = fraction * bytes_read_ + bytes_of(texels.size, result.format());
    if (!compute_) {
        target.bind();
        glViewport(texels.corner.x, texels.corner.y, texels.size.x, texels.size.y);
        return timed(device_, {name_, spec_.cells(), bytes, 0}, [&] { draw_.strips(3, 1); });
    }
    set("first_texel", texels.corner).set("texel_count", texels.size);
    glBindImageTexture(0, result.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, result.format());
    const glm::ivec2 groups = (texels.size + work_group - 1) / work_group;
    timed(device_, {name_, spec_.cells(), bytes, 0}, [&] {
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
