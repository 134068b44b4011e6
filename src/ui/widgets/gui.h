#pragma once

#include "gl/window.h"
#include "ui/widgets/gui_platform.h"

#include <memory>
#include <span>

struct ImGuiContext;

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
    /// Whether it needs more frames even if no event comes, as it does after a flick.
    [[nodiscard]] bool needs_frames() const { return platform_.busy(); }

private:
    gl::Window& window_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    GuiPlatform platform_;
    float scale_ = 0;
    float density_ = 0;
};

} // namespace whorl::ui
