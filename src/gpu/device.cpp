#include "gpu/device.h"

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

/// OpenGL does not order the work of two contexts by itself.
void wait_for_borrower(const FieldTexture& loan) {
    auto* const fence = static_cast<GLsync>(std::exchange(loan.read_fence, nullptr));
    if (!fence) return;
    glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
}

} // namespace

bool give_storage(gl::RenderTarget& target, glm::ivec2 size, GLint format) {
    static_cast<void>(glGetError()); // An earlier one says nothing of this texture.
    target.begin(size, {false, false}, format);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;
    // A driver may find that it has no room only when the texture is first written.
    if (format == GL_RGBA32UI)
        glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
    else
        glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    return glGetError() == GL_NO_ERROR;
}

Device::Device(const Options& options)
    : context(options.context()), watch(options.watch), free_host_bytes_(options.cpu.free_memory) {
    const gl::Context::Use use(*context);
    const auto* const name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!name) throw RunError("its OpenGL context cannot be made current");
    renderer = name;
    glm::ivec2 version(0);
    glGetIntegerv(GL_MAJOR_VERSION, &version.x);
    glGetIntegerv(GL_MINOR_VERSION, &version.y);
    has_compute = GLAD_GL_VERSION_4_3 && 10 * version.x + version.y >= 43;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture);
    gl::RenderTarget trial;
    draws_float32 = give_storage(trial, {1, 1}, GL_R32F) && give_storage(trial, {1, 1}, GL_RGBA32F);
}

Device::~Device() {
    const gl::Context::Use use(*context);
    glUseProgram(0); // Or the last would live on.
    programs_.clear();
    for (const Slide& slide : slides_) wait_for_borrower(*slide.loan);
    slides_.clear();
}

const gl::Program& Device::program(std::string_view name, const std::string& source,
                                   const std::string& vertex) {
    return (vertex.empty() ? programs_.try_emplace(source, name, source)
                           : programs_.try_emplace(source, name, vertex, source))
        .first->second;
}

std::optional<std::size_t> Device::free_bytes() const {
    constexpr GLenum nvidia_own_kilobytes = 0x9047;
    constexpr GLenum nvidia_free_kilobytes = 0x9049;
    constexpr GLenum amd_free_kilobytes = 0x87FC;
    if (is_software()) return free_host_bytes_ ? std::optional(free_host_bytes_()) : std::nullopt;
    std::array<GLint, 4> kilobytes{};
    GLint own = 0;
    if (has_extension("GL_NVX_gpu_memory_info")) {
        glGetIntegerv(nvidia_free_kilobytes, kilobytes.data());
        glGetIntegerv(nvidia_own_kilobytes, &own);
    } else if (has_extension("GL_ATI_meminfo")) {
        glGetIntegerv(amd_free_kilobytes, kilobytes.data());
        own = kilobytes[0];
    }
    // A chip that borrows the system's memory reports only the little that is its own.
    constexpr GLint least_card = 1 << 20;
    if (own < least_card) return std::nullopt;
    return std::size_t{1024} * kilobytes[0];
}

Device::Slide* Device::take_slide(glm::ivec2 size, GLint format) {
    for (Slide& slide : slides_) ++slide.idle;
    drop_idle_slides(100);
    const auto found = std::ranges::find_if(slides_, [&](const Slide& slide) {
        const gl::Texture& texture = slide.target.texture();
        return slide.loan.use_count() == 1 && texture.size() == size && texture.format() == format;
    });
    if (found != slides_.end()) {
        wait_for_borrower(*found->loan);
        found->idle = 0;
        slides_.splice(slides_.end(), slides_, found);
    } else if (Slide fresh; give_storage(fresh.target, size, format)) {
        *fresh.loan = {fresh.target.texture().name(), size, {}};
        slides_.push_back(std::move(fresh));
    } else {
        return nullptr;
    }
    return &slides_.back();
}

void Device::drop_idle_slides(int patience) {
    slides_.remove_if([&](const Slide& slide) {
        const bool is_idle = slide.loan.use_count() == 1 && slide.idle >= patience;
        if (is_idle) wait_for_borrower(*slide.loan);
        return is_idle;
    });
}

} // namespace whorl::gpu
