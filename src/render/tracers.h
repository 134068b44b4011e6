#pragma once

#include "render/flow.h"

#include <glm/vec4.hpp>

#include <random>
#include <span>
#include <vector>

namespace whorl::render {

/// Specks that drift with a flow. Each trails a piece of the streamline that it is on, so a paused
/// flow has its streaks too. They live only a short while, which keeps them evenly spread.
class Tracers {
public:
    static constexpr int points_per_streak = 9;

    /// Lengths are in world units.
    struct Style {
        std::size_t count = 0;
        double full_speed = 1;
        double full_length = 0.1; ///< Of a streak at full speed. It grows as the speed's root.
    };

    /// Moves them on to the flow's time, and traces their streaks.
    void update(const Flow& flow, const Style& style);

    /// Streak by streak, head first: x and y as shares of the box, the share of full speed, and the
    /// opacity.
    [[nodiscard]] std::span<const glm::vec4> points() const { return points_; }

private:
    struct Speck {
        glm::vec2 at{0, 0}; ///< Shares of the box.
        float age = 0;      ///< A share of its life.
        float brightness = 1;
    };

    [[nodiscard]] Speck spawn();
    [[nodiscard]] float chance();

    std::vector<Speck> specks_;
    std::vector<glm::vec4> points_;
    std::mt19937 random_;
    double time_ = 0;
};

} // namespace whorl::render
