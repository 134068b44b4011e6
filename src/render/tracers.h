#pragma once

#include "render/current.h"

#include <glm/vec4.hpp>

#include <optional>
#include <random>
#include <span>
#include <vector>

namespace whorl::render {

/// Specks that drift with a flow, in its simulated time. One that leaves the box is born again at
/// an inflow. One that meets a body or grows old is born anywhere, which keeps them evenly spread.
class Tracers {
public:
    static constexpr int points_per_streak = 9;
    /// Each row of `trails` is padded to a multiple of this.
    static constexpr std::size_t row_length = 2048;

    struct Style {
        std::size_t count = 0;
        double life = 20;         ///< Seconds.
        int trail_points = 1;     ///< With the speck itself.
        double trail_seconds = 0; ///< A trail is longer if the updates are too few for this.
        glm::vec2 low{0, 0};      ///< The part of the box that they stay in, as shares of it.
        glm::vec2 high{1, 1};
    };

    /// Moves them on to the flow's time. If that has gone back or leapt, they start afresh.
    void update(const Flow& flow, const Style& style);

    /// As shares of the box.
    [[nodiscard]] std::span<const glm::vec2> places() const {
        return {trails_.data(), style_.count};
    }
    /// A row of the places, and then a ring of rows of earlier ones, which gets older from row
    /// `1 + newest()` on.
    [[nodiscard]] std::span<const glm::vec2> trails() const { return trails_; }
    [[nodiscard]] int newest() const { return newest_; }
    /// Speck i of n has lived the share fract(phase - i / n) of its life.
    [[nodiscard]] double phase() const { return phase_; }

    /// For each speck, the piece of its streamline behind it, head first: x and y as shares of the
    /// box, the share of `full_speed`, and the opacity. A streak's length, in world units, is
    /// `full_length` at full speed and grows as the speed's root.
    [[nodiscard]] std::vector<glm::vec4> streaks(double full_speed, double full_length) const;

private:
    void start(const Style& style);
    void find_inflows(const Flow& flow);
    void carry(const Current& current, float seconds);
    /// Near a body, or across an edge.
    void move_with_care(std::size_t speck, glm::vec2 from, glm::vec2 way, float seconds);
    void grow_old(double seconds);
    void place(std::size_t speck, glm::vec2 at);
    [[nodiscard]] glm::vec2 anywhere();
    [[nodiscard]] float chance();

    /// A cell's length of an inflow.
    struct Inlet {
        glm::vec2 from;
        glm::vec2 along;
        double flux_so_far; ///< Through this one and all before it.
    };

    Style style_;
    std::vector<glm::vec2> trails_;
    std::size_t stride_ = 0;
    int newest_ = 0;
    double unrecorded_ = 0; ///< Seconds since a point was added to the trails.
    double phase_ = 0;
    double time_ = 0;
    /// The velocity of the last two steps that were seen, with their times, and between them.
    Current earlier_;
    Current latest_;
    Current between_;
    double earlier_time_ = 0;
    double latest_time_ = 0;
    std::optional<std::uint64_t> serial_;
    Clearance clearance_;
    std::vector<Inlet> inlets_;
    Vec2 box_{1, 1};
    Scene::Edges edges_;
    glm::bvec2 periodic_{false, false};
    std::minstd_rand random_;
};

} // namespace whorl::render
