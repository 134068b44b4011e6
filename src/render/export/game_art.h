#pragma once

#include "base/picture.h"
#include "render/flow.h"

#include <span>

/// Flow maps, loops, flipbook atlases and transparent sprites for game engines. None needs GL.
namespace whorl::render {

/// How a velocity becomes red and green: code = middle + (middle − 1) × velocity / scale.
struct FlowCoding {
    Pixel pixel = Pixel::data8;
    double scale = 1;
    bool y_down = false; ///< Green grows with the flow toward the bottom of the picture.

    [[nodiscard]] int middle() const { return pixel == Pixel::data16 ? 32768 : 128; }
};

/// The smallest scale that clips nothing: the maximum magnitude of either velocity component.
[[nodiscard]] double min_flow_scale(const Flow& flow);

/// Encodes the velocity of the whole box as a picture of `size`. It tiles along each periodic axis.
[[nodiscard]] Picture flow_map(const Flow& flow, glm::ivec2 size, const FlowCoding& coding);

/// Blends `picture` toward `other`, of the same size and format, by `weight`. Colours are mixed in
/// linear RGB, weighted by their alpha.
void cross_fade(Picture& picture, const Picture& other, float weight);

/// The frame of a loop that differs least from the one before it, and so is the best to start on.
[[nodiscard]] std::size_t best_loop_start(std::span<const Picture> loop);

/// Lays out frames of one size in reading order. Their count must be a multiple of `columns`.
[[nodiscard]] Picture atlas_of(std::span<const Picture> frames, int columns);

/// Gives each transparent texel the colour of the nearest visible ones, so that filters and
/// mipmaps, which average colours without their alpha, leave no dark rim. Alpha is unchanged, a
/// picture with nothing visible becomes white, and a picture without alpha is left alone.
///
/// A nearly transparent texel has only a few bits of colour. It moves toward its neighbours' colour
/// as far as it can without changing by more than one code when it is composited over black.
void bleed_colors(Picture& picture);

} // namespace whorl::render
