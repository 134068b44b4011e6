#include "gpu/device/device.h"

#include "whorl/error.h"

#include <algorithm>
#include <array>
#include <utility>

namespace whorl::gpu {
namespace {

bool has_extension(std::string_view name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; ++i)
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) return true;
    return false;
}

/// Waits for the renderer's last read, since OpenGL does not order the work of two contexts.
void wait_for_renderer(const FieldTexture& handle) {
    auto* const fence = static_cast<GLsync>(std::exchange(handle.read_fence, nullptr));
    if (!fence) return;
    glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
}

} // namespace

bool try_allocate(gl::RenderTarget& target, glm::ivec2 size, GLint format) {
    static_cast<void>(glGetError()); // Discard any earlier error.
    target.begin(size, {false, false}, format);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;
    // A driver may run out of memory only when the texture is first written.
    if (format == GL_RGBA32UI)
        glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
    else
        glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    return glGetError() == GL_NO_ERROR;
}

Device::Device(const Options& options)
    : context(options.context()), on_pass_timed(options.on_pass_timed),
      free_host_bytes_(options.cpu.free_memory) {
    const gl::Context::Use use(*context);
    const auto* const name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!name) throw RunError("its OpenGL context cannot be made current");
    renderer = name;
    glm::ivec2 version(0);
    glGetIntegerv(GL_MAJOR_VERSION, &version.x);
    glGetIntegerv(GL_MINOR_VERSION, &version.y);
    has_compute = GLAD_GL_VERSION_4_3 && 10 * version.x + version.y >= 43;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_size);
    gl::RenderTarget trial;
    renders_float32 =
        try_allocate(trial, {1, 1}, GL_R32F) && try_allocate(trial, {1, 1}, GL_RGBA32F);
}

Device::~Device() {
    const gl::Context::Use use(*context);
    glUseProgram(0); // The current program would otherwise not be deleted.
    programs_.clear();
    for (const SharedTexture& shared : shared_textures_) wait_for_renderer(*shared.handle);
    shared_textures_.clear();
}

const gl::Program& Device::program(std::string_view name, const std::string& source,
                                   const std::string& vertex) {
    return (vertex.empty() ? programs_.try_emplace(source, name, source)
                           : programs_.try_emplace(source, name, vertex, source))
        .first->second;
}

std::optional<std::size_t> Device::free_bytes() const {
    constexpr GLenum nvidia_dedicated_kilobytes = 0x9047;
    constexpr GLenum nvidia_free_kilobytes = 0x9049;
    constexpr GLenum amd_free_kilobytes = 0x87FC;
    if (is_software()) return free_host_bytes_ ? std::optional(free_host_bytes_()) : std::nullopt;
    std::array<GLint, 4> kilobytes{};
    GLint dedicated = 0;
    if (has_extension("GL_NVX_gpu_memory_info")) {
        glGetIntegerv(nvidia_free_kilobytes, kilobytes.data());
        glGetIntegerv(nvidia_dedicated_kilobytes, &dedicated);
    } else if (has_extension("GL_ATI_meminfo")) {
        glGetIntegerv(amd_free_kilobytes, kilobytes.data());
        dedicated = kilobytes[0];
    }
    // An integrated GPU uses system memory, but reports only its small dedicated part.
    constexpr GLint min_dedicated = 1 << 20;
    if (dedicated < min_dedicated) return std::nullopt;
    return std::size_t{1024} * kilobytes[0];
}

Device::SharedTexture* Device::acquire_shared_texture(glm::ivec2 size, GLint format) {
    for (SharedTexture& shared : shared_textures_) ++shared.idle;
    release_idle_textures(100);
    const auto found = std::ranges::find_if(shared_textures_, [&](const SharedTexture& shared) {
        const gl::Texture& texture = shared.target.texture();
        return shared.handle.use_count() == 1 && texture.size() == size &&
               texture.format() == format;
    });
    if (found != shared_textures_.end()) {
        wait_for_renderer(*found->handle);
        found->idle = 0;
        shared_textures_.splice(shared_textures_.end(), shared_textures_, found);
    } else if (SharedTexture fresh; try_allocate(fresh.target, size, format)) {
        *fresh.handle = {fresh.target.texture().name(), size, {}};
        shared_textures_.push_back(std::move(fresh));
    } else {
        return nullptr;
    }
    return &shared_textures_.back();
}

void Device::release_idle_textures(int min_idle) {
    shared_textures_.remove_if([&](const SharedTexture& shared) {
        const bool is_idle = shared.handle.use_count() == 1 && shared.idle >= min_idle;
        if (is_idle) wait_for_renderer(*shared.handle);
        return is_idle;
    });
}

} // namespace whorl::gpu
