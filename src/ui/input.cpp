#include "ui/input.h"

#include "core/overloaded.h"
#include "ui/actions.h"

#include <GLFW/glfw3.h>

namespace whorl::ui {

void Input::handle(std::span<const gl::Event> events, double elapsed, const Canvas& canvas,
                   WidgetHold hold, Workbench& bench) {
    const auto blocked = [&] { return hold.menu_open || bench.help_shown; };
    const Overloaded on_event{
        [&](const gl::PointerMoved& move) { on_move(move.at, canvas, blocked(), bench); },
        [&](const gl::ButtonChanged& change) {
            on_button(change, canvas, blocked());
            if (change.down && canvas.in_room(change.at)) bench.help_shown = false;
        },
        [&](gl::PointerLeft) { end_hover(), pointer_.reset(); },
        [&](const gl::KeyPressed& press) {
            if (press.key == GLFW_KEY_ESCAPE) bench.help_shown = false;
            if (!hold.typing) press_key(press, bench);
        },
        [](gl::WindowChanged) {}};
    for (const gl::Event& event : events) std::visit(on_event, event);
    if (blocked()) pointer_.reset();

    for (const Stir& stir : drag_.take(elapsed, bench.brush(), bench.live.snapshot().box.y))
        bench.live.submit(stir);
}

void Input::on_move(Vec2 at, const Canvas& canvas, bool blocked, const Workbench& bench) {
    const bool free = !blocked && !widget_button_ && canvas.in_room(at);
    pointer_ = free ? std::optional(at) : std::nullopt;
    if (!free || !bench.paint.on_hover)
        end_hover();
    else if (!drag_.active())
        drag_.begin(canvas.to_world(at), true);
    drag_.move(canvas.to_world(at));
}

void Input::on_button(const gl::ButtonChanged& change, const Canvas& canvas, bool blocked) {
    if (!change.down) {
        if (change.button == widget_button_) widget_button_.reset();
        if (change.button != drag_button_) return;
        drag_.end(true);
        drag_button_.reset();
    } else if (drag_button_ || widget_button_) {
        return;
    } else if (blocked || !canvas.in_room(change.at)) {
        end_hover();
        widget_button_ = change.button;
    } else if (change.button == GLFW_MOUSE_BUTTON_LEFT ||
               change.button == GLFW_MOUSE_BUTTON_RIGHT) {
        drag_button_ = change.button;
        drag_.begin(canvas.to_world(change.at), change.button == GLFW_MOUSE_BUTTON_LEFT);
    }
}

void Input::end_hover() {
    if (!drag_button_) drag_.end(false);
}

} // namespace whorl::ui
