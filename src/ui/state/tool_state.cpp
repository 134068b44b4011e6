#include "ui/state/tool_state.h"

#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/formulas/peaks.h"
#include "ui/state/liquid_edits.h"
#include "ui/tools/body_edits.h"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace whorl::ui {

namespace {

/// The heat of a stroke that lights fuel, which is somewhat above that of a full flame.
double match_heat(const Scene& scene) {
    return 1.5 * live::FlameScale::of(scene).rise;
}

} // namespace

bool heat_rises(const Scene& scene) {
    return scene.heat.expansion != 0 && has_gravity(scene);
}

void enable_buoyancy(live::LiveSession& live) {
    std::vector down{0.0, -live.scene().domain.size.y};
    down.resize(axes_of(live.scene()));
    for (const live::Side side : live.sides()) {
        if (!has_gravity(live.scene(side))) live.submit(Set{"forces.gravity", down}, side);
        if ((*WithPeaks(live.scene(side))).heat.expansion == 0)
            live.submit(Set{"heat.expansion", 1.0}, side);
    }
}

void remove_all_ink(live::LiveSession& live) {
    live.submit(ClearInk{});
    for (const live::Side side : live.sides())
        for (Command& edit : removal_of_starting_ink(live.scene(side)))
            live.submit(std::move(edit), side);
}

// A 3D scene allows fewer shapes. The shape that was chosen comes back with the next 2D scene.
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
        if (tool == Tool::ink || tool == Tool::fuel ||
            (tool == Tool::water && !live_.scene().liquid.enabled))
            view_.look.view = View::ink;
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
    if (const std::string_view reason = why_unusable(); !reason.empty())
        return notifications_.show(std::string(reason));
    if (options.tool == Tool::tap) enable_liquid(live_);
    editor.press(live_, options,
                 current_brush(options.tool == Tool::tap ? Tool::water : Tool::stir), where);
    const std::optional<Selection> which = selected();
    if (!which) return;
    panels_.page = Page::tool;
    if (which->kind == ObjectKind::obstacle) charts_.body = which->index;
    // Picking an object outside the slice moves the slice to it. The next press can then grab it.
    const DisplayedObject one = displayed_object(live_, where.side, *which);
    if (one.in_slice) return;
    const live::SlicePlane& plane = *live_.snapshot().plane;
    const double at = plane.point_in_box({0, 0}, one.height)[plane.axis()];
    const double fraction = std::clamp(at / plane.grid().extent()[plane.axis()], 0.0, 1.0);
    if (std::exchange(view_.look.slice_at, fraction) != fraction) editor.cancel();
}

void ToolState::release() {
    const std::size_t probes = live_.scene().probes.size();
    const bool had_charts =
        charts_.shown && (probes > 0 || (charts_.forces && !live_.scene().obstacles.empty()));
    editor.release(live_, options);
    if (live_.scene().probes.size() == probes) return;
    // The picture keeps its size and its place, so new charts float over its farthest corner.
    if (!had_charts || charts_.floating_corner) {
        const Probe& probe = live_.scene().probes.back();
        const Vec2 middle =
            (probe.at + probe.to.value_or(probe.at)) / 2.0 / live_.scene().domain.size;
        charts_.floating_corner = Vec2(middle.x < 0.5 ? 1 : 0, middle.y < 0.5 ? 0 : 1);
    }
    charts_.shown = true;
    constexpr int max_other_charts = 3;              // Two for a body, and the spectrum.
    charts_.first_chart = probes + max_other_charts; // This pages to the new probe's chart.
}

void ToolState::erase(const Cut& stroke) {
    editor.clear(); // Removing an obstacle changes the indices of the later ones.
    erase_obstacles(live_, stroke);
}

void ToolState::suit_scene_to(const Brush& stroke) {
    if (options.rises && (stroke.heat != 0 || stroke.fuel > 0)) enable_buoyancy(live_);
    if (stroke.fuel == 0) return;
    for (const live::Side side : live_.sides()) {
        const Scene scene = *WithPeaks(live_.scene(side));
        // A scene that has fuel of its own has chosen these already.
        if (fuel_scalar.is_used_by(scene) || live_.snapshot(side).appearance.fire) continue;
        // With these two, a flame crosses the box in about four seconds and has a short tail.
        const double height = scene.domain.size.y;
        if (scene.heat.diffusion == 0)
            live_.submit(Set{"heat.diffusion", 7e-4 * height * height}, side);
        if (scene.heat.fade == 0) live_.submit(Set{"heat.fade", 1.2}, side);
        // With a low ignition temperature, a flame runs along a stroke against its own draught.
        if (scene.fire.ignition == Scene::Fire{}.ignition)
            live_.submit(
                Set{"fire.ignition", temperature_scalar.background(scene) + 0.04 * scene.fire.heat},
                side);
    }
}

void ToolState::replace(std::size_t index, Object object) {
    const live::Side side = live_.edited();
    const auto* const body = std::get_if<Obstacle>(&object);
    const bool restarts =
        body && body->density && pose_of(*body) != pose_of(live_.scene().obstacles.at(index));
    live_.submit(Put{std::move(object), index}, side);
    if (!restarts) return;
    // The joints hold other points of the body now, which meet only in the starting poses.
    const Scene& scene = live_.scene();
    const bool has_joint = std::ranges::any_of(scene.joints, [&](const Joint& joint) {
        return std::ranges::count(joint.bodies, static_cast<int>(index)) > 0;
    });
    if (has_joint) {
        for (const std::size_t i : joined_bodies(scene, index)) {
            const Pose start = pose_of(scene.obstacles[i]);
            if (scene.obstacles[i].density)
                live_.submit(Place{i, start.at, glm::degrees(start.angle)}, side);
        }
    }
    live_.widen_edit();
}

void ToolState::choose_weight(Weight weight) {
    const std::optional<std::size_t> index = selected_obstacle();
    if (!index) return;
    const std::string_view reason = why_no_free_bodies(live_.scene());
    if (!reason.empty()) return notifications_.show(std::string(reason));
    if (weight == live::weight_of(live_.scene().obstacles[*index])) return;
    editor.cancel();
    set_density(live_, *index, density_of(weight));
}

void ToolState::next_weight() {
    const std::optional<std::size_t> index = selected_obstacle();
    if (!index) return;
    const Weight now = live::weight_of(live_.scene().obstacles[*index]);
    choose_weight(now == Weight::fixed   ? Weight::heavy
                  : now == Weight::heavy ? Weight::light
                                         : Weight::fixed);
}

void ToolState::duplicate() {
    if (selected_obstacle()) editor.duplicate(live_, options.tool);
}

/// If no obstacle is selected, it tells the user to select one.
std::optional<std::size_t> ToolState::selected_obstacle() {
    const std::optional<Selection> which = selected();
    if (which && which->kind == ObjectKind::obstacle) return which->index;
    notifications_.show("First click an obstacle with the Select tool (A).");
    return std::nullopt;
}

Brush ToolState::current_brush(Tool tool, bool reversed, double palette_shift) const {
    Brush stirring = brush.at_time(seconds_, live_.snapshot().height(), palette_shift);
    // Dye has its own colour at an amount of 1, where light is still dim.
    const double dilution = live_.scene().show.style == Style::dye ? 1 / BrushSettings{}.amount : 1;
    stirring.ink *= dilution;
    if (tool == Tool::stir) return stirring;
    if (tool == Tool::water) {
        const bool removes = options.removes_liquid != reversed;
        return {.radius = stirring.radius,
                .color = options.colors_liquid ? stirring.color : Color{},
                .strength = removes ? 0 : stirring.strength,
                .liquid = !removes,
                .drain = removes};
    }
    constexpr double erase_strength = 12; // This leaves a fifth at the edge, and nothing inside.
    const double heat = options.cools != reversed ? -options.heat : options.heat;
    const double push = options.push_divergence * (options.pulls != reversed ? -1 : 1);
    const bool lights = options.lights != reversed;
    const bool erases = options.erases_fluid || is_3d(live_.scene()); // 3D bodies cannot be cut.
    return {.radius = stirring.radius,
            .color = stirring.color,
            .strength = 0,
            .ink = tool == Tool::ink ? brush.amount * dilution : 0,
            .heat = tool == Tool::heat             ? heat
                    : tool == Tool::fuel && lights ? match_heat(live_.scene())
                                                   : 0,
            .swell = tool == Tool::push ? push : 0,
            .erase = tool == Tool::eraser && erases ? erase_strength : 0,
            .fuel = tool == Tool::fuel && !lights ? options.fuel : 0,
            .drain = tool == Tool::eraser && erases && live_.scene().liquid.enabled};
}

std::string_view ToolState::why_unusable() const {
    if (options.tool == Tool::water || options.tool == Tool::tap)
        return why_no_liquid(live_.scene());
    if (live_.scene().liquid.enabled && (options.tool == Tool::fuel || options.tool == Tool::push))
        return "This tool works only in a gas, and this scene has a liquid.";
    const bool needs_bodies = options.tool == Tool::drop || options.tool == Tool::joint;
    return needs_bodies ? why_no_free_bodies(live_.scene()) : "";
}

std::string_view ToolState::hint() const {
    static constexpr std::array by_shape{"Drag to draw a wall of any shape.",
                                         "Drag from the centre outward, or just click.",
                                         "Drag from corner to corner, or just click.",
                                         "Drag from one end to the other.",
                                         "Click each corner, then the first one again.",
                                         "Drag from nose to tail, or just click.",
                                         "Drag from corner to corner, or just click."};
    if (const std::string_view reason = why_unusable(); !reason.empty()) return reason;
    const bool in_3d = is_3d(live_.scene());
    switch (options.tool) {
    case Tool::stir:
        return in_3d && view_.look.orbits()
                   ? "Drag in the slice to stir, or beside it to orbit."
                   : "Drag to stir and add ink. The right button only stirs.";
    case Tool::ink: return "Drag to add ink without stirring.";
    case Tool::heat:
        return options.cools ? "Drag to cool. The right button heats."
                             : "Drag to heat. The right button cools.";
    case Tool::fuel:
        return options.lights ? "Click or drag to light fuel. The right button lays it."
                              : "Drag to lay fuel. The right button lights it.";
    case Tool::push:
        return options.pulls ? "Hold to pull fluid in. The right button pushes."
                             : "Hold to push fluid away. The right button pulls.";
    case Tool::water:
        return options.removes_liquid ? "Drag to remove water. The right button pours."
                                      : "Hold or drag to pour water. The right button removes it.";
    case Tool::tap:
        return options.removes_liquid
                   ? "Click for a drain, right-click for a tap."
                   : "Press for a tap, and drag to aim it. Right-click for a drain.";
    case Tool::obstacle: return by_shape.at(static_cast<std::size_t>(options.shape));
    case Tool::drop:
        return options.drops_light ? "Click for a light body, right-click for a heavy one."
                                   : "Click for a heavy body, right-click for a light one.";
    case Tool::joint: return "Click a body to pin or unpin it. Drag from it to tie it.";
    case Tool::select: return "Click an object, then drag it or its handles.";
    case Tool::emitter: return "Press to place an emitter, and drag to aim it.";
    case Tool::eraser:
        if (live_.scene().liquid.enabled) return "Drag to erase water and obstacles.";
        return in_3d ? "Drag to erase ink, heat and fuel."
                     : "Drag to erase ink, heat, fuel and obstacles.";
    case Tool::probe: return "Click for a point, or drag for a line.";
    }
    return "";
}

Object ToolState::current_object(Selection which) const {
    Object object = displayed_object(live_, live_.edited(), which).original;
    if (is_3d(live_.scene())) object = with_z(std::move(object));
    if (auto* obstacle = std::get_if<Obstacle>(&object)) obstacle->at = pose_of(*obstacle).at;
    if (auto* joint = std::get_if<Joint>(&object); joint && joint->kind != JointKind::hinge)
        joint->length =
            std::get<Joint>(displayed_object(live_, live_.edited(), which).object).length;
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
