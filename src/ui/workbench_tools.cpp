#include "ui/workbench.h"

#include "scene/dimensions.h"

#include <algorithm>

namespace whorl::ui {

// What the tools do to the scene and to the view.

void Workbench::choose_tool(Tool tool) {
    if (tool != tools.tool) {
        editor.let_go();
        if (const auto view = std::exchange(view_before_heat_, std::nullopt);
            view && look.view == View::temperature)
            look.view = *view;
        if (tool == Tool::heat && !heat_rises(live.scene()))
            view_before_heat_ = std::exchange(look.view, View::temperature);
        if (tool == Tool::ink) look.view = View::ink;
    }
    tools.tool = tool;
    page = Page::tool;
    hint(std::string(tool_hint()));
}

void Workbench::choose_outline(Outline outline) {
    editor.let_go();
    tools.outline = outline;
    outline_before_3d_.reset();
    hint(std::string(tool_hint()));
}

void Workbench::touch(const Touch& where) {
    editor.press(live, tools, brush(), where);
    const std::optional<Selection> which = selected();
    if (!which) return;
    page = Page::tool;
    if (which->kind == ObjectKind::obstacle) instruments.body = which->index;
    // The slice goes to what has been picked outside it. The next press takes hold.
    const Placed one = placed(live, where.side, *which);
    if (one.in_slice) return;
    const live::Sheet& sheet = *live.snapshot().sheet;
    const double at = sheet.place({0, 0}, one.height)[sheet.axis()];
    const double share = std::clamp(at / sheet.grid().extent()[sheet.axis()], 0.0, 1.0);
    if (std::exchange(look.slice_at, share) != share) editor.let_go();
}

void Workbench::lift() {
    const std::size_t probes = live.scene().probes.size();
    editor.release(live, tools);
    if (live.scene().probes.size() == probes) return;
    instruments.charts = true;
    instruments.first_chart = probes + 1; // Or as near to it as the charts can page.
}

void Workbench::erase(const Cut& groove) {
    editor.clear(); // The obstacles may move up.
    erase_obstacles(live, groove);
}

void Workbench::change(std::size_t index, Object object) {
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = advanced(*obstacle, -live.snapshot().readouts.time);
    live.submit(Put{std::move(object), index}, live.edited());
}

void Workbench::let_heat_rise() {
    std::vector down{0.0, -1.0};
    down.resize(axes_of(live.scene()));
    if (gravity_of(live.scene()) == Vec3(0)) live.submit(Set{"forces.gravity", down});
    if (live.scene().heat.expansion == 0) live.submit(Set{"heat.expansion", 1.0});
}

Brush Workbench::brush(Tool tool, bool opposite) const {
    Brush stirring = paint.brush(seconds_, live.snapshot().height());
    if (tool == Tool::ink) stirring.ink = paint.amount;
    Toolkit kit = tools;
    kit.erases_fluid = kit.erases_fluid || is_3d(live.scene()); // There it can erase nothing else.
    return brush_of(tool, opposite, kit, stirring);
}

std::string_view Workbench::tool_hint() const {
    if (is_3d(live.scene()) && tools.tool == Tool::eraser) return "Drag to rub out ink and heat.";
    if (is_3d(live.scene()) && tools.tool == Tool::stir && look.orbits())
        return "Drag in the slice to stir, or beside it to turn the box.";
    return tools.hint();
}

Object Workbench::as_it_stands(Selection which) const {
    Object object = placed(live, live.edited(), which).whole;
    if (is_3d(live.scene())) object = with_thirds(std::move(object));
    if (auto* obstacle = std::get_if<Obstacle>(&object))
        *obstacle = advanced(*obstacle, live.snapshot().readouts.time);
    return object;
}

std::optional<std::size_t> Workbench::airfoil() const {
    const std::vector<Obstacle>& all = live.scene().obstacles;
    const std::optional<Selection> which = selected();
    if (which && which->kind == ObjectKind::obstacle && all[which->index].shape == Shape::airfoil)
        return which->index;
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].shape == Shape::airfoil) return i;
    return std::nullopt;
}

/// A 3D scene takes fewer outlines. The one that it put aside comes back after it.
void Workbench::suit_outline() {
    if (is_3d(live.scene())) {
        if (!works_in_3d(tools.outline))
            outline_before_3d_ = std::exchange(tools.outline, Outline::circle);
    } else if (outline_before_3d_) {
        tools.outline = *std::exchange(outline_before_3d_, std::nullopt);
    }
}

} // namespace whorl::ui
