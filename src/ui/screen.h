#pragma once

#include "gl/window.h"
#include "render/renderer.h"
#include "ui/gui.h"
#include "ui/input.h"
#include "ui/workbench.h"

#include <optional>
#include <span>

namespace whorl::ui {

/// All that is in the window: the canvas, what lies over it, and the panel.
class Screen {
public:
    /// Shows the window, sized so that the box fills the room beside the panel.
    Screen(gl::Window& window, Workbench& bench);

    /// Takes input, lets `elapsed` seconds pass, and draws into the back buffer. If a screenshot
    /// was asked for, returns it: the canvas with its legend and nothing else. That frame has no
    /// panel.
    [[nodiscard]] std::optional<Picture> frame(std::span<const gl::Event> events, double elapsed);

private:
    [[nodiscard]] float scale() const;
    [[nodiscard]] Canvas canvas() const;
    [[nodiscard]] gl::Viewport viewport() const;
    void draw_widgets(bool for_screenshot);
    void draw_flow(const gl::Viewport& area);

    gl::Window& window_;
    Workbench& bench_;
    Gui gui_;
    render::Renderer renderer_;
    Input input_;
    WidgetHold hold_;
};

} // namespace whorl::ui
