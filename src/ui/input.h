#pragma once

#include "gl/window.h"
#include "ui/drag.h"
#include "ui/tiling.h"
#include "ui/workbench.h"

#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// What the widgets held at the end of the last frame.
struct WidgetHold {
    bool menu_open = false;
    bool typing = false;
    std::vector<Rect> cards{}; ///< What lies over the canvas and takes clicks.
};

/// Sends the window's events on to the actions and the brush. A drag belongs to where it began: one
/// from the panel or a menu never paints, and one from a canvas paints wherever it goes, as seen
/// from that canvas.
class Input {
public:
    void handle(std::span<const gl::Event> events, double elapsed, const Tiling& tiling,
                const WidgetHold& hold, Workbench& bench);

    /// Where the pointer is, if it is the canvas's to use.
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }
    [[nodiscard]] bool dragging() const { return drag_.active() && drag_button_; }

private:
    /// `free` says that the place is the canvas's to use.
    void on_move(Vec2 at, const Tiling& tiling, bool free, bool on_hover);
    void on_button(const gl::ButtonChanged& change, const Tiling& tiling, bool free);
    void begin_drag(Vec2 at, const Tiling& tiling, bool inks);
    void end_hover();

    Drag drag_;
    std::size_t tile_ = 0;           ///< Where the drag began.
    std::optional<int> drag_button_; ///< With none, a drag is a hover.
    std::optional<int> widget_button_;
    std::optional<Vec2> pointer_;
};

} // namespace whorl::ui
