#include "app/export/offscreen_renderer.h"

#include "render/canvas.h"
#include "render/export/frames.h"
#include "render/flow.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::app {
namespace {

constexpr std::int64_t max_voxels = 1 << 25;
constexpr std::int64_t max_voxels_with_maps = 1 << 23; ///< The maps take ten floats for each.

/// Whether `room` has that shape, but for rounding: of its sides to whole or even pixels, or of the
/// shape to three digits, as in 1.78 for 16:9.
bool has_shape(const render::Rect& room, Vec2 shape) {
    const Vec2 border = room.size - render::Canvas(room, shape).area().size;
    const Vec2 pixels = 1.5 * glm::max(shape / Vec2(shape.y, shape.x), 1.0);
    return all(lessThanEqual(border, glm::max(pixels, 0.005 * room.size)));
}

/// Lays out `count` pictures of `box` in a row or a column, whichever makes them larger.
/// The box is stretched to fill a tile of the `stated` shape, which is less than a cell away.
std::vector<gl::Viewport> tiles_in(glm::ivec2 size, Vec2 box, Vec2 stated, int count) {
    const auto zoom = [&](Vec2 grid) {
        const Vec2 fit = Vec2(size) / (grid * stated);
        return std::min(fit.x, fit.y);
    };
    const int axis = zoom({count, 1}) >= zoom({1, count}) ? 0 : 1;
    const double gap = count > 1 ? std::max(std::round(size[axis] / 302.0), 1.0) : 0;
    render::Rect room{{0, 0}, size};
    room.size[axis] = std::max(std::floor((size[axis] + gap) / count - gap), 1.0);
    std::vector<gl::Viewport> tiles;
    for (int i = 0; i < count; ++i) {
        room.corner[axis] = std::round(i * (size[axis] - room.size[axis]) / std::max(count - 1, 1));
        const bool fills = has_shape(room, stated) || has_shape(room, box);
        tiles.push_back(
            render::viewport_of(fills ? room : render::Canvas(room, box).area(), size, size));
    }
    return tiles;
}

} // namespace

OffscreenRenderer::OffscreenRenderer(FrameFormat format)
    : format_(std::move(format)), graphics_(std::make_unique<Graphics>()) {
    format_.look.dithers = format_.pixel.depth == Pixel::Depth::byte;
    format_.look.high_range = format_.pixel.depth == Pixel::Depth::real;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_side_);
    begin_canvas();
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw RunError(fmt::format("the graphics driver has no room for {}x{} pixels; it takes at "
                                   "most {} a side. Give a smaller --size",
                                   format_.size.x, format_.size.y, max_texture_side_));
}

bool OffscreenRenderer::has_trails() const {
    const render::DisplaySettings& look = format_.look;
    return graphics_ && (look.view == View::streaks || look.tracers > 0 || look.streamlines);
}

live::CaptureRequest OffscreenRenderer::capture_request() const {
    if (!graphics_) return {{Quantity::centred_u, Quantity::centred_v}, glm::ivec2(1 << 26)};
    const render::DisplaySettings& look = format_.look;
    const bool has_maps = !format_.maps.empty();
    // More than about one cell to a pixel cannot be seen, and would only flicker.
    const Vec2 whole = Vec2(format_.size) /
                       (look.crop ? glm::min(look.crop->high - look.crop->low, 1.0) : Vec2(1));
    return {.fields = render::fields_of(look),
            .max_size = glm::min(1.5 * whole, 1.0 * max_texture_side_),
            .view = look.view,
            .only_drawn = !has_maps,
            .values = render::cpu_fields_of(look),
            .slice = render::slice_of(look),
            .max_voxels = !look.shows_smoke() ? 0
                          : has_maps          ? max_voxels_with_maps
                                              : max_voxels,
            .with_volume_velocity = has_maps};
}

Frame OffscreenRenderer::frame(const render::Flow& flow, const Scene& scene,
                               std::vector<render::RenderCache>& caches) {
    Frame frame;
    if (!graphics_) {
        min_flow_scale_ = std::max(min_flow_scale_, render::min_flow_scale(flow));
        frame.push_back(render::flow_map(flow, format_.size, coding_));
        return frame;
    }
    draw(flow, scene, format_.look, caches);
    frame.push_back(read(format_.pixel, flow.appearance.style == Style::dye));
    std::optional<render::SpriteSamples> samples;
    for (const render::SpriteMap map : format_.maps) {
        if (map != render::SpriteMap::emission) {
            if (!samples) samples = sample(flow, scene);
            frame.push_back(render::encode_map(*samples, map, format_.coding));
            continue;
        }
        render::DisplaySettings look = format_.look;
        look.flames_only = true;
        look.transparent = look.box = false;
        draw(flow, scene, look, graphics_->emission_caches);
        frame.push_back(read(format_.coding.pixel_of(map), false));
    }
    for (Picture& picture : frame) render::fade_border(picture, format_.fade);
    return frame;
}

void OffscreenRenderer::advance_trails(const render::Flow& flow, const Scene& scene,
                                       std::vector<render::RenderCache>& caches) {
    glEnable(GL_RASTERIZER_DISCARD);
    draw(flow, scene, format_.look, caches);
    glDisable(GL_RASTERIZER_DISCARD);
}

std::vector<OffscreenRenderer::Tile> OffscreenRenderer::tiles(const render::Flow& flow,
                                                              const Scene& scene) const {
    const render::DisplaySettings& look = format_.look;
    if (flow.volume && look.orbits()) return {{{{0, 0}, format_.size}}};
    if (look.crop) { // It may reach past the box, and the tile is then only a part of the frame.
        const Vec2 pixels = Vec2(format_.size) / (look.crop->high - look.crop->low);
        const glm::ivec2 low = glm::max(glm::round(-look.crop->low * pixels), 0.0);
        const glm::ivec2 high =
            glm::min(glm::round((1.0 - look.crop->low) * pixels), Vec2(format_.size));
        return {{{low, glm::max(high - low, 1)},
                 {glm::max(look.crop->low, 0.0), glm::min(look.crop->high, 1.0)}}};
    }
    std::vector<Tile> all;
    for (const gl::Viewport& pixels :
         tiles_in(format_.size, flow.box, render::stated_shape(look, scene),
                  look.view == View::hodge ? 3 : 1))
        all.push_back({pixels});
    return all;
}

void OffscreenRenderer::begin_canvas() const {
    graphics_->canvas.begin(format_.size, {false, false},
                            format_.look.dithers ? GL_RGBA8 : GL_RGBA32F);
}

void OffscreenRenderer::draw(const render::Flow& flow, const Scene& scene,
                             render::DisplaySettings look,
                             std::vector<render::RenderCache>& caches) {
    const std::vector<Tile> all = tiles(flow, scene);
    caches.resize(all.size());
    begin_canvas();
    const bool shows_paper = look.view == View::ink && !look.transparent && !look.flames_only;
    const Color bars =
        flow.appearance.paper && shows_paper ? *flow.appearance.paper : Color{0, 0, 0};
    glClearColor(bars.red, bars.green, bars.blue, look.transparent ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // In a picture that is larger than a window, lines and dots grow in proportion.
    const auto scale =
        static_cast<float>(std::max(std::sqrt(1.0 * format_.size.x * format_.size.y) / 1100, 1.0));
    for (std::size_t i = 0; i < all.size(); ++i) {
        look.part = static_cast<render::HodgePart>(i);
        const auto& [pixels, visible] = all[i];
        graphics_->renderer.draw(flow, look, caches[i], pixels, scale,
                                 Bounds{visible.low * flow.box, visible.high * flow.box});
    }
}

Picture OffscreenRenderer::read(Pixel pixel, bool is_dye) const {
    const glm::ivec2 size = format_.size;
    const bool has_bytes = pixel.depth == Pixel::Depth::byte;
    Picture picture = has_bytes ? gl::read_pixels({{0, 0}, size}, pixel.has_alpha)
                                : Picture::blank(size.x, size.y, pixel);
    std::vector<glm::vec4> row(size.x);
    for (int y = 0; y < size.y && !has_bytes; ++y) {
        gl::read_row(size.y - 1 - y, row);
        for (int x = 0; x < size.x; ++x)
            picture.set(picture.index(x, y), render::from_screen_color(row[x], pixel, is_dye));
    }
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw RunError("the graphics driver is out of memory. Give a smaller --size");
    return picture;
}

render::SpriteSamples OffscreenRenderer::sample(const render::Flow& flow,
                                                const Scene& scene) const {
    if (flow.volume && format_.look.orbits())
        return render::sample_volume(flow, format_.look, format_.size,
                                     format_.maps.back() >= render::SpriteMap::lightmap_a);
    const Tile tile = tiles(flow, scene).front();
    return render::sample_plane(flow, format_.look, format_.size, tile.pixels, tile.visible);
}

} // namespace whorl::app
