#include "render/ink_renderer.h"

#include "base/ink_optics.h"
#include "render/color_map.h"
#include "render/flame_light.h"

#include <algorithm>

namespace whorl::render {
namespace {

void shade_ink(const DrawContext& context, const FlowTextures& textures, gl::RenderTarget& to) {
    using enum Quantity;
    const bool has_absorbance = context.flow.appearance.style == Style::dye;
    const std::array channels = has_absorbance
                                    ? std::array{absorbance_red, absorbance_green, absorbance_blue}
                                    : std::array{red, green, blue};
    to.begin(textures.field(channels[0]).size, context.flow.periodic);
    context
        .begin(has_absorbance ? "dye_light.frag" : "ink_light.frag", "canvas.vert", "",
               context.ink_switches())
        .set("red", textures.field(channels[0]))
        .set("green", textures.field(channels[1]))
        .set("blue", textures.field(channels[2]))
        .set("dark_ink", textures.dark_ink_or_any(context.flow))
        .set("periodic", glm::vec2(context.flow.periodic))
        .set("exposure", static_cast<float>(context.display.exposure))
        .set("relief", context.display.shading ? 1.0F : 0.0F)
        .set("blue_in_middle_band", blue_in_middle_band)
        .quads();
}

/// The flames get up to three texels for each cell, and no more than the picture has pixels.
void light_flames(const DrawContext& context, const FlowTextures& textures, const Bounds& visible,
                  gl::RenderTarget& to) {
    const live::FlameScale& scale = context.flow.appearance.fire.value();
    const glm::ivec2 cells = textures.field(Quantity::fuel).size;
    const double pixels = context.area.size.y / (visible.high.y - visible.low.y) / cells.y;
    const int refinement =
        std::min({static_cast<int>(std::ceil(pixels / 1.5)), 3, 4096 / std::max(cells.x, cells.y)});
    to.begin(cells * std::max(refinement, 1), context.flow.periodic);
    context.begin("flame.frag", "canvas.vert", "", context.ink_switches())
        .set("fuel", textures.field(Quantity::fuel))
        .set("temperature", textures.field(Quantity::temperature))
        .set("dark_ink", textures.dark_ink_or_any(context.flow))
        .set("flame_colors", textures.flame_colors())
        .set("ambient", static_cast<float>(scale.ambient))
        .set("per_temperature", static_cast<float>(1 / (scale.rise * max_flame_fraction)))
        .set("exposure", static_cast<float>(context.display.exposure))
        .set("haze_color", context.display.flames_only ? glm::vec3(0) : haze_color)
        .quads();
}

} // namespace

bool draw_background(const DrawContext& context, const FlowTextures& textures, Vec2 shape,
                     const Bounds& visible) {
    if (const std::optional<Color> paper = context.paper()) {
        context.begin("background.frag")
            .set("paper", glm::vec3(paper->red, paper->green, paper->blue))
            .quads();
        return true;
    }
    if (!context.flow.appearance.picture || context.display.transparent ||
        context.display.flames_only)
        return false;
    const Vec2 stretch = shape / Vec2(textures.background().size());
    showing(context.begin("background.frag", "canvas.vert", "", "#define PICTURE\n"), visible)
        .set("picture", textures.background())
        .set("seen", glm::vec2(stretch / std::max(stretch.x, stretch.y)))
        .quads();
    return true;
}

void draw_ink(const DrawContext& context, const FlowTextures& textures, InkCache& cache,
              const Bounds& visible) {
    const Flow& flow = context.flow;
    const DisplaySettings& display = context.display;
    shade_ink(context, textures, cache.light);
    if (flow.appearance.fire) light_flames(context, textures, visible, cache.flames);
    const gl::Texture& light = cache.light.texture();
    const gl::Texture* const flames = flow.appearance.fire ? &cache.flames.texture() : nullptr;
    const bool has_bloom = context.shines() && display.bloom;
    const bool has_rays = context.shines() && display.rays;
    const gl::Texture& glow =
        has_bloom ? cache.glow.bloom(context, light, flow.periodic, flames) : light;
    const gl::Texture& rays = has_rays ? cache.glow.rays(context, light) : glow;

    context.set_viewport(context.whole());
    const bool has_background = draw_background(context, textures, flow.box, visible);
    if (has_background) blend_over();
    showing(context.begin("ink_tone.frag", "canvas.vert", flow.lead != 0 ? "extrapolate.glsl" : "",
                          context.ink_switches()),
            visible)
        .set("opaque", has_background || display.transparent ? 0.0F : 1.0F)
        .set("light", light)
        .set("ink_amount", display.flames_only ? 0.0F : 1.0F)
        .set("flames", flames ? *flames : light)
        .set("glow", glow)
        .set("glow_amount", has_bloom ? 1.0F : 0.0F)
        .set("rays", rays)
        .set("ray_amount", has_rays ? 1.0F : 0.0F)
        .set("u", textures.field(Quantity::centred_u))
        .set("v", textures.field(Quantity::centred_v))
        .set("lead", glm::vec2(flow.lead / flow.box))
        .set("white_ink", static_cast<float>(white_ink))
        .quads();
}

} // namespace whorl::render
