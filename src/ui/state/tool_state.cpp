#include "ui/state/tool_state.h"

#include "scene/dimensions.h"
#include "scene/starting_ink.h"

#include <algorithm>

namespace whorl::ui {

bool heat_rises(const Scene& scene) {
    return scene.heat.expansion != 0 && gravity_of(scene) != Vec3(0);
}

void enable_buoyancy(live::LiveSession& live) {
    std::vector down{0.0, -1.0};
    down.resize(axes_of(live.scene()));
    if (gravity_of(live.scene()) == Vec3(0)) live.submit(Set{"forces.gravity", down});
    if (live.scene().heat.expansion == 0) live.submit(Set{"heat.expansion", 1.0});
}

void remove_all_ink(live::LiveSession& live) {
    live.submit(ClearInk{});
    for (const live::Side side : live.sides())
        for (Command& edit : removal_of_starting_ink(live.scene(side)))
            live.submit(std::move(edit), side);
}

// A 3D scene takes fewer shapes. The one that had to be given up comes back afterwards.
void ToolState::update(double elapsed) {
    seconds_ += elapsed;
    if (is_3d(live_.scene())) {
        if (!works_in_3d(options.shape))
            shape_before_3d_ = std::exchange(options.shape, ObstacleShape::circle);
    } else if (shape_before_3d_) {
        options.shape = *std::exchange(shape_before_3d_, std::nullopt);
    }
}

void ToolState::choose_tool(Tool tool) {
    if (tool != options.tool) {
        editor.cancel();
        view_.preview_temperature(tool == Tool::heat && !heat_rises(live_.scene()));
        if (tool == Tool::ink) view_.look.view = View::ink;
    }
    options.tool = tool;
    panels_.page = Page::tool;
    notifications_.hint(std::string(hint()));
}

void ToolState::choose_shape(ObstacleShape shape) {
    editor.cancel();
    options.shape = shape;
    shape_before_3d_.reset();
    notifications_.hint(std::string(hint()));
}

void ToolState::press(const PointerPress& where) {
    editor.press(live_, options, current_brush(), where);
    const std::optional<Selection> which = selected();
    if (!which) return;
    panels_.page = Page::tool;
    if (which->kind == ObjectKind::obstacle) charts_.body = which->index;
    // The slice moves to an object that has been picked outside it. The next press grabs that.
    const DisplayedObject one = displayed_object(live_, where.side, *which);
    if (one.in_slice) return;
    const live::SlicePlane& plane = *live_.snapshot().plane;
    const double at = plane.point_in_box({0, 0}, one.height)[plane.axis()];
    const double share = std::clamp(at / plane.grid().extent()[plane.axis()], 0.0, 1.0);
    if (std::exchange(view_.look.slice_at, share) != share) editor.cancel();
}

void ToolState::release() {
    const std::size_t probes = live_.scene().probes.size();
    editor.release(live_, options);
    if (live_.scene().probes.size() == probes) return;
    charts_.shown = true;
    charts_.first_chart = probes + 1; // This pages to the new probe's chart.
}

void ToolState::erase(const Cut& stroke) {
    editor.clear(); // Removing an obstacle changes the indices of the later ones.
    erase_obstacles(live_, stroke);
}

void ToolState::replace(std::size_t index, Object object) {
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = at_time(*obstacle, -live_.snapshot().readouts.time);
    live_.submit(Put{std::move(object), index}, live_.edited());
}

Brush ToolState::current_brush(Tool tool, bool opposite) const {
    Brush stirring = brush.at_time(seconds_, live_.snapshot().height());
    if (tool == Tool::ink) stirring.ink = brush.amount;
    ToolOptions used = options;
    if (is_3d(live_.scene())) used.erases_fluid = true; // In 3D that is all it can erase.
    return brush_of(tool, opposite, used, stirring);
}

std::string_view ToolState::hint() const {
    if (is_3d(live_.scene()) && options.tool == Tool::eraser)
        return "Drag to rub out ink and heat.";
    if (is_3d(live_.scene()) && options.tool == Tool::stir && view_.look.orbits())
        return "Drag in the slice to stir, or beside it to turn the box.";
    return options.hint();
}

Object ToolState::current_object(Selection which) const {
    Object object = displayed_object(live_, live_.edited(), which).whole;
    if (is_3d(live_.scene())) object = with_z(std::move(object));
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = at_time(*obstacle, live_.snapshot().readouts.time);
    return object;
}

std::optional<std::size_t> ToolState::airfoil() const {
    const std::vector<Obstacle>& all = live_.scene().obstacles;
    const std::optional<Selection> which = selected();
    if (which && which->kind == ObjectKind::obstacle && all[which->index].shape == Shape::airfoil)
        return which->index;
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].shape == Shape::airfoil) return i;
    return std::nullopt;
}

} // namespace whorl::ui
