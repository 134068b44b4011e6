#pragma once

#include "gl/window.h"
#include "ui/drag.h"
#include "ui/tiling.h"
#include "ui/workbench.h"

#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// What the widgets held at the end of the last frame.
struct WidgetHold {
    bool menu_open = false;
    bool typing = false;
    bool in_use = false;       ///< One is held, or there are clicks that they have yet to see.
    std::vector<Rect> cards{}; ///< What lies over the canvas and takes clicks.
    double point = 1;          ///< Window coordinates for each point of the interface.
};

/// Sends the window's events on to the actions, the tools and the camera, and says where one edit
/// ends. A drag belongs to where it began: one from the panel or a menu never paints, and one from
/// a canvas paints wherever it goes, as seen from that canvas.
class Input {
public:
    void handle(std::span<const gl::Event> events, double elapsed, Tiling tiling,
                const WidgetHold& hold, Workbench& bench);

    /// Where the pointer is, if it is the canvas's to use.
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }
    [[nodiscard]] bool dragging() const { return button_.has_value(); }

private:
    /// What `handle` was given.
    struct Frame {
        double elapsed; ///< Less what a movement has already been given.
        Tiling tiling;
        const WidgetHold& hold;
        Workbench& bench;

        /// Whether a place is the canvas's to use.
        [[nodiscard]] bool is_free(Vec2 at) const;
        [[nodiscard]] bool orbits() const { return tiling.tiles().front().orbits(); }
        /// From an orbit, the camera is the look's and not this one.
        void aim(const Camera& camera);
        /// Sends a stir that was made in the picture.
        void stir(const Stir& stir);
    };

    void on(const gl::PointerMoved& move, Frame& frame);
    void on(const gl::ButtonChanged& change, Frame& frame);
    void on(const gl::KeyPressed& press, Frame& frame);
    void on(const gl::Scrolled& scroll, Frame& frame);
    void on(const gl::FilesDropped& drop, Frame& frame);
    void on(gl::PointerLeft /*unused*/, Frame& frame);
    void on(gl::WindowChanged /*unused*/, Frame& /*unused*/) {}
    void press(int button, Vec2 at, Frame& frame);
    /// Whether a press there takes hold of the view, and not of a tool.
    [[nodiscard]] bool steers(int button, Vec2 at, const Frame& frame) const;
    void release(Frame& frame);
    void end_hover(Frame& frame);
    /// Turns what the pointer has done so far into commands.
    void flush(Frame& frame);
    [[nodiscard]] const Canvas& canvas(const Frame& frame) const;

    Drag drag_;
    Tool tool_ = Tool::stir;    ///< That the drag began with.
    std::size_t tile_ = 0;      ///< Where it began.
    std::optional<int> button_; ///< With none, a drag is a hover.
    bool steering_ = false;     ///< That button moves the view.
    std::optional<int> widget_button_;
    bool widgets_behind_ = false; ///< They have yet to see that button go up, so keys wait.
    std::deque<gl::Event> waiting_;
    std::optional<Vec2> pointer_;
    Vec2 last_{0, 0}; ///< Where the pointer is, whoever's it is.
};

} // namespace whorl::ui
