#pragma once

#include "gl/window.h"
#include "ui/canvas.h"
#include "ui/drag.h"
#include "ui/workbench.h"

#include <optional>
#include <span>

namespace whorl::ui {

/// What the widgets held at the end of the last frame.
struct WidgetHold {
    bool menu_open = false;
    bool typing = false;
};

/// Sends the window's events on to the actions and the brush. A drag belongs to where it began: one
/// from the panel or a menu never paints, and one from the canvas paints wherever it goes.
class Input {
public:
    void handle(std::span<const gl::Event> events, double elapsed, const Canvas& canvas,
                WidgetHold hold, Workbench& bench);

    /// Where the pointer is, if it is the canvas's to use.
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }
    [[nodiscard]] bool dragging() const { return drag_.active() && drag_button_; }

private:
    void on_move(Vec2 at, const Canvas& canvas, bool blocked, const Workbench& bench);
    void on_button(const gl::ButtonChanged& change, const Canvas& canvas, bool blocked);
    void end_hover();

    Drag drag_;
    std::optional<int> drag_button_; ///< With none, a drag is a hover.
    std::optional<int> widget_button_;
    std::optional<Vec2> pointer_;
};

} // namespace whorl::ui
