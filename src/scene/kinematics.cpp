#include "scene/kinematics.h"

#include "scene/dimensions.h"
#include "scene/formulas/formulas.h"

#include <glm/trigonometric.hpp>

namespace whorl {
namespace {

Kinematics kinematics_of_members(const Obstacle& obstacle) {
    return {pose_of(obstacle), vector_3d(obstacle.velocity, obstacle.z.velocity),
            glm::radians(obstacle.spin)};
}

} // namespace

Kinematics kinematics_at(const Obstacle& obstacle, double time) {
    if (!has_motion_formula(obstacle)) return kinematics_of_members(obstacle);
    // A copy of the whole obstacle would allocate.
    Obstacle keys{.shape = obstacle.shape,
                  .at = pose_of(obstacle).at,
                  .angle = obstacle.angle,
                  .velocity = obstacle.velocity,
                  .spin = obstacle.spin,
                  .z = {pose_of(obstacle).z, {}, obstacle.z.velocity}};
    for (const Formula& formula : obstacle.formulas) evaluate_into(keys, formula, time);
    return kinematics_of_members(keys);
}

} // namespace whorl
