#pragma once

#include "live/live_session.h"

#include <vector>

namespace whorl::ui {

/// One drag of a free body. While time runs the body is pulled toward the pointer, so it collides,
/// obeys its joints and can be thrown. In a pause it is placed, with all that is hinged to it.
class BodyDrag {
public:
    /// `at` is the point that was pressed, in the picture of `side`.
    BodyDrag(const live::LiveSession& live, live::Side side, std::size_t index, Vec2 at);

    /// Brings the pressed point to `to`.
    void follow(live::LiveSession& live, Vec2 to);
    /// Rotates the body about its centre, by radians anticlockwise.
    void rotate(live::LiveSession& live, double angle);
    /// Stops pulling until the next `follow`. The body keeps its velocity.
    void let_go(live::LiveSession& live);

    /// Whether the body is still there, and free.
    [[nodiscard]] bool is_valid(const Scene& scene) const {
        return count_ == scene.obstacles.size() && scene.obstacles[index_].density;
    }

private:
    void place(live::LiveSession& live, Vec2 by, double angle);

    std::size_t index_;
    std::size_t count_; ///< The number of obstacles.
    Vec2 last_;         ///< The pointer's position at the last `follow`.
    Vec2 periods_;      ///< From the body to its periodic image that was pressed.
    Vec2 point_;        ///< The pressed point, in the body's frame.
    bool pulling_ = false;
    /// The poses that a pause's placements have given each side, which the snapshots lag.
    std::vector<std::vector<Pose>> placed_;
};

} // namespace whorl::ui
