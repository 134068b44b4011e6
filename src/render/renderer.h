#pragma once

#include "gl/texture.h"
#include "render/bloom.h"
#include "render/flow_textures.h"
#include "render/rays.h"
#include "render/shaders.h"
#include "render/space_painter.h"
#include "render/streamlines.h"
#include "render/tracers.h"

#include <optional>

namespace whorl::render {

/// What is kept of one picture from frame to frame.
struct Easel {
    FlowTextures textures;
    gl::Target light; ///< The ink, lit.
    Tracers specks;   ///< Of the streaks view.
    Tracers tracers;
    Streamlines streamlines;
    DistanceMap outlines; ///< A texel for each pixel.
    gl::Texture outline_codes;
    std::optional<SpaceEasel> space;
};

class Renderer {
public:
    /// With `hurried`, a 3D scene gives up some sharpness for speed.
    explicit Renderer(bool hurried = false) : space_(hurried), hurried_(hurried) {}

    /// Draws the `visible` part of the box, in world units, or else all of it, into `area` of the
    /// bound framebuffer. `scale` is pixels for each point of the interface. From an orbit, the
    /// whole box is drawn over what is there.
    void draw(const Flow& flow, const Look& look, Easel& easel, const gl::Viewport& area,
              float scale, const std::optional<Bounds>& visible = {});

private:
    struct Frame;

    void draw_flat(const Frame& frame);
    void draw_marks(const Frame& frame);
    void draw_space(const Frame& frame);
    void draw_background(const Frame& frame, Vec2 shape);
    void draw_ink(const Frame& frame);
    void draw_scalar(const Frame& frame);
    void draw_arrows(const Frame& frame);
    void draw_streaks(const Frame& frame);
    void draw_tracers(const Frame& frame);
    void draw_streamlines(const Frame& frame);
    void draw_bodies(const Frame& frame);

    Shader light_ink_{"ink_light.frag"};
    Shader show_ink_{"ink_show.frag"};
    Shader drift_ink_{"ink_show.frag", "canvas.vert", "drift.glsl"};
    Shader background_{"background.frag"};
    Shader show_scalar_{"scalar.frag"};
    Shader arrows_{"arrow.frag", "arrow.vert"};
    Shader streak_ground_{"streak_ground.frag"};
    Shader streaks_{"streak.frag", "streak.vert"};
    Shader trails_{"streak.frag", "trail.vert"};
    Shader streamlines_{"streamline.frag", "streamline.vert"};
    Shader bodies_{"bodies.frag"};
    Bloom bloom_;
    Rays rays_;
    gl::Texture streak_points_;
    gl::Texture trail_points_;
    gl::Texture line_points_;
    SpacePainter space_;
    bool hurried_;
};

} // namespace whorl::render
