#include "ui/tools/object_editor.h"

#include "scene/dimensions.h"
#include "scene/object_lists.h"
#include "ui/tools/stroke_builder.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::ui {
namespace {

using Role = Handle::Role;

std::size_t count_of(const Scene& scene, ObjectKind kind) {
    return object_counts(scene).at(static_cast<std::size_t>(kind));
}

bool acts_on(Tool tool, ObjectKind kind) {
    return tool == Tool::select || (tool == Tool::emitter && kind == ObjectKind::emitter) ||
           (tool == Tool::probe && kind == ObjectKind::probe);
}

/// Picks the nearest object within `tolerance`. Probes come before emitters, emitters before
/// obstacles, and later objects before earlier ones. A probe has no inside, so it always gets the
/// full tolerance.
std::optional<Selection> pick_within(const live::LiveSession& live, Tool tool,
                                     const PointerPress& where, double tolerance, bool in_slice) {
    for (const ObjectKind kind : {ObjectKind::probe, ObjectKind::emitter, ObjectKind::obstacle}) {
        if (!acts_on(tool, kind)) continue;
        std::optional<Selection> nearest;
        double min_distance = kind == ObjectKind::probe ? where.tolerance : tolerance;
        for (std::size_t i = 0; i < count_of(live.scene(), kind); ++i) {
            const DisplayedObject one = displayed_object(live, where.side, {kind, i});
            if (one.in_slice != in_slice) continue;
            const Vec2 at = where.at + one.height * where.parallax;
            const double distance = std::max(distance_to(one.object, one.pose, at), 0.0);
            if (distance <= min_distance) min_distance = distance, nearest = {kind, i};
        }
        if (nearest) return nearest;
    }
    return std::nullopt;
}

/// Returns a bound on the distance that any point of an obstacle travels on its way to `goal`.
double distance_left(const Pose& goal, const DisplayedObject& now) {
    const auto [low, high] = SignedDistance(std::get<Obstacle>(now.object)).bounds({});
    const double angle = std::remainder(goal.angle - now.pose.angle, 2 * std::numbers::pi);
    return glm::distance(goal.at, now.pose.at) + std::abs(angle) * glm::distance(low, high) / 2;
}

DisplayedObject scene_object(const live::LiveSession& live, live::Side side, Selection which) {
    const Scene& scene = live.scene(side);
    if (which.kind == ObjectKind::emitter) return {scene.emitters.list.at(which.index), {}};
    if (which.kind == ObjectKind::probe) return {scene.probes.at(which.index), {}};
    const Obstacle& obstacle = scene.obstacles.at(which.index);
    const Readouts& now = live.snapshot(side).readouts;
    if (now.bodies.size() != scene.obstacles.size()) return {obstacle, pose_of(obstacle, now.time)};
    return {obstacle, live::current_pose(now.bodies[which.index])};
}

} // namespace

std::optional<Selection> pick(const live::LiveSession& live, Tool tool, const PointerPress& where) {
    for (const bool in_slice : {true, false})
        for (const double tolerance : {0.0, where.tolerance})
            if (const auto found = pick_within(live, tool, where, tolerance, in_slice);
                found && (in_slice || tool == Tool::select))
                return found;
    return std::nullopt;
}

DisplayedObject displayed_object(const live::LiveSession& live, live::Side side, Selection which) {
    const DisplayedObject original = scene_object(live, side, which);
    const std::optional<live::SlicePlane>& plane = live.snapshot().plane;
    return plane ? to_slice(original.object, original.pose, *plane) : original;
}

void erase_obstacles(live::LiveSession& live, const Cut& stroke) {
    const double min_width = velocity_grid(live.scene()).h / 4;
    // Removals come last, because they shift the obstacles' indices against their readouts.
    std::vector<std::size_t> gone;
    for (std::size_t i = live.scene().obstacles.size(); i-- > 0;) {
        bool left = false;
        bool touched = false;
        for (const live::Side side : live.sides()) {
            const DisplayedObject one = displayed_object(live, side, {ObjectKind::obstacle, i});
            if (const auto cut = with_cut(std::get<Obstacle>(one.object), one.pose, stroke)) {
                live.submit(Put{*cut, i}, side);
                touched = true;
            }
        }
        for (const Scene& scene : live.scenes())
            left = left || !touched || has_material_left(scene.obstacles[i], min_width);
        if (!left) gone.push_back(i);
    }
    for (const std::size_t i : gone) live.submit(Remove{ObjectKind::obstacle, i});
}

void ObjectEditor::press(live::LiveSession& live, const ToolOptions& options, const Brush& brush,
                         const PointerPress& where) {
    press_ = where;
    pointer_ = where.at;
    if (options.tool == Tool::obstacle && options.shape == ObstacleShape::polygon)
        return add_corner(live, options);
    if (grab(live, options.tool) || options.tool == Tool::select) return;
    const Vec2 inside = glm::clamp(where.at, Vec2(0, 0), live.snapshot().box);
    if (inside != where.at && options.tool != Tool::obstacle) return;
    if (options.tool != Tool::emitter) {
        path_ = {where.at};
        tracing_ = true;
        return;
    }
    Emitter emitter = options.emitter;
    emitter.at = where.at;
    emitter.radius = brush.radius;
    emitter.color = brush.color;
    add(live, emitter);
    if (selection_) begin_grab(live, Role::aim);
    for (const live::Side side : live.sides())
        if (!live.scene(side).emitters.enabled) live.submit(Set{"emitters.enabled", true}, side);
}

void ObjectEditor::move(Vec2 to) {
    pointer_ = to;
    if (tracing_ && glm::distance(path_.back(), to) > press_.tolerance / 8) path_.push_back(to);
}

void ObjectEditor::move_grabbed(live::LiveSession& live, double elapsed) {
    if (!grab_ || !selected(live.scene(), Tool::select)) return grab_.reset();
    Grab& grabbed = *grab_;
    grabbed.idle_seconds = StrokeBuilder::movement_seconds(grabbed.idle_seconds, elapsed);
    grabbed.has_moved =
        grabbed.has_moved || glm::distance(pointer_, grabbed.handle.at) > press_.tolerance / 2;
    // An object stays in the box, since it could not be grabbed again outside it.
    const Role role = grabbed.handle.role;
    const bool translates = role == Role::body || role == Role::start || role == Role::end;
    const Vec2 to = translates ? glm::clamp(pointer_, Vec2(0, 0), live.snapshot().box) : pointer_;
    if (!grabbed.has_moved || to == grabbed.last) return;
    if (selection_->kind == ObjectKind::obstacle && role != Role::size) {
        move_body(live, to);
    } else {
        for (const live::Side side : live.sides()) {
            const DisplayedObject& before =
                side == live::Side::a ? grabbed.before.front() : grabbed.before.back();
            Object after =
                dragged(before.object, grabbed.pose, grabbed.handle, to, press_.tolerance);
            if (const auto& plane = live.snapshot().plane)
                after = from_slice(before, after, *plane);
            live.submit(Put{std::move(after), selection_->index}, side);
        }
    }
    grabbed.last = to;
    grabbed.idle_seconds = 0;
}

void ObjectEditor::release(live::LiveSession& live, const ToolOptions& options) {
    grab_.reset();
    if (!tracing_) return;
    const Vec2 box = live.snapshot().box;
    if (options.tool == Tool::probe) path_.back() = glm::clamp(path_.back(), Vec2(0, 0), box);
    if (const auto object = draft(options, box.y)) add(live, *object);
    cancel();
}

void ObjectEditor::close_polygon(live::LiveSession& live, const ToolOptions& options) {
    if (path_.empty() || tracing_) return;
    const auto polygon =
        obstacle_from_path(options, path_, press_.tolerance, live.snapshot().box.y);
    if (!polygon) return;
    add(live, *polygon);
    path_.clear();
}

void ObjectEditor::remove(live::LiveSession& live, Tool tool) {
    if (!path_.empty() && !tracing_) return path_.pop_back();
    const std::optional<Selection> which = selected(live.scene(), tool);
    if (!which) return;
    live.submit(Remove{which->kind, which->index});
    clear();
}

void ObjectEditor::cancel() {
    grab_.reset();
    path_.clear();
    tracing_ = false;
}

void ObjectEditor::clear() {
    cancel();
    selection_.reset();
}

std::optional<Selection> ObjectEditor::selected(const Scene& scene, Tool tool) const {
    const bool there = selection_ && selection_->index < count_of(scene, selection_->kind);
    return there && acts_on(tool, selection_->kind) ? selection_ : std::nullopt;
}

std::optional<Object> ObjectEditor::draft(const ToolOptions& options, double box_height) const {
    if (path_.empty()) return std::nullopt;
    if (options.tool == Tool::probe) {
        const bool line = glm::distance(path_.front(), path_.back()) >= press_.tolerance;
        return Probe{path_.front(), line ? std::optional(path_.back()) : std::nullopt};
    }
    if (tracing_) return obstacle_from_path(options, path_, press_.tolerance, box_height);
    Obstacle unfinished{.shape = Shape::wall, .points = path_, .thickness = 0};
    unfinished.points.push_back(pointer_);
    return unfinished;
}

/// Grabs a handle of the selection, or else selects and grabs the object under the pointer.
bool ObjectEditor::grab(const live::LiveSession& live, Tool tool) {
    if (const auto which = selected(live.scene(), tool)) {
        const DisplayedObject one = displayed_object(live, press_.side, *which);
        for (const Handle& handle : handles_of(one.object, one.pose, press_.tolerance)) {
            if (!one.in_slice || (handle.role == Role::rotate && !one.rotates)) continue;
            if (glm::distance(handle.at, press_.at) > press_.tolerance) continue;
            begin_grab(live, handle.role);
            return true;
        }
    }
    selection_ = pick(live, tool, press_);
    if (selection_) begin_grab(live, Role::body);
    return selection_.has_value();
}

void ObjectEditor::begin_grab(const live::LiveSession& live, Role role) {
    grab_ = {
        {role, press_.at}, press_.at, displayed_object(live, press_.side, *selection_).pose, {}};
    for (const live::Side side : live.sides())
        grab_->before.push_back(displayed_object(live, side, *selection_));
}

void ObjectEditor::add(live::LiveSession& live, Object object) {
    if (const auto* obstacle = std::get_if<Obstacle>(&object)) {
        const auto [low, high] = SignedDistance(*obstacle).bounds(pose_of(*obstacle, 0));
        const Vec2 box = live.snapshot().box;
        if (high.x < 0 || high.y < 0 || low.x > box.x || low.y > box.y) return; // It is outside.
    }
    const Selection next{static_cast<ObjectKind>(object.index()),
                         count_of(live.scene(), static_cast<ObjectKind>(object.index()))};
    if (const auto& plane = live.snapshot().plane) object = to_3d(std::move(object), *plane);
    live.submit(Put{std::move(object)});
    selection_ =
        next.index < count_of(live.scene(), next.kind) ? std::optional(next) : std::nullopt;
}

/// A click on the first corner closes the polygon, and so does a second click on the last.
void ObjectEditor::add_corner(live::LiveSession& live, const ToolOptions& options) {
    const auto hits = [&](Vec2 corner) {
        return glm::distance(corner, press_.at) < press_.tolerance;
    };
    if (!path_.empty() && (hits(path_.front()) || hits(path_.back())))
        close_polygon(live, options);
    else
        path_.push_back(press_.at);
}

void ObjectEditor::move_body(live::LiveSession& live, Vec2 to) {
    Move move{selection_->index};
    const std::optional<live::SlicePlane>& plane = live.snapshot().plane;
    const DisplayedObject now = displayed_object(live, live.edited(), *selection_);
    const Vec2 centre = displayed_object(live, press_.side, *selection_).pose.at;
    const auto angle_to = [&](Vec2 point) {
        return glm::degrees(std::atan2(point.y - centre.y, point.x - centre.x));
    };
    if (grab_->handle.role == Role::rotate)
        move.turn = std::remainder(angle_to(to) - angle_to(grab_->last), 360);
    else
        move.by = to - grab_->last;
    if (plane) {
        const Vec3 by = plane->vector_in_box(move.by);
        move.by = {by.x, by.y}, move.by_z = by.z;
    }
    // A body displaces all the fluid in its way, so its speed limit is lower than a brush's. The
    // duration covers the whole distance that it has yet to go, and not only this piece.
    const double max_speed = StrokeBuilder::max_speed / 2 * live.snapshot().box.y;
    const auto after_move = [&](const Obstacle& obstacle) {
        Obstacle after = moved(obstacle, move.by, move.turn);
        if (plane) after.z.at = pose_of(obstacle, 0).z + move.by_z;
        return after;
    };
    Pose goal =
        pose_of(after_move(std::get<Obstacle>(now.original)), live.snapshot().readouts.time);
    if (plane) goal = to_slice(now.original, goal, *plane).pose;
    move.seconds = std::max(grab_->idle_seconds * live.speed, distance_left(goal, now) / max_speed);
    if (!live.paused) return live.submit(move);
    for (const live::Side side : live.sides()) {
        const Obstacle& obstacle = live.scene(side).obstacles[move.index];
        live.submit(Put{after_move(obstacle), move.index}, side);
    }
}

} // namespace whorl::ui
