#pragma once

#include "render/flow.h"

#include <vector>

namespace whorl::render {

/// A piece of a joint's drawing, laid out as joint.vert reads it. If its ends coincide, it is a
/// dot.
struct JointSegment {
    glm::vec2 from{0}; ///< As fractions of the box's width and height, as is `to`.
    glm::vec2 to{0};
    glm::vec3 color{0};
    float radius = 0; ///< In points.
};

/// Returns the path of a spring or a rope whose points are all set: a coil, or a line that sags
/// when it is slack. `point` is the size of a point of the interface, in world units.
[[nodiscard]] Polyline joint_path(const Joint& joint, double point);

/// Draws hinges as pins, and springs and ropes as their paths, in each periodic image that reaches
/// the box.
[[nodiscard]] std::vector<JointSegment> joint_segments(const Flow& flow, double point);

} // namespace whorl::render
