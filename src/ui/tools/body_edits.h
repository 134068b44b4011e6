#pragma once

#include "live/bodies.h"
#include "live/live_session.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// The edits of free bodies and joints. A joint's points are given with the bodies in their
/// starting poses, so an edit of bodies that have moved first makes their present poses their
/// starting ones. Reset then gives a scene whose joints are whole.
namespace whorl::ui {

/// Says why a scene cannot have free bodies. It is empty if the scene can.
[[nodiscard]] std::string_view why_no_free_bodies(const Scene& scene);

/// Returns an obstacle's readout, or null if the snapshot, which lags the scene, has none yet.
[[nodiscard]] const BodyReadout* readout_of(const live::LiveSession& live, live::Side side,
                                            std::size_t index);
/// These two return present poses, which are not wrapped at periodic edges.
[[nodiscard]] Pose present_pose(const live::LiveSession& live, live::Side side, std::size_t index);
[[nodiscard]] std::vector<Pose> present_poses(const live::LiveSession& live, live::Side side);

/// Lists a body, and then all that are joined to it through free bodies.
[[nodiscard]] std::vector<std::size_t> joined_bodies(const Scene& scene, std::size_t index,
                                                     bool only_hinges = false);

/// Puts a body and those that are joined to it in `poses`, which has an entry for each obstacle,
/// and makes these their starting poses. Hinges go with their bodies, and the ends of springs and
/// ropes that are tied to the box move by `anchor_shift`. `partner` is a body that is about to be
/// joined.
void start_from(live::LiveSession& live, live::Side side, std::size_t index,
                std::span<const Pose> poses, Vec2 anchor_shift = {0, 0},
                std::optional<std::size_t> partner = {});

[[nodiscard]] bool has_gravity(const Scene& scene);
/// Switches on gravity where it is off, in such a way that it moves neither heat nor ink.
void enable_gravity(live::LiveSession& live);

/// Frees a body, or with no density fixes it where it is now.
void set_density(live::LiveSession& live, std::size_t index, std::optional<double> density);

/// One end of a new joint: a point of the picture, on a body or else on the box.
struct JointEnd {
    std::optional<std::size_t> body;
    Vec2 at{0, 0};
};

/// Joins the body of `from` to `to`, which are points in the picture of `side`. A hinge's axis is
/// at `to`. If neither body is free, the first is freed.
void add_joint(live::LiveSession& live, live::Side side, JointKind kind, JointEnd from,
               JointEnd to);

/// Adds a copy of an obstacle beside it.
void duplicate_obstacle(live::LiveSession& live, std::size_t index);

/// Removes an object. Undo brings a free body or a joint back with everything as it was.
void remove_object(live::LiveSession& live, ObjectKind kind, std::size_t index);

} // namespace whorl::ui
