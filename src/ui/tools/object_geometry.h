#pragma once

#include "geometry/signed_distance.h"
#include "ui/tools/tool_options.h"
#include "whorl/command.h"

#include <optional>
#include <span>
#include <vector>

/// The geometry of the tools, in world units. A `tolerance` is how far the pointer may miss.
namespace whorl::ui {

/// An emitter's arrow is its velocity times this many seconds.
inline constexpr double aim_seconds = 0.12;

/// A point at which an object can be grabbed.
struct Handle {
    enum class Role { body, size, rotate, aim, start, end };

    Role role = Role::body;
    Vec2 at{0, 0};
};

/// Returns the obstacle that the pointer's `path` draws. A click gives the shape's default size, if
/// it has one. A polygon's path is its corners, which give nothing until they enclose an area.
[[nodiscard]] std::optional<Obstacle> obstacle_from_path(const ToolOptions& options,
                                                         std::span<const Vec2> path,
                                                         double tolerance, double box_height);

/// Scales an obstacle about its centre, along its own axes. Only a box and an ellipse use
/// `factor.y`.
[[nodiscard]] Obstacle scaled(Obstacle obstacle, Vec2 factor);

/// Returns the body that the Drop tool puts at a point, moved as far as it takes to fit the box.
[[nodiscard]] Obstacle dropped_body(const ToolOptions& options, bool light, Vec2 at, Vec2 box);

/// Cuts `stroke`, in world coordinates, out of an obstacle. Returns nothing if the stroke misses.
[[nodiscard]] std::optional<Obstacle> with_cut(Obstacle obstacle, const Pose& pose, Cut stroke);

/// Whether an obstacle's cuts leave any piece that is wider than about `min_width`.
[[nodiscard]] bool has_material_left(const Obstacle& obstacle, double min_width);

/// Returns an object's handles. An obstacle has the four corners of its frame, in order, and then
/// the handle that rotates it. Only an obstacle needs `pose`. A joint must have its points set.
[[nodiscard]] std::vector<Handle> handles_of(const Object& object, const Pose& pose,
                                             double tolerance);

/// Returns the signed distance from a point to an object, which is negative inside.
[[nodiscard]] double distance_to(const Object& object, const Pose& pose, Vec2 point);

/// Returns `object` after one of its handles has been moved. Moving or rotating an obstacle pushes
/// the fluid, so that is done with a `Move` instead.
[[nodiscard]] Object dragged(Object object, const Pose& pose, Handle from, Vec2 to,
                             double tolerance);

} // namespace whorl::ui
