#include "render/renderer.h"

#include "render/color_map.h"

#include <glm/common.hpp>

#include <vector>

namespace whorl::render {
namespace {

void draw_to_window(const gl::Viewport& area) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(area.corner.x, area.corner.y, area.size.x, area.size.y);
}

/// An odd count puts the middle of the scale, a signed view's zero, on a texel.
void upload_colors(View view, gl::Texture& texture) {
    constexpr int count = 257;
    std::vector<float> texels;
    for (int i = 0; i < count; ++i) {
        const Color color = map_color(view, i / (count - 1.0));
        texels.insert(texels.end(), {color.red, color.green, color.blue});
    }
    texture.upload({texels.data(), count, 1, count}, GL_RGB);
}

} // namespace

void Renderer::draw(const Flow& flow, const Look& look, const gl::Viewport& area, float scale) {
    upload(flow, look.view);
    if (look.view == View::ink) return draw_ink(flow, look, area);
    draw_scalar(look, area);
    if (look.view == View::velocity) draw_arrows(look, area, scale);
}

void Renderer::upload(const Flow& flow, View view) {
    if (view == uploaded_view_ && flow.serial == uploaded_serial_) return;
    if (view != uploaded_view_) upload_colors(view, colors_);
    uploaded_view_ = view;
    uploaded_serial_ = flow.serial;
    if (view == View::divergence) return divergence_.upload(flow.field(Quantity::divergence));
    velocity_[0].upload(flow.field(Quantity::u));
    velocity_[1].upload(flow.field(Quantity::v));
    if (view != View::ink) return;
    ink_[0].upload(flow.field(Quantity::red));
    ink_[1].upload(flow.field(Quantity::green));
    ink_[2].upload(flow.field(Quantity::blue));
}

void Renderer::draw_ink(const Flow& flow, const Look& look, const gl::Viewport& area) {
    light_.begin(ink_[0].size());
    light_ink_.begin()
        .set("red", ink_[0])
        .set("green", ink_[1])
        .set("blue", ink_[2])
        .set("exposure", static_cast<float>(look.exposure))
        .set("relief", look.shading ? 1.0F : 0.0F)
        .quads();
    const gl::Texture& glow = look.bloom ? bloom_.glow_of(light_.texture()) : light_.texture();
    draw_to_window(area);
    show_ink_.begin()
        .set("light", light_.texture())
        .set("glow", glow)
        .set("glow_amount", look.bloom ? 1.0F : 0.0F)
        .set("u", velocity_[0])
        .set("v", velocity_[1])
        .set("lead", glm::vec2(flow.lead / flow.box))
        .set("white_ink", static_cast<float>(white_ink))
        .quads();
}

void Renderer::draw_scalar(const Look& look, const gl::Viewport& area) {
    const bool speed = look.view == View::velocity;
    const Scale scale = scale_of(look);
    draw_to_window(area);
    show_scalar_.begin()
        .set("first", speed ? velocity_[0] : divergence_)
        .set("second", speed ? velocity_[1] : divergence_)
        .set("is_vector", speed ? 1.0F : 0.0F)
        .set("range", glm::vec2(scale.low, scale.high))
        .set("colors", colors_)
        .quads();
}

void Renderer::draw_arrows(const Look& look, const gl::Viewport& area, float scale) {
    const glm::vec2 pixels = area.size;
    const glm::vec2 count = glm::max(glm::round(pixels / (26 * scale)), 1.0F);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    arrows_.begin()
        .set("u", velocity_[0])
        .set("v", velocity_[1])
        .set("count", count)
        .set("pixels", pixels)
        .set("scale", scale)
        .set("full_speed", static_cast<float>(look.speed_range))
        .quads(static_cast<int>(count.x * count.y));
    glDisable(GL_BLEND);
}

} // namespace whorl::render
