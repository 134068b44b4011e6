#pragma once

#include "gl/window.h"

#include <array>
#include <deque>
#include <span>

namespace whorl::ui {

/// Owns the Dear ImGui context and its back ends for one window.
class Gui {
public:
    explicit Gui(gl::Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// `scale` is window coordinates per point. The fonts are rebuilt when it changes.
    void begin_frame(float scale, std::span<const gl::Event> events);
    /// Draws the frame's widgets over what is in the window.
    void end_frame();
    /// Whether a widget is held, or clicks are still waiting to be shown to the widgets.
    [[nodiscard]] bool in_use() const;

private:
    void replay_buttons(std::span<const gl::Event> events);

    gl::Window& window_;
    std::deque<gl::ButtonChanged> buttons_;
    std::array<bool, 2> held_{};
    glm::dvec2 pressed_at_{0, 0};
    float scale_ = 0;
    float density_ = 0;
};

} // namespace whorl::ui
