#pragma once

#include "gl/texture.h"
#include "render/draw_context.h"
#include "render/flow_textures.h"
#include "render/ink_renderer.h"
#include "render/liquid_renderer.h"
#include "render/overlays/streamlines.h"
#include "render/overlays/tracers.h"
#include "render/volume/volume_renderer.h"

#include <array>
#include <optional>

namespace whorl::render {

/// The textures and particles of one picture that persist from frame to frame.
struct RenderCache {
    FlowTextures textures;
    InkCache ink;
    LiquidCache liquid;
    Tracers streak_particles;
    gl::Texture streak_points;
    Tracers tracers;
    gl::Texture trail_points;
    Streamlines streamlines;
    gl::Texture line_points;
    /// The bodies of one `live::Weight`, with a texel for each pixel.
    struct BodyLayer {
        SignedDistanceMap distance;
        gl::Texture texture;
    };
    std::array<BodyLayer, 3> body_layers;
    gl::Texture joint_segments;
    std::optional<VolumeCache> volume;
};

/// Draws a `Flow` with OpenGL: the view, the overlays and the bodies. One renderer holds the
/// shaders for any number of pictures, each of which has its own `RenderCache`.
class Renderer {
public:
    /// With `fast`, a 3D scene is drawn less sharply, for speed.
    explicit Renderer(bool fast = false) : fast_(fast) {}

    /// Draws the `visible` part of the box (in world units; by default all of it) into `area` of
    /// the bound framebuffer. `scale` is the pixels per point of the interface. A 3D box in
    /// perspective is always drawn whole, and blended over what is there.
    void draw(const Flow& flow, const DisplaySettings& display, RenderCache& cache,
              const gl::Viewport& area, float scale, const std::optional<Bounds>& visible = {});

private:
    ShaderCache shaders_;
    bool fast_;
};

} // namespace whorl::render
