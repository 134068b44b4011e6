#include "ui/tools/object_editor.h"

#include "scene/dimensions.h"
#include "scene/formulas/formulas.h"
#include "scene/object_lists.h"
#include "ui/tools/body_edits.h"
#include "ui/tools/stroke_builder.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace whorl::ui {
namespace {

using Role = Handle::Role;

std::size_t count_of(const Scene& scene, ObjectKind kind) {
    return object_counts(scene).at(static_cast<std::size_t>(kind));
}

bool acts_on(Tool tool, ObjectKind kind) {
    return tool == Tool::select || (places_emitters(tool) && kind == ObjectKind::emitter) ||
           (tool == Tool::probe && kind == ObjectKind::probe) ||
           (tool == Tool::joint && kind == ObjectKind::joint);
}

/// Returns the distance from a point to an object, or to its nearest periodic image.
double distance_in_box(const live::Snapshot& snapshot, const DisplayedObject& one, Vec2 at) {
    const double distance = distance_to(one.object, one.pose, at);
    const bool wraps = !snapshot.plane && (std::holds_alternative<Obstacle>(one.object) ||
                                           std::holds_alternative<Joint>(one.object));
    const Vec2 shift = wraps ? snapshot.periods_toward(at, one.pose.at) : Vec2(0, 0);
    return shift == Vec2(0, 0) ? distance
                               : std::min(distance, distance_to(one.object, one.pose, at + shift));
}

/// Picks the nearest object within `tolerance`. Probes come first, then joints, emitters and
/// obstacles, and later objects before earlier ones. A probe or a joint has no inside, so it always
/// gets a tolerance.
std::optional<Selection> pick_within(const live::LiveSession& live, Tool tool,
                                     const PointerPress& where, double tolerance, bool in_slice) {
    for (const ObjectKind kind :
         {ObjectKind::probe, ObjectKind::joint, ObjectKind::emitter, ObjectKind::obstacle}) {
        if (!acts_on(tool, kind)) continue;
        std::optional<Selection> nearest;
        double min_distance = kind == ObjectKind::probe   ? where.tolerance
                              : kind == ObjectKind::joint ? 0.75 * where.tolerance
                                                          : tolerance;
        for (std::size_t i = 0; i < count_of(live.scene(), kind); ++i) {
            const DisplayedObject one = displayed_object(live, where.side, {kind, i});
            if (one.in_slice != in_slice) continue;
            const Vec2 at = where.at + one.height * where.parallax;
            const double distance = std::max(distance_in_box(live.snapshot(), one, at), 0.0);
            if (distance <= min_distance) min_distance = distance, nearest = {kind, i};
        }
        if (nearest) return nearest;
    }
    return std::nullopt;
}

DisplayedObject scene_object(const live::LiveSession& live, live::Side side, Selection which) {
    const Scene& scene = live.scene(side);
    if (which.kind == ObjectKind::probe) return {scene.probes.at(which.index), {}};
    const live::Snapshot& snapshot = live.snapshot(side);
    if (which.kind == ObjectKind::emitter) {
        // In 3D an edit of the outline replaces the emitter's position, so it is shown at time
        // zero.
        const Emitter& emitter = scene.emitters.list.at(which.index);
        return {
            snapshot.plane ? emitter : emitter_at(emitter, snapshot.readouts.time), {}, emitter};
    }
    const auto into_box = [&](Vec2 point) {
        return snapshot.plane ? Vec2(0, 0) : snapshot.periods_toward(point, snapshot.box / 2.0);
    };
    if (which.kind == ObjectKind::obstacle) {
        Pose pose = present_pose(live, side, which.index);
        pose.at += into_box(pose.at);
        return {scene.obstacles.at(which.index), pose};
    }
    const Joint& original = scene.joints.at(which.index);
    Joint joint =
        live::posed_joint(original, scene.obstacles, Vec2(snapshot.periodic) * snapshot.box,
                          [&](std::size_t body) { return present_pose(live, side, body); });
    const Vec2 shift = into_box(*joint.at);
    *joint.from += shift, *joint.at += shift;
    return {joint, {*joint.at}, original};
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

std::vector<std::size_t> bodies_at(const live::LiveSession& live, const PointerPress& where) {
    if (live.snapshot().plane) return {};
    std::vector<std::pair<std::tuple<double, bool>, std::size_t>> found;
    for (std::size_t i = live.scene().obstacles.size(); i-- > 0;) {
        const DisplayedObject one = displayed_object(live, where.side, {ObjectKind::obstacle, i});
        const double distance = std::max(distance_in_box(live.snapshot(), one, where.at), 0.0);
        if (distance <= where.tolerance)
            found.push_back({{distance, !live.scene().obstacles[i].density}, i});
    }
    std::ranges::stable_sort(found, {}, [](const auto& one) { return one.first; });
    std::vector<std::size_t> bodies(found.size());
    std::ranges::transform(found, bodies.begin(), [](const auto& one) { return one.second; });
    return bodies;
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
    for (const std::size_t i : gone) remove_object(live, ObjectKind::obstacle, i);
}

void ObjectEditor::press(live::LiveSession& live, const ToolOptions& options, const Brush& brush,
                         const PointerPress& where) {
    if (options.tool == Tool::drop && catch_body(live, where)) return;
    press_ = where;
    pointer_ = where.at;
    has_moved_ = false;
    if (options.tool == Tool::obstacle && options.shape == ObstacleShape::polygon)
        return add_corner(live, options);
    if (options.tool == Tool::joint) return begin_joint(live);
    if (grab(live, options.tool) || options.tool == Tool::select) return;
    const Vec2 inside = glm::clamp(where.at, Vec2(0, 0), live.snapshot().box);
    if (inside != where.at && options.tool != Tool::obstacle) return;
    if (options.tool == Tool::drop) return drop(live, options);
    if (!places_emitters(options.tool)) {
        path_ = {where.at};
        tracing_ = true;
        return;
    }
    Emitter emitter = options.emitter;
    emitter.at = where.at;
    emitter.radius = brush.radius;
    emitter.color = brush.color;
    if (options.tool == Tool::tap) {
        const bool drains = options.removes_liquid != where.reversed;
        emitter = {.at = emitter.at,
                   .radius = emitter.radius * (drains ? 1.5 : 0.7),
                   .velocity = {},
                   .color = emitter.color,
                   .liquid = !drains,
                   .drain = drains};
    }
    add(live, emitter);
    if (selection_ && !emitter.drain) begin_grab(live, Role::aim);
    for (const live::Side side : live.sides())
        if (!live.scene(side).emitters.enabled) live.submit(Set{"emitters.enabled", true}, side);
}

void ObjectEditor::move(Vec2 to) {
    pointer_ = to;
    if (tracing_ && glm::distance(path_.back(), to) > press_.tolerance / 8) path_.push_back(to);
}

bool ObjectEditor::catch_body(const live::LiveSession& live, const PointerPress& where) {
    PointerPress closer = where;
    closer.tolerance /= 2;
    const std::vector<std::size_t> bodies = bodies_at(live, closer);
    if (bodies.empty() || !live.scene().obstacles[bodies.front()].density) return false;
    cancel();
    press_ = where;
    pointer_ = where.at;
    body_drag_.emplace(live, where.side, bodies.front(), where.at);
    has_moved_ = true;
    return true;
}

void ObjectEditor::let_go(live::LiveSession& live) {
    if (body_drag_ && body_drag_->is_valid(live.scene())) body_drag_->let_go(live);
}

void ObjectEditor::move_grabbed(live::LiveSession& live, double elapsed) {
    has_moved_ = has_moved_ || glm::distance(pointer_, press_.at) > press_.tolerance / 2;
    // An object stays in the box, since it could not be grabbed again outside it.
    const Vec2 inside = glm::clamp(pointer_, Vec2(0, 0), live.snapshot().box);
    if (body_drag_ && (live.jump_pending() || !body_drag_->is_valid(live.scene()))) return cancel();
    if (body_drag_ && !grab_ && has_moved_) body_drag_->follow(live, inside);
    if (!grab_ || !selected(live.scene(), Tool::select)) return grab_.reset();
    Drag& grabbed = *grab_;
    grabbed.idle_seconds = StrokeBuilder::movement_seconds(grabbed.idle_seconds, elapsed);
    const Role role = grabbed.handle.role;
    const bool translates = role == Role::body || role == Role::start || role == Role::end;
    const Vec2 to = translates ? inside : pointer_;
    if (!has_moved_ || to == grabbed.last) return;
    selection_->kind == ObjectKind::obstacle&& role != Role::size ? move_body(live, to)
                                                                  : reshape(live, to);
    grabbed.last = to;
    grabbed.idle_seconds = 0;
}

void ObjectEditor::release(live::LiveSession& live, const ToolOptions& options) {
    let_go(live);
    grab_.reset();
    body_drag_.reset();
    if (!tracing_) return;
    const Vec2 box = live.snapshot().box;
    if (options.tool != Tool::obstacle) path_.back() = glm::clamp(path_.back(), Vec2(0, 0), box);
    if (joined_)
        join(live, options.joint_kind);
    else if (const auto object = draft(options, box.y))
        add_drawn(live, *object, options);
    cancel();
}

void ObjectEditor::close_polygon(live::LiveSession& live, const ToolOptions& options) {
    if (path_.empty() || tracing_) return;
    const auto polygon =
        obstacle_from_path(options, path_, press_.tolerance, live.snapshot().box.y);
    if (!polygon) return;
    add_drawn(live, *polygon, options);
    path_.clear();
}

void ObjectEditor::remove(live::LiveSession& live, Tool tool) {
    if (!path_.empty() && !tracing_) return path_.pop_back();
    const std::optional<Selection> which = selected(live.scene(), tool);
    if (!which) return;
    remove_object(live, which->kind, which->index);
    clear();
}

void ObjectEditor::duplicate(live::LiveSession& live, Tool tool) {
    const std::optional<Selection> which = selected(live.scene(), tool);
    if (!which || which->kind != ObjectKind::obstacle) return;
    cancel();
    duplicate_obstacle(live, which->index);
    selection_->index = live.scene().obstacles.size() - 1;
}

void ObjectEditor::cancel() {
    grab_.reset();
    body_drag_.reset();
    joined_.reset();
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
    if (path_.empty() || joined_) return std::nullopt;
    if (options.tool == Tool::probe) {
        const bool line = glm::distance(path_.front(), path_.back()) >= press_.tolerance;
        return Probe{path_.front(), line ? std::optional(path_.back()) : std::nullopt};
    }
    if (tracing_) return obstacle_from_path(options, path_, press_.tolerance, box_height);
    Obstacle unfinished{.shape = Shape::wall, .points = path_, .thickness = 0};
    unfinished.points.push_back(pointer_);
    return unfinished;
}

std::optional<Joint> ObjectEditor::joint_draft(const live::LiveSession& live,
                                               JointKind kind) const {
    if (!joined_ || glm::distance(press_.at, pointer_) < press_.tolerance) return std::nullopt;
    const Vec2 from = joint_start(live);
    return Joint{kind, {}, pointer_, from, glm::distance(from, pointer_)};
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
    if (selection_ && selection_->kind != ObjectKind::joint) begin_grab(live, Role::body);
    return selection_.has_value();
}

/// A press on a body begins a joint, and one on a spring or a rope elsewhere selects that. A press
/// on a hinge selects it, so that a click removes it.
void ObjectEditor::begin_joint(const live::LiveSession& live) {
    const std::vector<std::size_t> bodies = bodies_at(live, press_);
    const bool has_picked = grab(live, Tool::joint);
    const bool is_on_hinge =
        has_picked && live.scene().joints[selection_->index].kind == JointKind::hinge;
    if (grab_ || (has_picked && !is_on_hinge && bodies.empty())) return;
    if (!is_on_hinge) selection_.reset();
    if (bodies.empty() && !is_on_hinge) return;
    joined_ = bodies.empty()
                  ? static_cast<std::size_t>(live.scene().joints[selection_->index].bodies.front())
                  : bodies.front();
    joined_pose_ = present_pose(live, press_.side, *joined_);
    joined_shift_ = live.snapshot().periods_toward(press_.at, joined_pose_.at);
    path_ = {press_.at};
    tracing_ = true;
}

void ObjectEditor::begin_grab(const live::LiveSession& live, Role role) {
    if (selection_->kind == ObjectKind::obstacle && role != Role::size &&
        live.scene().obstacles[selection_->index].density) {
        body_drag_.emplace(live, press_.side, selection_->index, press_.at);
        if (role == Role::body) return;
    }
    grab_ = {
        {role, press_.at}, press_.at, displayed_object(live, press_.side, *selection_).pose, {}};
    for (const live::Side side : live.sides())
        grab_->before.push_back(displayed_object(live, side, *selection_));
}

void ObjectEditor::add(live::LiveSession& live, Object object) {
    if (const auto* obstacle = std::get_if<Obstacle>(&object)) {
        const auto [low, high] = SignedDistance(*obstacle).bounds(pose_of(*obstacle));
        const Vec2 box = live.snapshot().box;
        if (high.x < 0 || high.y < 0 || low.x > box.x || low.y > box.y) return; // It is outside.
    }
    const Selection next{kind_of(object), count_of(live.scene(), kind_of(object))};
    const bool is_free = next.kind == ObjectKind::obstacle && std::get<Obstacle>(object).density;
    if (const auto& plane = live.snapshot().plane) object = to_3d(std::move(object), *plane);
    live.submit(Put{std::move(object)});
    selection_ =
        next.index < count_of(live.scene(), next.kind) ? std::optional(next) : std::nullopt;
    if (is_free && selection_) enable_gravity(live);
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

/// Adds an object that the pointer drew. An obstacle gets the weight that is chosen.
void ObjectEditor::add_drawn(live::LiveSession& live, Object object, const ToolOptions& options) {
    auto* const obstacle = std::get_if<Obstacle>(&object);
    if (obstacle && why_no_free_bodies(live.scene()).empty())
        obstacle->density = density_of(options.drawn_weight);
    add(live, std::move(object));
}

/// Drops a new body, which a drag that follows throws.
void ObjectEditor::drop(live::LiveSession& live, const ToolOptions& options) {
    PointerPress exact = press_;
    exact.tolerance = 0;
    if (!bodies_at(live, exact).empty()) return;
    live.name_edit("the dropped body");
    add(live, dropped_body(options, options.drops_light != press_.reversed, press_.at,
                           live.snapshot().box));
    if (selection_) body_drag_.emplace(live, press_.side, selection_->index, press_.at);
}

/// A click pins a body to the one behind it, or to the box. A drag ties it to where the drag ends.
void ObjectEditor::join(live::LiveSession& live, JointKind kind) {
    if (*joined_ >= live.scene().obstacles.size()) return;
    const bool click = glm::distance(press_.at, path_.back()) < press_.tolerance;
    if (click && selected(live.scene(), Tool::joint)) {
        remove_object(live, ObjectKind::joint, selection_->index);
        return selection_.reset();
    }
    PointerPress end = press_;
    end.at = click ? press_.at : path_.back();
    if (click) end.tolerance = 0;
    std::vector<std::size_t> bodies = bodies_at(live, end);
    std::erase(bodies, *joined_);
    const Vec2 from = click ? press_.at : joint_start(live);
    add_joint(live, press_.side, click ? JointKind::hinge : kind, {joined_, from},
              {bodies.empty() ? std::nullopt : std::optional(bodies.front()), end.at});
    selection_.reset();
}

/// Returns where the pressed point of a new joint's first body is now.
Vec2 ObjectEditor::joint_start(const live::LiveSession& live) const {
    if (*joined_ >= live.scene().obstacles.size()) return press_.at;
    return live::carried(press_.at + joined_shift_, joined_pose_,
                         present_pose(live, press_.side, *joined_)) -
           joined_shift_;
}

void ObjectEditor::move_body(live::LiveSession& live, Vec2 to) {
    Move move{selection_->index};
    const std::optional<live::SlicePlane>& plane = live.snapshot().plane;
    const DisplayedObject now = displayed_object(live, press_.side, *selection_);
    const auto angle_to = [&](Vec2 point) {
        return glm::degrees(std::atan2(point.y - now.pose.at.y, point.x - now.pose.at.x));
    };
    if (grab_->handle.role == Role::rotate)
        move.turn = std::remainder(angle_to(to) - angle_to(grab_->last), 360);
    else
        move.by = to - grab_->last;
    if (body_drag_) return body_drag_->rotate(live, glm::radians(move.turn));
    if (!live.paused) move.seconds = move_seconds(live, move, std::get<Obstacle>(now.object));
    if (plane) {
        const Vec3 by = plane->vector_in_box(move.by);
        move.by = {by.x, by.y}, move.by_z = by.z;
    }
    if (!live.paused) return live.submit(move);
    for (const live::Side side : live.sides()) {
        const Obstacle& obstacle = live.scene(side).obstacles[move.index];
        Obstacle after = moved(obstacle, move.by, move.turn);
        if (plane) after.z.at = pose_of(obstacle).z + move.by_z;
        shift_formulas(after);
        live.submit(Put{std::move(after), move.index}, side);
    }
}

/// A body displaces all the fluid in its way, so its speed limit is lower than a brush's. The
/// duration covers the whole distance that it has yet to go, and not only this piece.
double ObjectEditor::move_seconds(const live::LiveSession& live, const Move& move,
                                  const Obstacle& outline) {
    const double time = live.snapshot().readouts.time;
    const auto [start, end] = lag_.times;
    const bool lags = lag_.index == move.index && time >= start && time < end;
    const double left = lags ? (end - time) / (end - start) : 0;
    lag_ = {move.index, left * lag_.by + move.by, left * lag_.turn + move.turn};
    const auto [low, high] = SignedDistance(outline).bounds({});
    const double distance =
        glm::length(lag_.by) + glm::radians(std::abs(lag_.turn)) * glm::distance(low, high) / 2;
    const double max_speed = StrokeBuilder::max_speed / 2 * live.snapshot().box.y;
    const double seconds = std::max(grab_->idle_seconds * live.speed, distance / max_speed);
    lag_.times = {time, time + seconds};
    return seconds;
}

void ObjectEditor::reshape(live::LiveSession& live, Vec2 to) {
    for (const live::Side side : live.sides()) {
        const DisplayedObject& before =
            side == live::Side::a ? grab_->before.front() : grab_->before.back();
        const std::optional<live::SlicePlane>& plane = live.snapshot().plane;
        // A formula may have taken an emitter away from the position that its keys hold.
        const auto* const shown = plane ? nullptr : std::get_if<Emitter>(&before.object);
        const Vec2 back = shown ? std::get<Emitter>(before.original).at - shown->at : Vec2(0, 0);
        Object after =
            dragged(plane ? before.object : before.original, grab_->pose,
                    {grab_->handle.role, grab_->handle.at + back}, to + back, press_.tolerance);
        if (plane) after = from_slice(before, after, *plane);
        if (auto* const emitter = std::get_if<Emitter>(&after)) shift_formulas(*emitter);
        live.submit(Put{std::move(after), selection_->index}, side);
    }
}

} // namespace whorl::ui
