#include "scene/kinematics.h"

#include "scene/dimensions.h"

#include <glm/trigonometric.hpp>

namespace whorl {

Kinematics kinematics_at(const Obstacle& obstacle, double /*time*/) {
    return {pose_of(obstacle, 0), vector_3d(obstacle.velocity, obstacle.z.velocity),
            glm::radians(obstacle.spin)};
}

} // namespace whorl
