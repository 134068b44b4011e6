#pragma once

#include "base/picture.h"

namespace whorl::render {

/// Gives each transparent texel the colour of the nearest visible ones, so that filters and
/// mipmaps, which average colours without their alpha, leave no dark rim. Alpha is unchanged, a
/// picture with nothing visible becomes white, and a picture without alpha is left alone.
///
/// A nearly transparent texel has only a few bits of colour. It moves toward its neighbours' colour
/// as far as it can without changing by more than one code when it is composited over black.
void bleed_colors(Picture& picture);

} // namespace whorl::render
