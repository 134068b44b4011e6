#pragma once

#include "gl/window.h"
#include "ui/canvas/tiling.h"
#include "ui/tools/stroke_builder.h"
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
    bool in_use = false; ///< A widget is held, or some clicks have not yet reached the widgets.
    std::vector<Rect> cards{}; ///< The areas over the canvas that take clicks.
    double ui_scale = 1;       ///< Window coordinates per point of the interface.
};

/// Routes the window's events to the actions, the tools and the camera, and marks where each edit
/// ends. A gesture belongs to where it began: one that starts on a widget never paints, and one
/// that starts on a canvas keeps that canvas's coordinates wherever it goes.
///
/// Each finger or pen paints a stroke of its own, or acts as the left button for a tool that works
/// on objects. With such a tool, and in the 3D orbit view, two fingers move the camera instead.
class Input {
public:
    explicit Input(Workspace& workspace) : workspace_(workspace) {}

    void handle(std::span<const gl::Event> events, double elapsed, Tiling tiling,
                WidgetFocus focus);

    /// Returns where the pointer is, unless it is over a widget.
    [[nodiscard]] std::optional<Vec2> pointer() const { return pointer_; }
    [[nodiscard]] bool dragging() const { return button_.has_value(); }

private:
    /// A finger or a pen whose touch began on the canvas.
    struct Contact {
        /// It is undecided until it moves or is lifted, if a second finger would make it a pinch.
        enum class Role { undecided, brush, button, camera, ended };

        int id;
        gl::Touched::Tip tip;
        Vec2 start;
        Vec2 at;
        double pressure;
        std::size_t tile;
        Tool tool;
        double palette_shift;
        Role role = Role::undecided;
        StrokeBuilder stroke{};
    };

    void on(const gl::PointerMoved& move);
    void on(const gl::ButtonChanged& change);
    void on(const gl::Touched& touch);
    void on(const gl::KeyPressed& press);
    void on(const gl::Scrolled& scroll);
    void on(const gl::FilesDropped& drop);
    void on(gl::PointerLeft /*unused*/) { end_hover(), pointer_.reset(); }
    void on(gl::WindowChanged /*unused*/) {}
    void on(const gl::TextTyped& /*unused*/) {}
    void press(int button, Vec2 at);
    void release();
    void end_hover();
    /// Turns what the pointer has done so far into commands.
    void flush();
    /// Submits a stroke's new path. `held` is where the brush is, if it is down.
    void paint(Tool tool, const Brush& brush, StrokeBuilder& stroke, double elapsed,
               std::optional<Vec2> held);
    void warn_if_idle(Tool tool);
    void zoom(double factor, Vec2 about);
    void pan(Vec2 shift, std::size_t tile);
    /// In the 3D orbit view, the argument is ignored and the orbit of the display settings is used.
    void set_camera(const Camera& camera);
    void submit_stir(const Stir& stir);
    [[nodiscard]] bool is_on_canvas(Vec2 at) const;
    /// Whether a press at that position moves the camera instead of using the tool.
    [[nodiscard]] bool moves_camera(int button, Vec2 at, std::size_t tile) const;
    [[nodiscard]] PointerPress press_at(Vec2 at, std::size_t tile) const;
    [[nodiscard]] const Canvas& canvas(std::size_t tile) const {
        return tiling_.tiles()[std::min(tile, tiling_.tiles().size() - 1)];
    }
    /// Returns the canvas that the mouse's gesture began in.
    [[nodiscard]] const Canvas& canvas() const { return canvas(tile_); }

    void begin_contact(const gl::Touched& touch);
    void use_tool(Contact& contact);
    void move_contact(Contact& contact, Vec2 to);
    void end_contact(Contact& contact, bool cancelled);
    void pinch(Contact& moved, Vec2 to);
    void flush_contacts(double elapsed);

    Workspace& workspace_;
    live::LiveSession& live_ = workspace_.live;
    ViewState& view_ = workspace_.view;
    ToolState& tools_ = workspace_.tools;
    PanelState& panels_ = workspace_.panels;
    Tiling tiling_{{}, {1, 1}};
    WidgetFocus focus_;
    double elapsed_ = 0; ///< The frame's time, until a pointer movement has used it.
    StrokeBuilder stroke_;
    Tool tool_ = Tool::stir; ///< The tool and the tile that the gesture began with.
    std::size_t tile_ = 0;
    std::optional<int> button_; ///< The button that is held. Without one, a stroke is a hover.
    bool moving_camera_ = false;
    std::optional<int> widget_button_;
    bool release_pending_ = false; ///< Keys wait until the widgets have seen its release.
    std::deque<gl::Event> queued_events_;
    std::optional<Vec2> pointer_;
    Vec2 last_position_{0, 0}; ///< The pointer's position, even over a widget.
    std::vector<Contact> contacts_;
    int finger_count_ = 0; ///< How many fingers have touched the canvas so far.
};

} // namespace whorl::ui
