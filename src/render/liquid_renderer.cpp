#include "render/liquid_renderer.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <vector>

namespace whorl::render {
namespace {

void smooth_shape(const DrawContext& context, const FlowTextures& textures, gl::RenderTarget& to) {
    const Flow& flow = context.flow;
    const gl::TextureView density = textures.field(Quantity::liquid_density);
    to.begin(density.size, flow.periodic);
    context.begin("liquid_shape.frag")
        .set("density", density)
        .set("foam", textures.field(Quantity::foam))
        .set("up", glm::vec2(flow.appearance.liquid.value().up * flow.box.y / flow.box))
        .set("periodic", glm::vec2(flow.periodic))
        .quads();
}

void find_tint(const DrawContext& context, const FlowTextures& textures, gl::RenderTarget& to) {
    using enum Quantity;
    to.begin(textures.field(liquid).size, context.flow.periodic);
    context.begin("liquid_tint.frag", "canvas.vert", "", context.ink_switches())
        .set("red", textures.field(red))
        .set("green", textures.field(green))
        .set("blue", textures.field(blue))
        .set("dark_ink", textures.dark_ink_or_any(context.flow))
        .set("fraction", textures.field(liquid))
        .set("exposure", static_cast<float>(context.display.exposure))
        .quads();
}

void upload_particles(const DrawContext& context, gl::Texture& texture) {
    const Flow& flow = context.flow;
    const auto count = static_cast<int>(flow.particles.size());

    constexpr int columns = 2048;
    const int rows = count / columns + 1;
    std::vector<glm::vec4> texels;
    texels.reserve(std::size_t{columns} * rows);
    for (const Particle& one : flow.particles)
        texels.emplace_back((Vec2(one.at) + flow.lead * Vec2(one.velocity)) / flow.box,
                            glm::length(one.velocity) / context.display.speed_range, one.foam);
    texels.resize(std::size_t{columns} * rows);
    texture.upload({&texels.front().x, columns, rows, columns}, GL_RGBA);
}

/// `radius` is in cells.
void draw_discs(const DrawContext& context, gl::DrawCall call, const gl::Texture& texture,
                const Bounds& visible, double radius) {
    const Flow& flow = context.flow;
    const double cell = context.area.size.y / (visible.high.y - visible.low.y) /
                        flow.appearance.liquid.value().rows;
    blend_over();
    showing(call, visible)
        .set("particles", texture)
        .set("radius", static_cast<float>(std::max(radius * cell, 0.6)))
        .quads(static_cast<int>(flow.particles.size()));
}

} // namespace

void draw_liquid(const DrawContext& context, const FlowTextures& textures, LiquidCache& cache,
                 const Bounds& visible) {
    const Flow& flow = context.flow;
    smooth_shape(context, textures, cache.shape);
    find_tint(context, textures, cache.tint);
    context.set_viewport(context.whole());
    const bool has_picture = flow.appearance.picture && !context.display.transparent;
    const gl::Texture& picture = has_picture ? textures.background() : cache.tint.texture();
    const Vec2 stretch = flow.box / Vec2(picture.size());
    const std::optional<Color> paper = context.paper();
    showing(context.begin("liquid.frag", "canvas.vert", "liquid.glsl",
                          has_picture ? "#define PICTURE\n" : ""),
            visible)
        .set("shape", cache.shape.texture())
        .set("tint", cache.tint.texture())
        .set("picture", picture)
        .set("seen", glm::vec2(stretch / std::max(stretch.x, stretch.y)))
        .set("paper", paper ? glm::vec4(paper->red, paper->green, paper->blue, 1) : glm::vec4(0))
        .set("aspect", static_cast<float>(flow.box.x / flow.box.y))
        .set("relief", context.display.shading ? 1.0F : 0.0F)
        .set("u", textures.field(Quantity::centred_u))
        .set("v", textures.field(Quantity::centred_v))
        .set("lead", glm::vec2(flow.lead / flow.box))
        .quads();
    upload_particles(context, cache.particles);
    draw_discs(context,
               context
                   .begin("particle.frag", "particle.vert", "liquid.glsl")

                   .set("shape", cache.shape.texture())
                   .set("tint", cache.tint.texture()),
               cache.particles, visible, 0.3);
}

void draw_liquid_particles(const DrawContext& context, const FlowTextures& textures,
                           LiquidCache& cache, const Bounds& visible) {
    context.begin("background.frag").set("paper", glm::vec3(0)).quads();
    upload_particles(context, cache.particles);
    draw_discs(context,
               context.begin("particle.frag", "particle.vert", "liquid.glsl", "#define SPEEDS\n")
                   .set("colors", textures.colors()),
               cache.particles, visible, 0.2);
}

void draw_liquid_outline(const DrawContext& context, const FlowTextures& textures,
                         const Bounds& visible, bool hides) {
    blend_over();
    showing(context.begin("liquid_outline.frag"), visible)
        .set("density", textures.field(Quantity::liquid_density))
        .set("hides", hides ? 1.0F : 0.0F)
        .quads();
}

} // namespace whorl::render
