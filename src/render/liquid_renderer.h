#pragma once

#include "render/draw_context.h"
#include "render/flow_textures.h"

namespace whorl::render {

/// The textures of one picture of a liquid that persist from frame to frame.
struct LiquidCache {
    gl::RenderTarget shape;
    gl::RenderTarget tint;
    gl::Texture particles;
};

// `visible` is the part of the box to draw, as fractions.

/// Draws the ink view of a liquid: the background, the liquid with its ink and foam, and the spray.
void draw_liquid(const DrawContext& context, const FlowTextures& textures, LiquidCache& cache,
                 const Bounds& visible);
/// Draws each particle in the colour of its speed.
void draw_liquid_particles(const DrawContext& context, const FlowTextures& textures,
                           LiquidCache& cache, const Bounds& visible);
/// Over any other view, draws the surface, and covers the empty space if it `hides`.
void draw_liquid_outline(const DrawContext& context, const FlowTextures& textures,
                         const Bounds& visible, bool hides);

} // namespace whorl::render
