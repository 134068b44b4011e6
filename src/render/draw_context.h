#pragma once

#include "gl/program.h"
#include "render/flow.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace whorl::render {

/// The GL programs that have been compiled, each under the names of its source files and its
/// switches.
using ShaderCache = std::map<std::array<std::string, 4>, gl::Program>;

/// What all the draw calls of one picture share: its inputs, its target and the shaders.
struct DrawContext {
    ShaderCache& shaders;
    const Flow& flow;
    const DisplaySettings& display;
    gl::Viewport area; ///< The part of `framebuffer` that the picture fills.
    float scale;       ///< Pixels per point of the interface.
    bool fast;         ///< Whether a 3D scene is drawn less sharply, for speed.
    GLuint framebuffer = gl::bound_framebuffer();

    /// Begins a draw call with these files of `shaders/`, which are compiled on first use. Both
    /// stages are prefixed with common.glsl and then with `library`, if there is one. `switches`
    /// are lines of `#define`.
    [[nodiscard]] gl::DrawCall begin(const char* fragment, const char* vertex = "canvas.vert",
                                     const char* library = "",
                                     const std::string& switches = "") const;
    /// Defines DYE, DARK_INK and FIRE as the flow's appearance has them.
    [[nodiscard]] std::string ink_switches() const;
    /// The colour behind the ink, unless that is black or a picture, or is left out.
    [[nodiscard]] std::optional<Color> paper() const {
        return display.transparent || display.flames_only ? std::nullopt : flow.appearance.paper;
    }
    [[nodiscard]] bool is_dye() const {
        return flow.appearance.style == Style::dye && !display.flames_only;
    }
    /// Whether the ink may have bloom and rays.
    [[nodiscard]] bool shines() const { return !is_dye() && !display.flames_only; }
    /// Whether what is drawn over the ink has to be dark to be seen.
    [[nodiscard]] bool has_light_paper() const {
        const std::optional<Color> color = paper();
        return color && color->red + 2 * color->green + color->blue > 2.2;
    }
    /// Binds the framebuffer, and sets the viewport to `part`, which is relative to `area`.
    void set_viewport(const gl::Viewport& part) const;
    [[nodiscard]] gl::Viewport whole() const { return {{0, 0}, area.size}; }
    /// Runs a shader that would cover the whole picture, but only on the pixels of `part`.
    void draw_part(gl::DrawCall& draw, const gl::Viewport& part) const;
};

/// Limits a draw call to the `visible` part of the box, which is in fractions of it.
[[nodiscard]] inline gl::DrawCall showing(gl::DrawCall call, const Bounds& visible) {
    return call.set("view_corner", glm::vec2(visible.low))
        .set("view_size", glm::vec2(visible.high - visible.low));
}

/// Turns on the "over" operator, for colours with premultiplied alpha.
inline void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

} // namespace whorl::render
