#pragma once

#include "gl/texture.h"
#include "render/bloom.h"
#include "render/flow_textures.h"
#include "render/shaders.h"
#include "render/tracers.h"

namespace whorl::render {

/// What is kept of one picture from frame to frame.
struct Easel {
    FlowTextures textures;
    gl::Target light; ///< The ink, lit.
    Tracers tracers;
};

class Renderer {
public:
    /// Draws into `area` of the window. `scale` is pixels for each point of the interface.
    void draw(const Flow& flow, const Look& look, Easel& easel, const gl::Viewport& area,
              float scale);

private:
    void draw_ink(const Flow& flow, const Look& look, Easel& easel, const gl::Viewport& area);
    void draw_scalar(const Look& look, const FlowTextures& textures, float scale);
    void draw_arrows(const Look& look, const FlowTextures& textures, glm::vec2 pixels, float scale);
    void draw_streaks(const Flow& flow, const Look& look, Easel& easel, glm::vec2 pixels,
                      float scale);

    gl::Program light_ink_ = load_program("ink_light.frag");
    gl::Program show_ink_ = load_program("ink_show.frag");
    gl::Program show_scalar_ = load_program("scalar.frag");
    gl::Program arrows_ = load_program("arrow.frag", "arrow.vert");
    gl::Program streak_ground_ = load_program("streak_ground.frag");
    gl::Program streaks_ = load_program("streak.frag", "streak.vert");
    Bloom bloom_;
    gl::Texture streak_points_;
};

} // namespace whorl::render
