#pragma once

#include "geometry/signed_distance.h"
#include "ui/tools/tool_options.h"
#include "whorl/command.h"

#include <optional>
#include <span>
#include <vector>

/// The geometry of the tools, in world units. A `reach` is how far the pointer may miss.
namespace whorl::ui {

/// An emitter's arrow is as long as the way that its jet goes in this time.
inline constexpr double aim_seconds = 0.12;

/// A place to take hold of an object.
struct Handle {
    enum class Role { body, size, rotate, aim, start, end };

    Role role = Role::body;
    Vec2 at{0, 0};
};

/// The obstacle that the pointer's `path` draws. A click gives a shape of the usual size, if there
/// is one. A polygon's path is its corners, and it is none while they enclose nothing.
[[nodiscard]] std::optional<Obstacle> obstacle_from_path(const ToolOptions& options,
                                                         std::span<const Vec2> path, double reach,
                                                         double box_height);

/// Stretched about its centre along its own axes. All but a box keep their shape, by `factor.x`.
[[nodiscard]] Obstacle scaled(Obstacle obstacle, Vec2 factor);

/// The obstacle as it stands at `time`, for one that starts from there; and, with the time negated,
/// back again. Between the two, its spin and velocity can change without a jump.
[[nodiscard]] Obstacle at_time(const Obstacle& obstacle, double time);

/// With `stroke`, given in the world, cut from it; none if that misses it.
[[nodiscard]] std::optional<Obstacle> with_cut(Obstacle obstacle, const Pose& pose, Cut stroke);

/// Whether its cuts leave any piece of it that is wider than about `min_width`.
[[nodiscard]] bool has_material_left(const Obstacle& obstacle, double min_width);

/// An obstacle's are the four corners of its frame, in order, and then the one that turns it.
/// Only an obstacle needs `pose`.
[[nodiscard]] std::vector<Handle> handles_of(const Object& object, const Pose& pose, double reach);

/// Negative inside.
[[nodiscard]] double distance_to(const Object& object, const Pose& pose, Vec2 point);

/// `object` after one of its handles has gone from one place to another. Not for an obstacle's body
/// or turn, which push the fluid.
[[nodiscard]] Object dragged(Object object, const Pose& pose, Handle from, Vec2 to, double reach);

} // namespace whorl::ui
