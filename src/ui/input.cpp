#include "ui/input.h"

#include "core/overloaded.h"
#include "ui/actions.h"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace whorl::ui {

void Input::handle(std::span<const gl::Event> events, double elapsed, const Tiling& tiling,
                   const WidgetHold& hold, Workbench& bench) {
    const auto free = [&](Vec2 at) {
        return !hold.menu_open && !bench.help_shown && tiling.room().contains(at) &&
               std::none_of(hold.cards.begin(), hold.cards.end(),
                            [&](const Rect& card) { return card.contains(at); });
    };
    const Overloaded on_event{[&](const gl::PointerMoved& move) {
                                  on_move(move.at, tiling, free(move.at) && !widget_button_,
                                          bench.paint.on_hover);
                              },
                              [&](const gl::ButtonChanged& change) {
                                  on_button(change, tiling, free(change.at));
                                  if (change.down && tiling.room().contains(change.at))
                                      bench.help_shown = false;
                              },
                              [&](gl::PointerLeft) { end_hover(), pointer_.reset(); },
                              [&](const gl::KeyPressed& press) {
                                  if (press.key == GLFW_KEY_ESCAPE)
                                      bench.help_shown = bench.race_shown = false;
                                  if (!hold.typing) press_key(press, bench);
                              },
                              [](gl::WindowChanged) {}};
    for (const gl::Event& event : events) std::visit(on_event, event);
    if (pointer_ && !free(*pointer_)) pointer_.reset();

    for (const Stir& stir : drag_.take(elapsed, bench.brush(), bench.live.snapshot().box.y))
        bench.live.submit(stir);
}

void Input::on_move(Vec2 at, const Tiling& tiling, bool free, bool on_hover) {
    pointer_ = free ? std::optional(at) : std::nullopt;
    if (!free || !on_hover || tiling.nearest(at) != tile_) end_hover();
    if (free && on_hover && !drag_.active()) begin_drag(at, tiling, true);
    const auto& tiles = tiling.tiles();
    drag_.move(tiles[std::min(tile_, tiles.size() - 1)].to_world(at));
}

void Input::on_button(const gl::ButtonChanged& change, const Tiling& tiling, bool free) {
    if (!change.down) {
        if (change.button == widget_button_) widget_button_.reset();
        if (change.button != drag_button_) return;
        drag_.end(true);
        drag_button_.reset();
    } else if (drag_button_ || widget_button_) {
        return;
    } else if (!free) {
        end_hover();
        widget_button_ = change.button;
    } else if (change.button == GLFW_MOUSE_BUTTON_LEFT ||
               change.button == GLFW_MOUSE_BUTTON_RIGHT) {
        drag_button_ = change.button;
        begin_drag(change.at, tiling, change.button == GLFW_MOUSE_BUTTON_LEFT);
    }
}

void Input::begin_drag(Vec2 at, const Tiling& tiling, bool inks) {
    tile_ = tiling.nearest(at);
    drag_.begin(tiling.tiles()[tile_].to_world(at), inks);
}

void Input::end_hover() {
    if (!drag_button_) drag_.end(false);
}

} // namespace whorl::ui
