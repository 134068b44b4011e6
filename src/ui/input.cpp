#include "ui/input.h"

#include "scene/dimensions.h"
#include "ui/actions.h"
#include "ui/navigation.h"
#include "ui/panes.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {
namespace {

constexpr double zoom_per_notch = 1.2;
constexpr double degrees_per_point = 0.35;

live::Side side_shown(const Workbench& bench, std::size_t tile) {
    const std::vector<Pane> panes = panes_of(bench);
    return panes[std::min(tile, panes.size() - 1)].side.value_or(bench.live.edited());
}

Vec2 drift_at(const Canvas& canvas, Vec2 at) {
    const double rise = 1 / canvas.scale();
    return (canvas.to_world(at, rise) - canvas.to_world(at)) / rise;
}

} // namespace

bool Input::Frame::is_free(Vec2 at) const {
    return !hold.menu_open && !bench.help_shown && tiling.room().contains(at) &&
           std::none_of(hold.cards.begin(), hold.cards.end(),
                        [&](const Rect& card) { return card.contains(at); });
}

void Input::Frame::aim(const Camera& camera) {
    if (orbits()) return tiling.aim(bench.look.orbit, *bench.live.snapshot().sheet);
    tiling.aim(camera);
    bench.camera = tiling.tiles().front().camera();
}

void Input::Frame::stir(const Stir& stir) {
    const std::optional<live::Sheet>& sheet = bench.live.snapshot().sheet;
    // For a moment after a change of scene, the picture is still that of the last one.
    if (sheet.has_value() == is_3d(bench.live.scene()))
        bench.live.submit(sheet ? raised(stir, *sheet) : stir);
}

void Input::handle(std::span<const gl::Event> events, double elapsed, Tiling tiling,
                   const WidgetHold& hold, Workbench& bench) {
    Frame frame{elapsed, std::move(tiling), hold, bench};
    if (!hold.in_use && !button_ && !drag_.active()) bench.live.end_edit();
    widgets_behind_ = widgets_behind_ && hold.in_use && !hold.typing;
    waiting_.insert(waiting_.end(), events.begin(), events.end());
    // Else an undo that follows a slider closely would come before the slider's last value.
    while (!waiting_.empty() &&
           !(widgets_behind_ && std::holds_alternative<gl::KeyPressed>(waiting_.front()))) {
        std::visit([&](const auto& one) { on(one, frame); }, waiting_.front());
        waiting_.pop_front();
    }
    if (pointer_ && !frame.is_free(*pointer_)) pointer_.reset();
    flush(frame);
}

void Input::on(const gl::PointerMoved& move, Frame& frame) {
    const Vec2 shift = move.at - std::exchange(last_, move.at);
    const bool free = frame.is_free(move.at) && !widget_button_;
    pointer_ = free ? std::optional(move.at) : std::nullopt;
    if (steering_ && frame.orbits())
        swing(frame.bench.look.orbit,
              Vec2(-shift.x, shift.y) * degrees_per_point / frame.hold.point);
    if (steering_) return frame.aim(canvas(frame).panned(shift));

    Workbench& bench = frame.bench;
    const bool hovers =
        free && bench.paint.on_hover && bench.tools.tool == Tool::stir &&
        (!frame.orbits() ||
         frame.tiling.tiles()[frame.tiling.nearest(move.at)].is_on_world(move.at, 0));
    if (!hovers || frame.tiling.nearest(move.at) != tile_) end_hover(frame);
    if (!button_) tile_ = frame.tiling.nearest(move.at);
    const Vec2 at = canvas(frame).to_world(move.at);
    if (hovers && !button_ && !drag_.active()) tool_ = Tool::stir, drag_.begin(at, true);
    drag_.move(at);
    bench.editor.move(at);
}

void Input::on(const gl::ButtonChanged& change, Frame& frame) {
    if (!change.down) {
        if (change.button == widget_button_) widget_button_.reset(), widgets_behind_ = true;
        if (change.button == button_) release(frame);
    } else if (!button_ && !widget_button_ && change.button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        end_hover(frame);
        if (frame.is_free(change.at))
            press(change.button, change.at, frame);
        else
            widget_button_ = change.button, widgets_behind_ = false;
        if (frame.tiling.room().contains(change.at)) frame.bench.help_shown = false;
    }
}

void Input::on(const gl::KeyPressed& press, Frame& frame) {
    Workbench& bench = frame.bench;
    if (press.key == GLFW_KEY_ESCAPE) {
        if (!frame.hold.menu_open && !frame.hold.typing && !bench.help_shown) bench.editor.clear();
        bench.help_shown = bench.race_shown = false;
        if (!frame.hold.menu_open && !frame.hold.typing) bench.export_shown = false;
    }
    if (frame.hold.typing && !(press.control && press.key == action_named("Quit").key)) return;
    end_hover(frame);
    if (!button_) bench.live.end_edit();
    const render::DisplaySettings before = bench.look;
    press_key(press, bench);
    // The pointer is now over quite another place in the box.
    if (button_ && bench.live.snapshot().sheet &&
        (before.slice_axis != bench.look.slice_axis || before.orbits() != bench.look.orbits()))
        release(frame);
    if (!button_) bench.live.end_edit();
    frame.aim(bench.camera);
}

void Input::on(const gl::Scrolled& scroll, Frame& frame) {
    if (!frame.is_free(scroll.at)) return;
    const double factor = std::pow(zoom_per_notch, scroll.notches);
    if (frame.orbits()) return magnify(frame.bench, factor), frame.aim({});
    const Canvas& under = frame.tiling.tiles()[frame.tiling.nearest(scroll.at)];
    frame.aim(under.zoomed(factor, scroll.at));
}

void Input::on(const gl::FilesDropped& drop, Frame& frame) {
    if (!drop.paths.empty()) frame.bench.requests.open = drop.paths.front();
}

void Input::on(gl::PointerLeft /*unused*/, Frame& frame) {
    end_hover(frame);
    pointer_.reset();
}

void Input::press(int button, Vec2 at, Frame& frame) {
    Workbench& bench = frame.bench;
    button_ = button;
    last_ = at;
    tile_ = frame.tiling.nearest(at);
    steering_ = steers(button, at, frame);
    if (steering_) return;
    bench.live.end_edit();
    const bool left = button == GLFW_MOUSE_BUTTON_LEFT;
    const Tool tool = bench.tools.tool;
    // The right button does the opposite, if the tool has one, and otherwise stirs.
    tool_ = left || tool == Tool::heat || tool == Tool::push ? tool : Tool::stir;
    const Vec2 world = canvas(frame).to_world(at);
    if (is_brush(tool_))
        drag_.begin(world, left);
    else if (bench.live.snapshot().sheet.has_value() == is_3d(bench.live.scene()))
        bench.touch({world, Touch::reach_in_points * frame.hold.point / canvas(frame).scale(),
                     side_shown(bench, tile_), drift_at(canvas(frame), at)});
    if (tool_ == Tool::push && bench.live.paused)
        bench.tell("Pushing and pulling need time to run.");
}

bool Input::steers(int button, Vec2 at, const Frame& frame) const {
    if (button == GLFW_MOUSE_BUTTON_MIDDLE) return true;
    const Canvas& under = canvas(frame);
    if (!under.orbits()) return false;
    const Workbench& bench = frame.bench;
    const Tool tool = bench.tools.tool;
    if (button == GLFW_MOUSE_BUTTON_RIGHT && tool != Tool::heat && tool != Tool::push) return true;
    const double reach = Touch::reach_in_points * frame.hold.point / under.scale();
    if (under.is_on_world(at, is_brush(tool) ? reach : 4 * reach)) return false;
    return tool != Tool::select ||
           !pick(bench.live, tool,
                 {under.to_world(at), reach, side_shown(bench, tile_), drift_at(under, at)});
}

void Input::release(Frame& frame) {
    drag_.end(true);
    flush(frame);
    if (button_ == GLFW_MOUSE_BUTTON_LEFT && !steering_) frame.bench.lift();
    frame.bench.live.end_edit();
    button_.reset();
    steering_ = false;
}

void Input::end_hover(Frame& frame) {
    if (button_ || !drag_.active()) return;
    drag_.end(false);
    flush(frame);
    frame.bench.live.end_edit();
}

void Input::flush(Frame& frame) {
    Workbench& bench = frame.bench;
    live::LiveSession& live = bench.live;
    const double elapsed = std::exchange(frame.elapsed, 0);
    bench.editor.follow(live, elapsed);
    const Brush brush = bench.brush(tool_, button_ == GLFW_MOUSE_BUTTON_RIGHT);
    const std::vector<Stir> stirs = drag_.take(elapsed, brush, live.snapshot().box.y);
    if (tool_ == Tool::push) {
        if (!button_ || steering_ || live.paused || elapsed <= 0) return;
        const Vec2 at = canvas(frame).to_world(last_);
        const double passed =
            std::min(elapsed, live::Pacer::longest_frame) * live.speed * live.pace();
        return frame.stir({at, at, std::max(passed, 1e-9), brush});
    }
    for (const Stir& stir : stirs) {
        const bool erases = tool_ == Tool::eraser;
        const bool flat = !live.snapshot().sheet && !is_3d(live.scene());
        if (erases && flat && bench.tools.erases_obstacles)
            bench.erase({stir.from, stir.to, brush.radius});
        if (!erases || !flat || bench.tools.erases_fluid) frame.stir(stir);
    }
}

const Canvas& Input::canvas(const Frame& frame) const {
    const std::vector<Canvas>& tiles = frame.tiling.tiles();
    return tiles[std::min(tile_, tiles.size() - 1)];
}

} // namespace whorl::ui
