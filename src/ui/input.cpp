#include "ui/input.h"

#include "scene/dimensions.h"
#include "ui/state/liquid_edits.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {
namespace {

constexpr double zoom_per_notch = 1.2;
constexpr double degrees_per_point = 0.35;

} // namespace

bool Input::is_on_canvas(Vec2 at) const {
    return !focus_.menu_open && !panels_.help_shown && tiling_.room().contains(at) &&
           std::ranges::none_of(focus_.cards, [&](const Rect& card) { return card.contains(at); });
}

void Input::set_camera(const Camera& camera) {
    if (canvas().orbits()) return tiling_.set_camera(view_.look.orbit, *live_.snapshot().plane);
    tiling_.set_camera(camera);
    view_.camera = tiling_.tiles().front().camera();
}

void Input::submit_stir(const Stir& stir) {
    const std::optional<live::SlicePlane>& plane = live_.snapshot().plane;
    // Just after a change of scene, the snapshot may still have the old number of dimensions.
    if (plane.has_value() != is_3d(live_.scene())) return;
    if (stir.brush.liquid) enable_liquid(live_);
    live_.submit(plane ? to_3d(stir, *plane) : stir);
    tools_.suit_scene_to(stir.brush);
}

void Input::handle(std::span<const gl::Event> events, double elapsed, Tiling tiling,
                   WidgetFocus focus) {
    elapsed_ = elapsed, tiling_ = std::move(tiling), focus_ = std::move(focus);
    if (!focus_.in_use && !button_ && !stroke_.active() && contacts_.empty()) live_.end_edit();
    release_pending_ = release_pending_ && focus_.in_use && !focus_.typing;
    queued_events_.insert(queued_events_.end(), events.begin(), events.end());
    // Keys wait for the widgets, or an undo just after a slider would overtake its last value.
    while (!queued_events_.empty() &&
           !(release_pending_ && std::holds_alternative<gl::KeyPressed>(queued_events_.front()))) {
        std::visit([&](const auto& one) { on(one); }, queued_events_.front());
        queued_events_.pop_front();
    }
    if (pointer_ && !is_on_canvas(*pointer_)) pointer_.reset();
    flush();
    flush_contacts(elapsed);
}

void Input::on(const gl::PointerMoved& move) {
    if (std::ranges::count(contacts_, Contact::Role::button, &Contact::role) > 0) return;
    const Vec2 shift = move.at - std::exchange(last_position_, move.at);
    const bool on_canvas = is_on_canvas(move.at) && !widget_button_;
    pointer_ = on_canvas ? std::optional(move.at) : std::nullopt;
    if (moving_camera_) return pan(shift, tile_);

    const bool hovers =
        on_canvas && tools_.brush.on_hover && tools_.options.tool == Tool::stir &&
        (!canvas().orbits() || tiling_.tiles()[tiling_.nearest(move.at)].is_on_world(move.at, 0));
    if (!hovers || tiling_.nearest(move.at) != tile_) end_hover();
    if (!button_) tile_ = tiling_.nearest(move.at);
    const Vec2 at = canvas().to_world(move.at);
    if (hovers && !button_ && !stroke_.active()) tool_ = Tool::stir, stroke_.begin(at, true);
    stroke_.move(at);
    tools_.editor.move(at);
}

void Input::on(const gl::ButtonChanged& change) {
    if (!change.down) {
        if (change.button == widget_button_) widget_button_.reset(), release_pending_ = true;
        if (change.button == button_) release();
    } else if (!button_ && !widget_button_ && change.button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        end_hover();
        if (is_on_canvas(change.at))
            press(change.button, change.at);
        else
            widget_button_ = change.button, release_pending_ = false;
        if (tiling_.room().contains(change.at)) panels_.help_shown = false;
    }
}

void Input::on(const gl::KeyPressed& press) {
    tools_.editor.let_go(live_);
    if (press.key == GLFW_KEY_ESCAPE) {
        if (!focus_.menu_open && !focus_.typing && !panels_.help_shown) tools_.editor.clear();
        panels_.help_shown = panels_.race_shown = false;
        if (!focus_.menu_open && !focus_.typing) panels_.export_shown = false;
    }
    if (focus_.typing && !(press.control && press.key == action_named("Quit").shortcut.key)) return;
    end_hover();
    if (!button_) live_.end_edit();
    const render::DisplaySettings before = view_.look;
    press_key(press, workspace_);
    // A new slice puts the pointer at an unrelated position in the box, so the gesture ends.
    if (button_ && live_.snapshot().plane &&
        (before.slice_axis != view_.look.slice_axis || before.orbits() != view_.look.orbits()))
        release();
    if (!button_) live_.end_edit();
    set_camera(view_.camera);
}

void Input::on(const gl::Scrolled& scroll) {
    if (is_on_canvas(scroll.at)) zoom(std::pow(zoom_per_notch, scroll.notches), scroll.at);
}

void Input::zoom(double factor, Vec2 about) {
    if (canvas().orbits()) return view_.magnify(factor), set_camera({});
    set_camera(canvas(tiling_.nearest(about)).zoomed(factor, about));
}

void Input::pan(Vec2 shift, std::size_t tile) {
    if (canvas(tile).orbits())
        view_.rotate_orbit(Vec2(-shift.x, shift.y) * degrees_per_point / focus_.ui_scale);
    set_camera(canvas(tile).panned(shift));
}

void Input::on(const gl::FilesDropped& drop) {
    if (!drop.paths.empty()) workspace_.requests.open = drop.paths.front();
}

void Input::press(int button, Vec2 at) {
    button_ = button;
    last_position_ = at;
    tile_ = tiling_.nearest(at);
    moving_camera_ = moves_camera(button, at, tile_);
    if (moving_camera_) return;
    live_.end_edit();
    const bool left = button == GLFW_MOUSE_BUTTON_LEFT;
    const Tool tool = tools_.options.tool;
    tool_ = left || is_reversible(tool) ? tool : Tool::stir;
    PointerPress where = press_at(at, tile_);
    where.reversed = !left;
    if (tool_ == Tool::stir && left && tools_.editor.catch_body(live_, where))
        tool_ = Tool::drop; // That tool drags a free body in the same way.
    else if (is_brush(tool_))
        stroke_.begin(where.at, left);
    else if (live_.snapshot().plane.has_value() == is_3d(live_.scene()))
        tools_.press(where);
    warn_if_idle(tool_);
}

void Input::warn_if_idle(Tool tool) {
    if (tool == tools_.options.tool && is_brush(tool) && !tools_.why_unusable().empty())
        workspace_.notifications.show(std::string(tools_.why_unusable()));
    else if (tool == Tool::push && live_.paused)
        workspace_.notifications.show("Pushing and pulling need time to run.");
}

bool Input::moves_camera(int button, Vec2 at, std::size_t tile) const {
    if (button == GLFW_MOUSE_BUTTON_MIDDLE) return true;
    const Canvas& under = canvas(tile);
    if (!under.orbits()) return false;
    const Tool tool = tools_.options.tool;
    if (button == GLFW_MOUSE_BUTTON_RIGHT && !(is_brush(tool) && is_reversible(tool))) return true;
    const double tolerance = press_at(at, tile).tolerance;
    if (under.is_on_world(at, is_brush(tool) ? tolerance : 4 * tolerance)) return false;
    return tool != Tool::select || !pick(live_, tool, press_at(at, tile));
}

void Input::release() {
    stroke_.end(true);
    flush();
    if ((button_ == GLFW_MOUSE_BUTTON_LEFT || tool_ == Tool::drop || tool_ == Tool::tap) &&
        !moving_camera_)
        tools_.release();
    live_.end_edit();
    button_.reset();
    moving_camera_ = false;
}

void Input::end_hover() {
    if (button_ || !stroke_.active()) return;
    stroke_.end(false);
    flush();
    live_.end_edit();
}

void Input::flush() {
    const double elapsed = std::exchange(elapsed_, 0);
    tools_.editor.move_grabbed(live_, elapsed);
    const Brush brush = tools_.current_brush(tool_, button_ == GLFW_MOUSE_BUTTON_RIGHT);
    const bool held = button_ && !moving_camera_;
    paint(tool_, brush, stroke_, elapsed,
          held ? std::optional(canvas().to_world(last_position_)) : std::nullopt);
}

void Input::paint(Tool tool, const Brush& brush, StrokeBuilder& stroke, double elapsed,
                  std::optional<Vec2> held) {
    const std::vector<Stir> stirs = stroke.take(elapsed, brush, live_.snapshot().box.y);
    if (tool == tools_.options.tool && !tools_.why_unusable().empty()) return;
    // Water goes on pouring from a pointer that is held still.
    if (tool == Tool::water && stirs.empty() && held && !live_.paused && elapsed > 0)
        submit_stir({*held, *held, elapsed, brush});
    if (tool == Tool::push) {
        if (!held || live_.paused || elapsed <= 0) return;
        const double simulated =
            std::min(elapsed, live::Pacer::max_frame) * live_.speed * live_.pace();
        return submit_stir({*held, *held, std::max(simulated, 1e-9), brush});
    }
    for (const Stir& stir : stirs) {
        const bool erases = tool == Tool::eraser;
        const bool flat = !live_.snapshot().plane && !is_3d(live_.scene());
        if (erases && flat && tools_.options.erases_obstacles)
            tools_.erase({stir.from, stir.to, brush.radius});
        if (!erases || !flat || tools_.options.erases_fluid) submit_stir(stir);
    }
}

PointerPress Input::press_at(Vec2 at, std::size_t tile) const {
    const std::vector<Pane> panes = view_.panes();
    const Canvas& under = canvas(tile);
    const double rise = 1 / under.scale();
    return {under.to_world(at),
            PointerPress::tolerance_in_points(panels_.touch) * focus_.ui_scale / under.scale(),
            panes[std::min(tile, panes.size() - 1)].side.value_or(live_.edited()),
            (under.to_world(at, rise) - under.to_world(at)) / rise};
}

} // namespace whorl::ui
