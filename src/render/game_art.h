#pragma once

#include "base/picture.h"
#include "render/flow.h"

#include <span>

/// Pictures for game engines. None of this needs GL.
namespace whorl::render {

/// How a velocity becomes red and green: code = middle + (middle − 1) × velocity / scale.
struct FlowCoding {
    Pixel pixel = Pixel::data8;
    double scale = 1;
    bool y_down = false; ///< Green grows with the flow toward the bottom of the picture.

    [[nodiscard]] int middle() const { return pixel == Pixel::data16 ? 32768 : 128; }
};

/// The least scale that cuts nothing off: the largest size of either part of the velocity.
[[nodiscard]] double least_flow_scale(const Flow& flow);

/// The whole box, stretched to `size`. It tiles along each periodic axis.
[[nodiscard]] Picture flow_map(const Flow& flow, glm::ivec2 size, const FlowCoding& coding);

/// Moves `picture` the share `weight` of the way to `other`, which has its size and kind of pixel.
/// Colours are mixed as light, each by its alpha.
void cross_fade(Picture& picture, const Picture& other, float weight);

/// The frame of a loop that differs least from the one before it, and so is the best to start on.
[[nodiscard]] std::size_t calmest_start(std::span<const Picture> loop);

/// Frames of one size in reading order. Their count is a multiple of `columns`.
[[nodiscard]] Picture atlas_of(std::span<const Picture> frames, int columns);

} // namespace whorl::render
