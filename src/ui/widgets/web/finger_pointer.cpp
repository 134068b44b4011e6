#include "ui/widgets/web/finger_pointer.h"

#include "ui/widgets/theme.h"

#include <glm/geometric.hpp>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {
namespace {

constexpr double flick_seconds = 0.35;     ///< The time in which a flick's speed falls to 1/e.
constexpr double smoothing_seconds = 0.04; ///< The finger's speed is averaged over this time.
constexpr float min_flick_speed = 40;      ///< Points a second.

/// Returns the frontmost window at a point, or the nearest one around it that can scroll.
ImGuiWindow* window_at(glm::dvec2 point) {
    ImGuiWindow* found = nullptr;
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
        if (window->Active && !window->Hidden &&
            !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
            window->OuterRectClipped.Contains(to_imgui(point)))
            found = window;
    while (found && found->ScrollMax.y == 0 && (found->Flags & ImGuiWindowFlags_ChildWindow))
        found = found->ParentWindow;
    return found;
}

bool can_scroll(const ImGuiWindow* window) {
    return window && window->ScrollMax.y > 0 &&
           !(window->Flags & ImGuiWindowFlags_NoScrollWithMouse);
}

} // namespace

void FingerPointer::handle(const gl::Touched& touch) {
    using enum gl::Touched::Phase;
    if (touch.phase == down && !id_) return begin(touch);
    if (touch.id != id_) return;
    if (touch.phase != cancelled) move(touch.at);
    if (touch.phase != moved) end(touch.phase == cancelled);
}

void FingerPointer::begin(const gl::Touched& touch) {
    ImGuiWindow* const under = window_at(touch.at);
    // A touch beside a menu or a text box closes it.
    if (!under && ImGui::GetCurrentContext()->OpenPopupStack.empty() &&
        !ImGui::GetIO().WantTextInput)
        return;
    const bool stops_flick = under == window_ && std::abs(speed_) > points(5 * min_flick_speed);
    id_ = touch.id;
    gesture_ = stops_flick ? Gesture::scrolling : Gesture::undecided;
    start_ = at_ = touch.at;
    seconds_held_.reset();
    window_ = under;
    offset_ = under ? under->Scroll.y : 0;
    shift_ = speed_ = 0;
    if (!stops_flick) mouse_.emplace_back(gl::PointerMoved{at_});
}

void FingerPointer::move(glm::dvec2 to) {
    const glm::dvec2 path = to - start_;
    if (gesture_ == Gesture::undecided && glm::length(path) > points(touch_slop)) {
        // The colour picker, which is a popup, takes drags in any direction.
        const bool takes_any_drag =
            !window_ || ((window_->Flags & ImGuiWindowFlags_Popup) && !can_scroll(window_));
        if (takes_any_drag || std::abs(path.x) > std::abs(path.y)) {
            gesture_ = Gesture::dragging;
            mouse_.emplace_back(gl::ButtonChanged{start_, ImGuiMouseButton_Left, true});
        } else {
            gesture_ = Gesture::scrolling;
            mouse_.emplace_back(gl::PointerLeft{});
        }
    }
    if (gesture_ == Gesture::dragging) mouse_.emplace_back(gl::PointerMoved{to});
    if (gesture_ == Gesture::scrolling) shift_ += at_.y - to.y;
    at_ = to;
}

void FingerPointer::end(bool cancelled) {
    id_.reset();
    if (cancelled && gesture_ == Gesture::dragging) ImGui::ClearActiveID();
    if (gesture_ == Gesture::dragging)
        mouse_.emplace_back(gl::ButtonChanged{at_, ImGuiMouseButton_Left, false});
    if (gesture_ == Gesture::undecided && !cancelled) click(ImGuiMouseButton_Left);
    mouse_.emplace_back(gl::PointerLeft{});
}

void FingerPointer::click(int button) {
    for (const bool down : {true, false})
        mouse_.emplace_back(gl::ButtonChanged{start_, button, down});
}

void FingerPointer::update(double elapsed) {
    if (gesture_ == Gesture::scrolling && (busy() || shift_ != 0)) return scroll(elapsed);
    if (!id_ || gesture_ != Gesture::undecided) return;
    seconds_held_ = seconds_held_ ? *seconds_held_ + elapsed : 0;
    if (*seconds_held_ < long_press_seconds) return;
    gesture_ = Gesture::long_press;
    click(ImGuiMouseButton_Right);
}

void FingerPointer::scroll(double elapsed) {
    const double shift = std::exchange(shift_, 0);
    if (!can_scroll(window_)) {
        speed_ = 0;
        return;
    }
    if (id_ || shift != 0) {
        speed_ = std::lerp(shift / elapsed, speed_, std::exp(-elapsed / smoothing_seconds));
        offset_ += shift;
    } else {
        const double after = speed_ * std::exp(-elapsed / flick_seconds);
        offset_ += (speed_ - after) * flick_seconds;
        speed_ = after;
    }
    const double inside = std::clamp<double>(offset_, 0, window_->ScrollMax.y);
    if (inside != offset_ || std::abs(speed_) < points(min_flick_speed)) speed_ = 0;
    offset_ = inside;
    ImGui::SetScrollY(window_, static_cast<float>(offset_));
}

} // namespace whorl::ui
