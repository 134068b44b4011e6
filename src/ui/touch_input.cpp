// The part of `Input` that handles fingers and pens.
#include "ui/input.h"

#include "ui/widgets/finger.h"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::ui {

using Tip = gl::Touched::Tip;

void Input::on(const gl::Touched& touch) {
    using enum gl::Touched::Phase;
    if (touch.phase == down) return begin_contact(touch);
    const auto contact = std::ranges::find_if(contacts_, [&](const Contact& one) {
        return one.id == touch.id && one.role != Contact::Role::ended;
    });
    if (contact == contacts_.end()) return;
    if (touch.phase == moved) contact->pressure = touch.pressure;
    if (touch.phase != cancelled) move_contact(*contact, touch.at);
    if (touch.phase != moved) end_contact(*contact, touch.phase == cancelled);
}

void Input::begin_contact(const gl::Touched& touch) {
    using enum Contact::Role;
    const auto is_down = [](const Contact& one) { return one.role != ended; };
    const auto is_pen = [&](const Contact& one) { return is_down(one) && one.tip != Tip::finger; };
    // The hand that holds a pen may rest on the screen.
    if (!is_on_canvas(touch.at) || std::ranges::any_of(contacts_, is_pen)) return;
    if (touch.tip != Tip::finger)
        for (Contact& other : contacts_) end_contact(other, true);
    end_hover();
    if (contacts_.empty() && !button_) live_.end_edit();

    const Tool tool = touch.tip == Tip::eraser ? Tool::eraser : tools_.options.tool;
    const std::size_t tile = tiling_.nearest(touch.at);
    const bool orbits = canvas(tile).orbits();
    const bool pinches = std::ranges::any_of(contacts_, is_down) && (orbits || !is_brush(tool));
    if (pinches) {
        for (Contact& other : contacts_)
            if (is_down(other)) end_contact(other, true), other.role = camera;
    }
    // Steps of the golden ratio keep the colours of any few successive fingers far apart.
    const double shift = touch.tip == Tip::finger ? finger_count_++ * std::numbers::phi : 0;
    Contact& contact = contacts_.emplace_back(
        Contact{touch.id, touch.tip, touch.at, touch.at, touch.pressure, tile, tool, shift});

    const PointerPress where = press_at(touch.at, tile);
    if (pinches || moves_camera(GLFW_MOUSE_BUTTON_LEFT, touch.at, tile)) {
        contact.role = camera;
    } else if (!button_ && (tool == Tool::stir || tool == Tool::drop) &&
               tools_.editor.catch_body(live_, where)) {
        contact.role = button;
        button_ = GLFW_MOUSE_BUTTON_LEFT;
        tool_ = Tool::drop;
    } else if (is_brush(tool) && (!orbits || tool == Tool::push)) {
        use_tool(contact);
    } else {
        pointer_ = touch.at;
    }
}

void Input::use_tool(Contact& contact) {
    pointer_.reset();
    if (is_brush(contact.tool)) {
        contact.role = Contact::Role::brush;
        contact.stroke.begin(canvas(contact.tile).to_world(contact.start), true);
        warn_if_idle(contact.tool);
    } else {
        contact.role = button_ ? Contact::Role::ended : Contact::Role::button;
        if (!button_) press(GLFW_MOUSE_BUTTON_LEFT, contact.start);
    }
}

void Input::move_contact(Contact& contact, Vec2 to) {
    using enum Contact::Role;
    if (contact.role == camera) return pinch(contact, to);
    contact.at = to;
    if (contact.role == undecided &&
        glm::distance(contact.start, to) > touch_slop * focus_.ui_scale)
        use_tool(contact);
    const Vec2 at = canvas(contact.tile).to_world(to);
    contact.stroke.move(at);
    if (contact.role == button) tools_.editor.move(at);
}

void Input::end_contact(Contact& contact, bool cancelled) {
    using enum Contact::Role;
    if (contact.role == undecided) cancelled ? pointer_.reset() : use_tool(contact);
    contact.stroke.end(!cancelled);
    if (contact.role == button && cancelled) tools_.editor.let_go(live_), tools_.editor.cancel();
    if (contact.role == button) release();
    contact.role = ended;
}

// The fingers' centroid drags the picture, and their mean distance from it sets the zoom.
void Input::pinch(Contact& moved, Vec2 to) {
    const auto centroid_and_spread = [&] {
        std::vector<Vec2> points;
        for (const Contact& one : contacts_)
            if (one.role == Contact::Role::camera) points.push_back(one.at);
        const auto count = static_cast<double>(points.size());
        Vec2 centroid(0, 0);
        for (const Vec2 point : points) centroid += point / count;
        double spread = 0;
        for (const Vec2 point : points) spread += glm::distance(point, centroid) / count;
        return std::pair(centroid, std::max(spread, focus_.ui_scale));
    };
    const auto [before, spread_before] = centroid_and_spread();
    moved.at = to;
    const auto [after, spread_after] = centroid_and_spread();
    zoom(spread_after / spread_before, before);
    pan(after - before, moved.tile);
}

void Input::flush_contacts(double elapsed) {
    for (Contact& contact : contacts_) {
        if (!is_brush(contact.tool)) continue;
        Brush brush = tools_.current_brush(contact.tool, false, contact.palette_shift);
        brush.radius *= std::lerp(0.25, 1.75, contact.pressure);
        const bool held = contact.role == Contact::Role::brush;
        paint(contact.tool, brush, contact.stroke, elapsed,
              held ? std::optional(canvas(contact.tile).to_world(contact.at)) : std::nullopt);
    }
    std::erase_if(contacts_, [](const Contact& one) { return one.role == Contact::Role::ended; });
}

} // namespace whorl::ui
