#pragma once

#include "base/picture.h"

#include <span>

namespace whorl::render {

// Loops, flipbook atlases and transparent sprites for game engines. None of this needs GL.

/// Converts what the shaders write, sRGB with premultiplied alpha, to a pixel of `format`. Linear
/// light blends otherwise than sRGB does, so floats give the same picture exactly over only one
/// background: black, or with `over_white` white.
[[nodiscard]] glm::vec4 from_screen_color(glm::vec4 screen, Pixel format, bool over_white);

/// Blends `picture` toward `other`, of the same size and format, by `weight`. Colours are mixed in
/// linear RGB, weighted by their alpha.
void cross_fade(Picture& picture, const Picture& other, float weight);

/// The frame of a loop that differs least from the one before it, and so is the best to start on.
[[nodiscard]] std::size_t best_loop_start(std::span<const Picture> loop);

/// Lays out frames of one size in reading order. Their count must be a multiple of `columns`.
[[nodiscard]] Picture atlas_of(std::span<const Picture> frames, int columns);

/// Fades a picture out toward its border, over `width` as a fraction of each side. The outermost
/// pixels become clear, or black in a colour without alpha. Data without alpha is left alone.
void fade_border(Picture& picture, double width);

/// Multiplies the colours by their alpha.
void premultiply(Picture& picture);

/// Gives each transparent texel the colour of the nearest visible ones, so that filters and
/// mipmaps, which average colours without their alpha, leave no dark rim. Alpha is unchanged, a
/// picture with nothing visible becomes white, and a picture without alpha is left alone.
///
/// A nearly transparent texel has only a few bits of colour. It moves toward its neighbours' colour
/// as far as it can without changing by more than one code when it is composited over black.
void bleed_colors(Picture& picture);

} // namespace whorl::render
