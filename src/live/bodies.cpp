#include "live/bodies.h"

#include "scene/joint_defaults.h"

#include <utility>

namespace whorl::live {

Joint posed_joint(Joint joint, std::span<const Obstacle> obstacles, Vec2 periods,
                  FunctionRef<Pose(std::size_t)> pose) {
    joint = with_defaults(std::move(joint), obstacles, periods);
    const auto follow = [&](Vec2 point, int body) {
        const auto index = static_cast<std::size_t>(body);
        return carried(point, pose_of(obstacles[index]), pose(index));
    };
    joint.from = follow(*joint.from, joint.bodies.front());
    if (joint.bodies.size() > 1) joint.at = follow(*joint.at, joint.bodies.back());
    return joint;
}

} // namespace whorl::live
