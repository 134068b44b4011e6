#include "ui/tools/body_drag.h"

#include "ui/tools/body_edits.h"

#include <glm/trigonometric.hpp>

#include <utility>

namespace whorl::ui {

BodyDrag::BodyDrag(const live::LiveSession& live, live::Side side, std::size_t index, Vec2 at)
    : index_(index), count_(live.scene().obstacles.size()), last_(at),
      periods_(live.snapshot(side).periods_toward(present_pose(live, side, index).at, at)),
      point_(present_pose(live, side, index).to_local(at - periods_)) {}

void BodyDrag::follow(live::LiveSession& live, Vec2 to) {
    const Vec2 by = to - std::exchange(last_, to);
    if (live.paused) {
        let_go(live);
        if (by != Vec2(0, 0)) place(live, by, 0);
        return;
    }
    placed_.clear();
    if (!std::exchange(pulling_, true) || by != Vec2(0, 0))
        live.submit(Grab{index_, point_, to - periods_});
}

void BodyDrag::rotate(live::LiveSession& live, double angle) {
    if (!live.paused) placed_.clear();
    place(live, {0, 0}, angle);
}

void BodyDrag::let_go(live::LiveSession& live) {
    if (std::exchange(pulling_, false)) live.submit(Grab{index_});
}

void BodyDrag::place(live::LiveSession& live, Vec2 by, double angle) {
    live.name_edit("the move of the body");
    placed_.resize(live.sides().size());
    for (const live::Side side : live.sides()) {
        std::vector<Pose>& poses = placed_[index_of(side)];
        if (poses.empty()) poses = present_poses(live, side);
        const Scene& scene = live.scene(side);
        const Pose from = poses[index_];
        const Pose to{from.at + by, from.angle + angle};
        for (const std::size_t i : joined_bodies(scene, index_, true))
            if (scene.obstacles[i].density)
                poses[i] = {live::carried(poses[i].at, from, to), poses[i].angle + angle};
        // A body's own spring pulls it to its starting place, so that stays and the spring
        // stretches.
        if (scene.obstacles[index_].spring > 0 && joined_bodies(scene, index_).size() == 1)
            live.submit(Place{index_, to.at, glm::degrees(to.angle)}, side);
        else
            start_from(live, side, index_, poses);
    }
}

} // namespace whorl::ui
