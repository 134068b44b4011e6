#pragma once

#include "render/overlays/velocity_sampler.h"

#include <glm/vec4.hpp>

#include <optional>
#include <random>
#include <span>
#include <vector>

namespace whorl::render {

/// Massless particles that the flow advects, in simulated time. One that leaves the box respawns at
/// an inflow. One that hits a body or grows old respawns at random, which keeps them evenly spread.
class Tracers {
public:
    static constexpr int points_per_streak = 9;
    /// Each row of `trails` is padded to a multiple of this.
    static constexpr std::size_t row_length = 2048;

    struct Style {
        std::size_t count = 0;
        double life = 20;         ///< Seconds.
        int trail_points = 1;     ///< Including the particle itself.
        double trail_seconds = 0; ///< A trail is longer than this if updates are too rare.
        glm::vec2 low{0, 0};      ///< The region that they stay in, as fractions of the box.
        glm::vec2 high{1, 1};
    };

    /// Advects the particles to the flow's time. If that went back or jumped ahead, they restart.
    void update(const Flow& flow, const Style& style);

    /// The positions, as fractions of the box.
    [[nodiscard]] std::span<const glm::vec2> positions() const {
        return {trails_.data(), style_.count};
    }
    /// One row of the current positions, and then a ring buffer of rows of earlier ones, which get
    /// older from row `1 + newest()` on.
    [[nodiscard]] std::span<const glm::vec2> trails() const { return trails_; }
    [[nodiscard]] int newest() const { return newest_; }
    /// Particle i of n has lived the fraction fract(phase - i / n) of its life.
    [[nodiscard]] double phase() const { return phase_; }

    /// The piece of streamline behind each particle, head first: x and y as fractions of the box,
    /// the speed over `full_speed`, and the opacity. A streak's length in world units is
    /// `full_length` × √(speed / `full_speed`).
    [[nodiscard]] std::vector<glm::vec4> streaks(double full_speed, double full_length) const;

private:
    void start(const Style& style);
    void find_inflows(const Flow& flow);
    void advect(const VelocitySampler& velocity, float seconds);
    /// The slow path, for a step that is near a body or crosses an edge.
    void advect_checked(std::size_t index, glm::vec2 from, glm::vec2 step, float seconds);
    void age(double seconds);
    void respawn(std::size_t index, glm::vec2 at);
    [[nodiscard]] glm::vec2 random_position();
    [[nodiscard]] float random_fraction() { return static_cast<float>(random_() >> 7U) / 0x1p24F; }

    /// One cell's length of an inflow.
    struct Inlet {
        glm::vec2 from;
        glm::vec2 along;
        double cumulative_flux; ///< Through this one and all before it.
    };

    Style style_;
    std::vector<glm::vec2> trails_;
    std::size_t stride_ = 0;
    int newest_ = 0;
    double unrecorded_ = 0; ///< Seconds since a point was added to the trails.
    double phase_ = 0;
    double time_ = 0;
    /// The velocity at the last two steps that were seen, and its interpolation between them.
    VelocitySampler earlier_;
    VelocitySampler latest_;
    VelocitySampler between_;
    double earlier_time_ = 0;
    double latest_time_ = 0;
    std::optional<std::uint64_t> serial_;
    ObstacleMask obstacles_;
    std::vector<Inlet> inlets_;
    Vec2 box_{1, 1};
    Scene::Edges edges_;
    std::minstd_rand random_;
};

} // namespace whorl::render
