#pragma once

#include "gl/window.h"

#include <span>

namespace whorl::ui {

/// Dear ImGui, tied to a window.
class Gui {
public:
    explicit Gui(gl::Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// `scale` is window coordinates for each point. Fonts are made anew when it changes.
    void begin_frame(float scale, std::span<const gl::Event> events);
    /// Draws the frame's widgets over what is in the window.
    void end_frame();

private:
    gl::Window& window_;
    float scale_ = 0;
    float density_ = 0;
};

} // namespace whorl::ui
