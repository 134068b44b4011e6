#include "ui/editor.h"

#include "scene/grids.h"
#include "ui/drag.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::ui {
namespace {

using Role = Handle::Role;

bool acts_on(Tool tool, ObjectKind kind) {
    return tool == Tool::select || (tool == Tool::emitter && kind == ObjectKind::emitter) ||
           (tool == Tool::probe && kind == ObjectKind::probe);
}

/// Small things lie over large ones, and later ones over earlier. A probe has no inside, so it is
/// always given the touch's reach.
std::optional<Selection> pick_within(const live::LiveSession& live, Tool tool, const Touch& touch,
                                     double reach, bool in_slice) {
    for (const ObjectKind kind : {ObjectKind::probe, ObjectKind::emitter, ObjectKind::obstacle}) {
        if (!acts_on(tool, kind)) continue;
        std::optional<Selection> nearest;
        double least = kind == ObjectKind::probe ? touch.reach : reach;
        for (std::size_t i = 0; i < count_of(live.scene(), kind); ++i) {
            const Placed one = placed(live, touch.side, {kind, i});
            if (one.in_slice != in_slice) continue;
            const Vec2 at = touch.at + one.height * touch.drift;
            const double distance = std::max(distance_to(one.object, one.pose, at), 0.0);
            if (distance <= least) least = distance, nearest = {kind, i};
        }
        if (nearest) return nearest;
    }
    return std::nullopt;
}

/// How far some part of an obstacle may have to go to get from where it is to `goal`.
double way_to(const Pose& goal, const Placed& now) {
    const auto [low, high] = SignedDistance(std::get<Obstacle>(now.object)).bounds({});
    const double turn = std::remainder(goal.angle - now.pose.angle, 2 * std::numbers::pi);
    return glm::distance(goal.at, now.pose.at) + std::abs(turn) * glm::distance(low, high) / 2;
}

Placed whole_object(const live::LiveSession& live, live::Side side, Selection which) {
    const Scene& scene = live.scene(side);
    if (which.kind == ObjectKind::emitter) return {scene.emitters.list.at(which.index), {}};
    if (which.kind == ObjectKind::probe) return {scene.probes.at(which.index), {}};
    const Obstacle& obstacle = scene.obstacles.at(which.index);
    const Readouts& now = live.snapshot(side).readouts;
    if (now.bodies.size() != scene.obstacles.size()) return {obstacle, pose_of(obstacle, now.time)};
    return {obstacle, live::pose_now(now.bodies[which.index])};
}

} // namespace

std::optional<Selection> pick(const live::LiveSession& live, Tool tool, const Touch& touch) {
    for (const bool in_slice : {true, false})
        for (const double reach : {0.0, touch.reach})
            if (const auto found = pick_within(live, tool, touch, reach, in_slice);
                found && (in_slice || tool == Tool::select))
                return found;
    return std::nullopt;
}

std::size_t count_of(const Scene& scene, ObjectKind kind) {
    if (kind == ObjectKind::obstacle) return scene.obstacles.size();
    return kind == ObjectKind::emitter ? scene.emitters.list.size() : scene.probes.size();
}

Placed placed(const live::LiveSession& live, live::Side side, Selection which) {
    const Placed whole = whole_object(live, side, which);
    const std::optional<live::Sheet>& sheet = live.snapshot().sheet;
    return sheet ? flattened(whole.object, whole.pose, *sheet) : whole;
}

void erase_obstacles(live::LiveSession& live, const Cut& groove) {
    const double crumb = velocity_grid(live.scene()).h / 4;
    // Removals come last, because they shift the obstacles against their readouts.
    std::vector<std::size_t> gone;
    for (std::size_t i = live.scene().obstacles.size(); i-- > 0;) {
        bool left = false;
        bool touched = false;
        for (const live::Side side : live.sides()) {
            const Placed one = placed(live, side, {ObjectKind::obstacle, i});
            if (const auto cut = grooved(std::get<Obstacle>(one.object), one.pose, groove)) {
                live.submit(Put{*cut, i}, side);
                touched = true;
            }
        }
        for (const Scene& scene : live.scenes())
            left = left || !touched || remains(scene.obstacles[i], crumb);
        if (!left) gone.push_back(i);
    }
    for (const std::size_t i : gone) live.submit(Remove{ObjectKind::obstacle, i});
}

void Editor::press(live::LiveSession& live, const Toolkit& kit, const Brush& brush,
                   const Touch& touch) {
    touch_ = touch;
    pointer_ = touch.at;
    if (kit.tool == Tool::obstacle && kit.outline == Outline::polygon) return add_corner(live, kit);
    if (grab(live, kit.tool) || kit.tool == Tool::select) return;
    const Vec2 inside = glm::clamp(touch.at, Vec2(0, 0), live.snapshot().box);
    if (inside != touch.at && kit.tool != Tool::obstacle) return;
    if (kit.tool != Tool::emitter) {
        path_ = {touch.at};
        tracing_ = true;
        return;
    }
    Emitter emitter = kit.emitter;
    emitter.at = touch.at;
    emitter.radius = brush.radius;
    emitter.color = brush.color;
    add(live, emitter);
    if (selection_) hold(live, Role::aim);
    for (const live::Side side : live.sides())
        if (!live.scene(side).emitters.enabled) live.submit(Set{"emitters.enabled", true}, side);
}

void Editor::move(Vec2 to) {
    pointer_ = to;
    if (tracing_ && glm::distance(path_.back(), to) > touch_.reach / 8) path_.push_back(to);
}

void Editor::follow(live::LiveSession& live, double elapsed) {
    if (!grip_ || !selected(live.scene(), Tool::select)) return grip_.reset();
    Grip& grip = *grip_;
    grip.quiet = Drag::time_for_movement(grip.quiet, elapsed);
    grip.stirred = grip.stirred || glm::distance(pointer_, grip.handle.at) > touch_.reach / 2;
    // What is dragged out of the box could never be taken hold of again.
    const Role role = grip.handle.role;
    const bool carried = role == Role::body || role == Role::start || role == Role::end;
    const Vec2 to = carried ? glm::clamp(pointer_, Vec2(0, 0), live.snapshot().box) : pointer_;
    if (!grip.stirred || to == grip.last) return;
    if (selection_->kind == ObjectKind::obstacle && role != Role::size) {
        push_body(live, to);
    } else {
        for (const live::Side side : live.sides()) {
            const Placed& before = side == live::Side::a ? grip.before.front() : grip.before.back();
            Object after = dragged(before.object, grip.pose, grip.handle, to, touch_.reach);
            if (const auto& sheet = live.snapshot().sheet) after = restored(before, after, *sheet);
            live.submit(Put{std::move(after), selection_->index}, side);
        }
    }
    grip.last = to;
    grip.quiet = 0;
}

void Editor::release(live::LiveSession& live, const Toolkit& kit) {
    grip_.reset();
    if (!tracing_) return;
    const Vec2 box = live.snapshot().box;
    if (kit.tool == Tool::probe) path_.back() = glm::clamp(path_.back(), Vec2(0, 0), box);
    if (const auto object = draft(kit, box.y)) add(live, *object);
    let_go();
}

void Editor::close_polygon(live::LiveSession& live, const Toolkit& kit) {
    if (path_.empty() || tracing_) return;
    const auto polygon = drawn(kit, path_, touch_.reach, live.snapshot().box.y);
    if (!polygon) return;
    add(live, *polygon);
    path_.clear();
}

void Editor::remove(live::LiveSession& live, Tool tool) {
    if (!path_.empty() && !tracing_) return path_.pop_back();
    const std::optional<Selection> which = selected(live.scene(), tool);
    if (!which) return;
    live.submit(Remove{which->kind, which->index});
    clear();
}

void Editor::let_go() {
    grip_.reset();
    path_.clear();
    tracing_ = false;
}

void Editor::clear() {
    let_go();
    selection_.reset();
}

std::optional<Selection> Editor::selected(const Scene& scene, Tool tool) const {
    const bool there = selection_ && selection_->index < count_of(scene, selection_->kind);
    return there && acts_on(tool, selection_->kind) ? selection_ : std::nullopt;
}

std::optional<Object> Editor::draft(const Toolkit& kit, double box_height) const {
    if (path_.empty()) return std::nullopt;
    if (kit.tool == Tool::probe) {
        const bool line = glm::distance(path_.front(), path_.back()) >= touch_.reach;
        return Probe{path_.front(), line ? std::optional(path_.back()) : std::nullopt};
    }
    if (tracing_) return drawn(kit, path_, touch_.reach, box_height);
    Obstacle unfinished{.shape = Shape::wall, .points = path_, .thickness = 0};
    unfinished.points.push_back(pointer_);
    return unfinished;
}

/// Takes a handle of what is selected, or else selects what is under the pointer and takes that.
bool Editor::grab(const live::LiveSession& live, Tool tool) {
    if (const auto which = selected(live.scene(), tool)) {
        const Placed one = placed(live, touch_.side, *which);
        for (const Handle& handle : handles_of(one.object, one.pose, touch_.reach)) {
            if (!one.in_slice || (handle.role == Role::turn && !one.turns)) continue;
            if (glm::distance(handle.at, touch_.at) > touch_.reach) continue;
            hold(live, handle.role);
            return true;
        }
    }
    selection_ = pick(live, tool, touch_);
    if (selection_) hold(live, Role::body);
    return selection_.has_value();
}

void Editor::hold(const live::LiveSession& live, Role role) {
    grip_ = {{role, touch_.at}, touch_.at, placed(live, touch_.side, *selection_).pose, {}};
    for (const live::Side side : live.sides())
        grip_->before.push_back(placed(live, side, *selection_));
}

void Editor::add(live::LiveSession& live, Object object) {
    if (const auto* obstacle = std::get_if<Obstacle>(&object)) {
        const auto [low, high] = SignedDistance(*obstacle).bounds(pose_of(*obstacle, 0));
        const Vec2 box = live.snapshot().box;
        if (high.x < 0 || high.y < 0 || low.x > box.x || low.y > box.y) return; // Never seen.
    }
    const Selection next{static_cast<ObjectKind>(object.index()),
                         count_of(live.scene(), static_cast<ObjectKind>(object.index()))};
    if (const auto& sheet = live.snapshot().sheet) object = raised(std::move(object), *sheet);
    live.submit(Put{std::move(object)});
    selection_ =
        next.index < count_of(live.scene(), next.kind) ? std::optional(next) : std::nullopt;
}

/// A click on the first corner closes it, and so does a second click on the last.
void Editor::add_corner(live::LiveSession& live, const Toolkit& kit) {
    const auto hits = [&](Vec2 corner) { return glm::distance(corner, touch_.at) < touch_.reach; };
    if (!path_.empty() && (hits(path_.front()) || hits(path_.back())))
        close_polygon(live, kit);
    else
        path_.push_back(touch_.at);
}

void Editor::push_body(live::LiveSession& live, Vec2 to) {
    Move move{selection_->index};
    const std::optional<live::Sheet>& sheet = live.snapshot().sheet;
    const Placed now = placed(live, live.edited(), *selection_);
    const Vec2 centre = placed(live, touch_.side, *selection_).pose.at;
    const auto bearing = [&](Vec2 point) {
        return glm::degrees(std::atan2(point.y - centre.y, point.x - centre.x));
    };
    if (grip_->handle.role == Role::turn)
        move.turn = std::remainder(bearing(to) - bearing(grip_->last), 360);
    else
        move.by = to - grip_->last;
    if (sheet) {
        const Vec3 by = sheet->vector(move.by);
        move.by = {by.x, by.y}, move.by_z = by.z;
    }
    // A body shoves all the fluid in its way, so it is held to less speed than a brush. The time
    // is for all the way that it has yet to go, and not for this piece alone.
    const double top_speed = Drag::top_speed / 2 * live.snapshot().box.y;
    const auto after_move = [&](const Obstacle& obstacle) {
        Obstacle after = moved(obstacle, move.by, move.turn);
        if (sheet) after.z.at = pose_of(obstacle, 0).z + move.by_z;
        return after;
    };
    Pose goal = pose_of(after_move(std::get<Obstacle>(now.whole)), live.snapshot().readouts.time);
    if (sheet) goal = flattened(now.whole, goal, *sheet).pose;
    move.seconds = std::max(grip_->quiet * live.speed, way_to(goal, now) / top_speed);
    if (!live.paused) return live.submit(move);
    for (const live::Side side : live.sides()) {
        const Obstacle& obstacle = live.scene(side).obstacles[move.index];
        live.submit(Put{after_move(obstacle), move.index}, side);
    }
}

} // namespace whorl::ui
