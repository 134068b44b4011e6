#pragma once

#include "base/picture.h"
#include "render/flow.h"

#include <array>
#include <vector>

namespace whorl::render {

/// How a velocity becomes red and green: code = middle + (middle − 1) × velocity / scale.
struct FlowCoding {
    Pixel pixel = Pixel::data8;
    double scale = 1;
    bool y_down = false;   ///< Green grows with the flow toward the bottom of the picture.
    bool has_mask = false; ///< Blue is the share of the pixel that obstacles cover.

    [[nodiscard]] int middle() const { return pixel == Pixel::data16 ? 32768 : 128; }
};

/// The smallest scale that clips nothing: the maximum magnitude of either velocity component.
[[nodiscard]] double min_flow_scale(const Flow& flow);

/// Encodes the velocity of the whole box as a picture of `size`. It tiles along each periodic axis.
[[nodiscard]] Picture flow_map(const Flow& flow, glm::ivec2 size, const FlowCoding& coding);

/// The mean of the velocity over time, on the grid of the first flow that is added.
class MeanFlow {
public:
    /// Adds a flow that lasts for `seconds`.
    void add(const Flow& flow, double seconds);
    /// Returns `last` with the mean velocity in place of its own. It points into this object.
    [[nodiscard]] Flow in_place_of(Flow last);

private:
    glm::ivec2 size_{0};
    std::array<std::vector<double>, 2> sums_;
    std::array<std::vector<float>, 2> means_;
    double seconds_ = 0;
};

} // namespace whorl::render
