#pragma once

#include "render/overlays/velocity_sampler.h"

#include <glm/vec4.hpp>

#include <optional>
#include <span>
#include <vector>

namespace whorl::render {

/// Evenly spaced streamlines of the current velocity, with arrowheads. Each keeps its seed from
/// frame to frame, so that the lines move with the flow and do not flicker.
class Streamlines {
public:
    /// Traces the lines of the `visible` part of the box, whose picture measures `size` points.
    void update(const Flow& flow, const Bounds& visible, glm::vec2 size);

    /// The vertices of all lines, each running downstream: x and y in points from the bottom left,
    /// the half width in points, and the opacity, which is zero between one line and the next.
    [[nodiscard]] std::span<const glm::vec4> points() const { return points_; }

private:
    struct Seed {
        glm::vec2 at;
        float opacity;
    };
    /// A cell of the grid that keeps the lines apart.
    struct Cell {
        enum class Occupancy : std::uint8_t { none, nearby, taken } occupancy = Occupancy::none;
        int line = -1; ///< The last line that was traced through it, and the index of its point.
        int point = 0;
    };

    [[nodiscard]] bool trace_line(const Seed& seed);
    /// Integrates by the midpoint rule, downstream (1) or upstream (−1). True if the line closes.
    bool integrate(glm::vec2 at, int direction, std::vector<glm::vec2>& line);
    void add_line(std::span<const glm::vec2> line, std::size_t seed, float opacity, bool closed);
    /// The direction of the flow as a unit vector, or zero where the fluid is still.
    [[nodiscard]] glm::vec2 heading(glm::vec2 at) const;
    [[nodiscard]] glm::vec2 to_box(glm::vec2 at) const { return corner_ + at * box_per_point_; }
    [[nodiscard]] Cell& cell(glm::ivec2 at) { return cells_[at.y * cell_count_.x + at.x]; }

    VelocitySampler velocity_;
    ObstacleMask obstacles_;
    std::vector<Seed> seeds_;
    std::vector<Cell> cells_;
    std::vector<glm::vec4> points_;
    glm::ivec2 cell_count_{0, 0};
    glm::vec2 size_{0, 0};
    glm::vec2 corner_{0, 0}; ///< The picture's corner, as fractions of the box.
    glm::vec2 box_per_point_{0, 0};
    float min_speed_ = 0; ///< In points a second. Anything slower is the solver's noise.
    int line_number_ = 0;
    std::optional<std::uint64_t> serial_;
    double time_ = 0;
};

} // namespace whorl::render
