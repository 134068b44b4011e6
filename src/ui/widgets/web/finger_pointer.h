#pragma once

#include "gl/events.h"

#include <deque>
#include <optional>

struct ImGuiWindow;

namespace whorl::ui {

/// Lets one finger or pen at a time work the widgets, which know only a mouse. A tap is a click, a
/// long press is a right click, and a drag to the side moves a slider. A drag up or down scrolls,
/// and presses nothing. Touches that begin on the canvas are left alone.
class FingerPointer {
public:
    /// The mouse events that stand for the touches are added to `mouse`.
    explicit FingerPointer(std::deque<gl::Event>& mouse) : mouse_(mouse) {}

    void handle(const gl::Touched& touch);
    /// Call it once a frame, after `handle`, with the seconds since the last.
    void update(double elapsed);
    [[nodiscard]] bool busy() const { return id_ || speed_ != 0; }

private:
    enum class Gesture { undecided, dragging, scrolling, long_press };

    void begin(const gl::Touched& touch);
    void move(glm::dvec2 to);
    void end(bool cancelled);
    void click(int button);
    void scroll(double elapsed);

    std::deque<gl::Event>& mouse_;
    std::optional<int> id_;
    Gesture gesture_ = Gesture::undecided;
    glm::dvec2 start_{0, 0};
    glm::dvec2 at_{0, 0};
    std::optional<double> seconds_held_; ///< Empty in the frame in which the touch begins.
    ImGuiWindow* window_ = nullptr;      ///< The one that scrolls. ImGui never frees a window.
    double offset_ = 0;                  ///< How far it is scrolled, with the fraction of a pixel.
    double shift_ = 0;                   ///< How much further this frame's movements scroll it.
    double speed_ = 0;                   ///< Of the scrolling, which goes on after a flick.
};

} // namespace whorl::ui
