#pragma once

#include "gl/window.h"
#include "ui/canvas/tiling.h"
#include "ui/tools/drag.h"
#include "ui/workspace.h"

#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// Which input the widgets had claimed at the end of the last frame.
struct WidgetFocus {
    bool menu_open = false;
    bool typing = false;
    bool in_use = false;       ///< A widget is held, or has yet to see some clicks.
    std::vector<Rect> cards{}; ///< The areas over the canvas that take clicks.
    double point = 1;          ///< The size of a point of the interface, in window coordinates.
};

/// Sends the window's events on to the actions, the tools and the camera, and says where one edit
/// ends. A drag belongs to where it began: one from the panel or a menu never paints, and one from
/// a canvas paints wherever it goes, as seen from that canvas.
class Input {
public:
    explicit Input(Workspace& workspace) : workspace_(workspace) {}

    void handle(std::span<const gl::Event> events, double elapsed, Tiling tiling,
                WidgetFocus focus);

    /// Returns where the pointer is, unless it is over a widget.
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }
    [[nodiscard]] bool dragging() const { return button_.has_value(); }

private:
    void on(const gl::PointerMoved& move);
    void on(const gl::ButtonChanged& change);
    void on(const gl::KeyPressed& press);
    void on(const gl::Scrolled& scroll);
    void on(const gl::FilesDropped& drop);
    void on(gl::PointerLeft /*unused*/) { end_hover(), pointer_.reset(); }
    void on(gl::WindowChanged /*unused*/) {}
    void press(int button, Vec2 at);
    void release();
    void end_hover();
    /// Turns what the pointer has done so far into commands.
    void flush();
    /// From an orbit, this takes the look's camera and ignores the argument.
    void set_camera(const Camera& camera);
    void submit_stir(const Stir& stir);
    /// Whether a point is on the canvas, with no widget over it.
    [[nodiscard]] bool is_free(Vec2 at) const;
    /// Whether a press there drags the view, and not a tool.
    [[nodiscard]] bool drags_view(int button, Vec2 at) const;
    [[nodiscard]] PointerPress press_at(Vec2 at) const;
    /// Returns the canvas that the drag began in.
    [[nodiscard]] const Canvas& canvas() const {
        return tiling_.tiles()[std::min(tile_, tiling_.tiles().size() - 1)];
    }

    Workspace& workspace_;
    live::LiveSession& live_ = workspace_.live;
    ViewState& view_ = workspace_.view;
    ToolState& tools_ = workspace_.tools;
    PanelState& panels_ = workspace_.panels;
    Tiling tiling_{{}, {1, 1}};
    WidgetFocus focus_;
    double elapsed_ = 0; ///< The part of this frame's time that no movement has been given yet.
    Drag drag_;
    Tool tool_ = Tool::stir; ///< The tool and the tile that the drag began with.
    std::size_t tile_ = 0;
    std::optional<int> button_; ///< With no button held, a drag is a hover.
    bool dragging_view_ = false;
    std::optional<int> widget_button_;
    bool widgets_behind_ = false; ///< The widgets have yet to see that button go up, so keys wait.
    std::deque<gl::Event> waiting_;
    std::optional<Vec2> pointer_;
    Vec2 last_{0, 0}; ///< Where the pointer is, even over a widget.
};

} // namespace whorl::ui
