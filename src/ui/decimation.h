#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace whorl::ui {

/// Keeps the two ends of a curve, and only the highest and the lowest of each run of points that is
/// narrower than `width`. An oscillation too quick to be drawn then shows as a band, and not as a
/// slower oscillation.
[[nodiscard]] std::vector<glm::vec2> decimated(std::span<const glm::vec2> curve, float width);

} // namespace whorl::ui
