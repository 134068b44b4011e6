#pragma once

#include "render/draw_context.h"
#include "render/flow_textures.h"
#include "render/glow.h"

namespace whorl::render {

/// The textures of one picture of the ink that persist from frame to frame.
struct InkCache {
    gl::RenderTarget light;  ///< The shaded ink in linear RGB, or the screen colour of dye.
    gl::RenderTarget flames; ///< In linear RGB.
    Glow glow;
};

/// Fills the viewport with the scene's background, if one is shown, and returns whether it is.
/// `shape` is that of the whole box, and `visible` is the part of it to draw, as fractions.
bool draw_background(const DrawContext& context, const FlowTextures& textures, Vec2 shape,
                     const Bounds& visible);

/// Draws the ink view of a 2D flow or a slice: the background, the ink as glow or as dye, and the
/// flames.
void draw_ink(const DrawContext& context, const FlowTextures& textures, InkCache& cache,
              const Bounds& visible);

} // namespace whorl::render
