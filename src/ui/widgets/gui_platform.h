#pragma once

#include "gl/window.h"

#include <memory>
#include <span>

namespace whorl::ui {

/// ImGui's platform back end, which gives it the window's size, the time and the input. Each kind
/// of system has its own. It needs ImGui's context for as long as it exists.
class GuiPlatform {
public:
    explicit GuiPlatform(gl::Window& window);
    GuiPlatform(const GuiPlatform&) = delete;
    GuiPlatform& operator=(const GuiPlatform&) = delete;
    ~GuiPlatform();

    /// The first line of the shaders of ImGui's renderer.
    [[nodiscard]] static const char* glsl_version();

    /// Call it just before `ImGui::NewFrame`.
    void new_frame(std::span<const gl::Event> events);
    /// Whether it has input for later frames, even if no more events come.
    [[nodiscard]] bool busy() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace whorl::ui
