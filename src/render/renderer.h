#pragma once

#include "gl/texture.h"
#include "render/bloom.h"
#include "render/look.h"
#include "render/shaders.h"
#include "whorl/field_view.h"
#include "whorl/scene.h"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace whorl::render {

/// What there is to draw.
struct Flow {
    std::function<FieldView(Quantity)> field;
    std::uint64_t serial = 0; ///< Fields are uploaded again only when this changes.
    Vec2 box{1, 1};
    /// Seconds by which the ink is carried on for display, so that slow motion and fast monitors
    /// show smooth movement between two steps.
    double lead = 0;
};

class Renderer {
public:
    /// Draws into `area` of the window. `scale` is pixels for each point of the interface.
    void draw(const Flow& flow, const Look& look, const gl::Viewport& area, float scale);

private:
    void upload(const Flow& flow, View view);
    void draw_ink(const Flow& flow, const Look& look, const gl::Viewport& area);
    void draw_scalar(const Look& look, const gl::Viewport& area);
    void draw_arrows(const Look& look, const gl::Viewport& area, float scale);

    gl::Program light_ink_ = load_program("ink_light.frag");
    gl::Program show_ink_ = load_program("ink_show.frag");
    gl::Program show_scalar_ = load_program("scalar.frag");
    gl::Program arrows_ = load_program("arrow.frag", "arrow.vert");
    Bloom bloom_;
    gl::Target light_;
    std::array<gl::Texture, 3> ink_;
    std::array<gl::Texture, 2> velocity_;
    gl::Texture divergence_;
    gl::Texture colors_;
    std::optional<View> uploaded_view_;
    std::uint64_t uploaded_serial_ = 0;
};

} // namespace whorl::render
