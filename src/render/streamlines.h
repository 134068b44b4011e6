#pragma once

#include "render/current.h"

#include <glm/vec4.hpp>

#include <optional>
#include <span>
#include <vector>

namespace whorl::render {

/// Evenly spaced lines along the velocity of one moment, each with arrowheads. Each starts from
/// where it did the last time, so that they sway with the flow and do not flicker.
class Streamlines {
public:
    /// `size` is that of the picture of `visible`, in points of the interface.
    void update(const Flow& flow, const Bounds& visible, glm::vec2 size);

    /// Line after line, downstream: x and y in points from the picture's bottom left corner, the
    /// half width in points, and the opacity, which is zero on the way to the next line.
    [[nodiscard]] std::span<const glm::vec4> points() const { return points_; }

private:
    struct Seed {
        glm::vec2 at;
        float opacity;
    };
    /// What is known of one small square of the picture.
    struct Square {
        enum class Crowd : std::uint8_t { none, near, taken } crowd = Crowd::none;
        int line = -1; ///< The last one that was tried through it, and at which of its points.
        int point = 0;
    };

    [[nodiscard]] bool grow(const Seed& seed);
    /// From the seed on. `sense` is 1 for downstream and -1 for upstream. True if the line closes.
    bool follow(glm::vec2 at, int sense, std::vector<glm::vec2>& line);
    void keep(std::span<const glm::vec2> line, std::size_t seed, float opacity, bool closed);
    /// A unit vector, or zero where the fluid is still.
    [[nodiscard]] glm::vec2 heading(glm::vec2 at) const;
    [[nodiscard]] glm::vec2 share_of(glm::vec2 at) const { return corner_ + at * share_; }
    [[nodiscard]] Square& square(glm::ivec2 at) { return squares_[at.y * columns_.x + at.x]; }

    Current current_;
    Clearance clearance_;
    std::vector<Seed> seeds_;
    std::vector<Square> squares_;
    std::vector<glm::vec4> points_;
    glm::ivec2 columns_{0, 0};
    glm::vec2 size_{0, 0};
    glm::vec2 corner_{0, 0}; ///< Of the picture, as shares of the box.
    glm::vec2 share_{0, 0};  ///< Of the box, for each point.
    float still_ = 0;        ///< Points a second. Slower than this is the solver's noise.
    int tried_ = 0;
    std::optional<std::uint64_t> serial_;
    double time_ = 0;
};

} // namespace whorl::render
