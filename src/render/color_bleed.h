#pragma once

#include "base/picture.h"

namespace whorl::render {

/// Gives each clear texel of a picture with straight alpha the colour of what is visible nearest to
/// it, so that filters and mipmaps, which average colours without their alpha, make no dark rim.
/// A picture with nothing visible becomes white. Alpha is left as it is.
///
/// A faint texel has only a few bits of colour. It moves toward the same colour as far as it can
/// without changing by more than one code over black. Any other kind of picture is left alone.
void bleed_colors(Picture& picture);

} // namespace whorl::render
