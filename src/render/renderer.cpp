#include "render/renderer.h"

#include "render/color_map.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

void draw_to_window(const gl::Viewport& area) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(area.corner.x, area.corner.y, area.size.x, area.size.y);
}

float range_of(const Look& look) {
    return static_cast<float>(look.*color_map(look).range);
}

} // namespace

void Renderer::draw(const Flow& flow, const Look& look, Easel& easel, const gl::Viewport& area,
                    float scale) {
    easel.textures.update(flow, look);
    if (look.view == View::ink) return draw_ink(flow, look, easel, area);
    draw_to_window(area);
    if (look.view == View::streaks) return draw_streaks(flow, look, easel, area.size, scale);
    draw_scalar(look, easel.textures, scale);
    if (!color_map(look).is_signed) draw_arrows(look, easel.textures, area.size, scale);
}

void Renderer::draw_ink(const Flow& flow, const Look& look, Easel& easel,
                        const gl::Viewport& area) {
    const FlowTextures& textures = easel.textures;
    easel.light.begin(textures.field(0).size(), flow.periodic);
    light_ink_.begin()
        .set("red", textures.field(0))
        .set("green", textures.field(1))
        .set("blue", textures.field(2))
        .set("periodic", glm::vec2(flow.periodic))
        .set("exposure", static_cast<float>(look.exposure))
        .set("relief", look.shading ? 1.0F : 0.0F)
        .quads();
    const gl::Texture& light = easel.light.texture();
    const gl::Texture& glow = look.bloom ? bloom_.glow_of(light, flow.periodic) : light;
    draw_to_window(area);
    show_ink_.begin()
        .set("light", light)
        .set("glow", glow)
        .set("glow_amount", look.bloom ? 1.0F : 0.0F)
        .set("u", textures.field(3))
        .set("v", textures.field(4))
        .set("lead", glm::vec2(flow.lead / flow.box))
        .set("white_ink", static_cast<float>(white_ink))
        .quads();
}

void Renderer::draw_scalar(const Look& look, const FlowTextures& textures, float scale) {
    const ColorMap& map = color_map(look);
    show_scalar_.begin()
        .set("first", textures.field(0))
        .set("second", textures.field(map.is_signed ? 0 : 1))
        .set("is_vector", map.is_signed ? 0.0F : 1.0F)
        .set("range", range_of(look))
        .set("root", static_cast<float>(1 / map.power))
        .set("contour_width", look.view == View::pressure ? scale : 0.0F)
        .set("colors", textures.colors())
        .quads();
}

void Renderer::draw_arrows(const Look& look, const FlowTextures& textures, glm::vec2 pixels,
                           float scale) {
    // A small picture gets smaller arrows, so that it has enough of them.
    scale *= std::clamp(std::sqrt(pixels.x * pixels.y) / (480 * scale), 0.7F, 1.0F);
    const glm::vec2 count = glm::max(glm::round(pixels / (26 * scale)), 1.0F);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    arrows_.begin()
        .set("u", textures.field(0))
        .set("v", textures.field(1))
        .set("count", count)
        .set("pixels", pixels)
        .set("scale", scale)
        .set("full_speed", range_of(look))
        .quads(static_cast<int>(count.x * count.y));
    glDisable(GL_BLEND);
}

void Renderer::draw_streaks(const Flow& flow, const Look& look, Easel& easel, glm::vec2 pixels,
                            float scale) {
    streak_ground_.begin()
        .set("u", easel.textures.field(0))
        .set("v", easel.textures.field(1))
        .set("full_speed", range_of(look))
        .set("colors", easel.textures.colors())
        .quads();

    // The streaks cover about the same share of a picture of any size. Each is a row of a texture.
    const double side = std::sqrt(pixels.x * pixels.y) / scale;
    const int count = std::clamp(static_cast<int>(5 * side), 1, 8192);
    easel.tracers.update(flow, {static_cast<std::size_t>(count), look.speed_range,
                                0.14 * std::sqrt(flow.box.x * flow.box.y)});
    constexpr int length = Tracers::points_per_streak;
    streak_points_.upload({&easel.tracers.points().front().x, length, count, length}, GL_RGBA);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
    streaks_.begin()
        .set("points", streak_points_)
        .set("colors", easel.textures.colors())
        .set("pixels", pixels)
        .set("scale", scale)
        .strips(2 * length, count);
    glDisable(GL_BLEND);
}

} // namespace whorl::render
