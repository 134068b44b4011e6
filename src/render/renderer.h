#pragma once

#include "gl/texture.h"
#include "render/flow_textures.h"
#include "render/glow.h"
#include "render/overlays/streamlines.h"
#include "render/overlays/tracers.h"
#include "render/shaders.h"
#include "render/volume/volume_renderer.h"

#include <optional>

namespace whorl::render {

/// The textures and particles of one picture that persist from frame to frame.
struct RenderCache {
    FlowTextures textures;
    gl::RenderTarget light; ///< The shaded ink, in linear RGB.
    Tracers streak_particles;
    Tracers tracers;
    Streamlines streamlines;
    SignedDistanceMap body_distance; ///< It has a texel for each pixel.
    gl::Texture body_texture;
    std::optional<VolumeCache> volume;
};

/// Draws a `Flow` with OpenGL: the view, the overlays and the bodies. One renderer holds the
/// shaders for any number of pictures, each of which has its own `RenderCache`.
class Renderer {
public:
    /// With `fast`, a 3D scene is drawn less sharply, for speed.
    explicit Renderer(bool fast = false) : volume_(fast), fast_(fast) {}

    /// Draws the `visible` part of the box (in world units; by default all of it) into `area` of
    /// the bound framebuffer. `scale` is the pixels per point of the interface. A 3D box in
    /// perspective is always drawn whole, and blended over what is there.
    void draw(const Flow& flow, const DisplaySettings& display, RenderCache& cache,
              const gl::Viewport& area, float scale, const std::optional<Bounds>& visible = {});

private:
    struct Frame;

    void draw_2d(const Frame& frame);
    void draw_overlays(const Frame& frame);
    void draw_volume(const Frame& frame);
    void draw_background(const Frame& frame, Vec2 shape);
    void draw_ink(const Frame& frame);
    void draw_scalar(const Frame& frame);
    void draw_arrows(const Frame& frame);
    void draw_streaks(const Frame& frame);
    void draw_tracers(const Frame& frame);
    void draw_streamlines(const Frame& frame);
    void draw_bodies(const Frame& frame);

    Shader light_ink_{"ink_light.frag"};
    Shader show_ink_{"ink_tone.frag"};
    Shader show_extrapolated_ink_{"ink_tone.frag", "canvas.vert", "extrapolate.glsl"};
    Shader background_{"background.frag"};
    Shader show_scalar_{"scalar.frag"};
    Shader arrows_{"arrow.frag", "arrow.vert"};
    Shader streak_background_{"streak_background.frag"};
    Shader streaks_{"streak.frag", "streak.vert"};
    Shader trails_{"streak.frag", "trail.vert"};
    Shader streamlines_{"streamline.frag", "streamline.vert"};
    Shader bodies_{"bodies.frag"};
    Glow glow_;
    gl::Texture streak_points_;
    gl::Texture trail_points_;
    gl::Texture line_points_;
    VolumeRenderer volume_;
    bool fast_;
};

} // namespace whorl::render
