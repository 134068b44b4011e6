#pragma once

#include "base/field_texture.h"
#include "gl/program.h"
#include "gpu/solver.h"
#include "scene/engine.h"

#include <list>
#include <map>
#include <optional>
#include <string>

namespace whorl::gpu {

/// An OpenGL context, its capabilities, and the caches that outlive a change of grid: the compiled
/// programs and the shared textures. Its member functions need the context to be current.
class Device {
public:
    /// A texture that the renderer reads. It is in use while anyone else holds its `handle`.
    struct SharedTexture {
        gl::RenderTarget target;
        std::shared_ptr<FieldTexture> handle = std::make_shared<FieldTexture>();
        int idle = 0; ///< How many textures have been acquired since this one last was.
    };

    explicit Device(const Options& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// Compiles a program, or finds it in the cache. With no `vertex`, it is a compute shader.
    [[nodiscard]] const gl::Program& program(std::string_view name, const std::string& source,
                                             const std::string& vertex);
    [[nodiscard]] bool is_software() const { return whorl::is_software(renderer); }
    /// The free video memory, if the driver reports it.
    [[nodiscard]] std::optional<std::size_t> free_bytes() const;
    /// Returns a texture that is not in use, or null if there is no memory for a new one.
    [[nodiscard]] SharedTexture* acquire_shared_texture(glm::ivec2 size, GLint format);
    void release_idle_textures(int min_idle);

    const std::shared_ptr<gl::Context> context;
    const std::function<void(const PassTiming&)> on_pass_timed;
    std::function<void(std::int64_t cells)> before_pass; ///< If set, it is called as a pass begins.
    std::string renderer;
    int max_texture_size = 0;
    bool has_compute = false;
    bool renders_float32 = false;

private:
    std::function<std::size_t()> free_host_bytes_;
    std::map<std::string, gl::Program> programs_; ///< The key is the source text.
    std::list<SharedTexture> shared_textures_;    ///< The least recently used comes first.
};

/// Allocates and clears `target`. Returns whether the driver has the memory and can render to it.
[[nodiscard]] bool try_allocate(gl::RenderTarget& target, glm::ivec2 size, GLint format);

} // namespace whorl::gpu
