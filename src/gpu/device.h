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

/// A context, what it can do, and what is kept in it from one engine to the next. But for the
/// constructor and the destructor, its members need the context to be in use.
class Device {
public:
    /// A texture that is lent to the renderer.
    struct Slide {
        gl::RenderTarget target;
        std::shared_ptr<FieldTexture> loan = std::make_shared<FieldTexture>();
        int idle = 0; ///< Slides that have been taken since it was.
    };

    explicit Device(const Options& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// Compiled once. With no `vertex`, it is a compute shader.
    [[nodiscard]] const gl::Program& program(std::string_view name, const std::string& source,
                                             const std::string& vertex);
    [[nodiscard]] bool is_software() const { return whorl::is_software(renderer); }
    /// As far as the driver says.
    [[nodiscard]] std::optional<std::size_t> free_bytes() const;
    /// One that nothing else holds. Null if there is no room.
    [[nodiscard]] Slide* take_slide(glm::ivec2 size, GLint format);
    void drop_idle_slides(int patience);

    const std::shared_ptr<gl::Context> context;
    const std::function<void(const Timing&)> watch;
    std::string renderer;
    int largest_texture = 0;
    bool has_compute = false;
    bool draws_float32 = false;

private:
    std::function<std::size_t()> free_host_bytes_;
    std::map<std::string, gl::Program> programs_; ///< By source.
    std::list<Slide> slides_;                     ///< The one that was taken last is last.
};

/// Sizes `target`. Returns whether the driver has the room, and can draw to it.
[[nodiscard]] bool give_storage(gl::RenderTarget& target, glm::ivec2 size, GLint format);

} // namespace whorl::gpu
