#include "app/export/offscreen_renderer.h"

#include "render/canvas.h"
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

OffscreenRenderer::OffscreenRenderer(glm::ivec2 size, const render::DisplaySettings& look)
    : size_(size), look_(look), graphics_(std::make_unique<Graphics>()) {
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_side_);
    graphics_->canvas.begin(size, {false, false}, GL_RGBA8);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw RunError(fmt::format("the graphics driver has no room for {}x{} pixels; it takes at "
                                   "most {} a side. Give a smaller --size",
                                   size.x, size.y, max_texture_side_));
}

bool OffscreenRenderer::has_trails() const {
    return graphics_ && (look_.view == View::streaks || look_.tracers > 0 || look_.streamlines);
}

live::CaptureRequest OffscreenRenderer::capture_request() const {
    if (!graphics_) return {{Quantity::centred_u, Quantity::centred_v}, glm::ivec2(1 << 26)};
    // More than about one cell to a pixel cannot be seen, and would only flicker.
    return {render::fields_of(look_),
            glm::min(size_ + size_ / 2, max_texture_side_),
            false,
            look_.view,
            true,
            render::cpu_fields_of(look_),
            render::slice_of(look_),
            look_.shows_smoke() ? max_voxels : 0};
}

Picture OffscreenRenderer::picture(const render::Flow& flow, const Scene& scene,
                                   std::vector<render::RenderCache>& caches) {
    if (!graphics_) {
        min_flow_scale_ = std::max(min_flow_scale_, render::min_flow_scale(flow));
        return render::flow_map(flow, size_, coding_);
    }
    draw(flow, scene, caches);
    Picture picture = gl::read_pixels({{0, 0}, size_}, look_.transparent);
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw RunError("the graphics driver is out of memory. Give a smaller --size");
    return picture;
}

void OffscreenRenderer::advance_trails(const render::Flow& flow, const Scene& scene,
                                       std::vector<render::RenderCache>& caches) {
    glEnable(GL_RASTERIZER_DISCARD);
    draw(flow, scene, caches);
    glDisable(GL_RASTERIZER_DISCARD);
}

void OffscreenRenderer::draw(const render::Flow& flow, const Scene& scene,
                             std::vector<render::RenderCache>& caches) {
    const std::vector<gl::Viewport> tiles =
        flow.volume && look_.orbits()
            ? std::vector<gl::Viewport>{{{0, 0}, size_}}
            : tiles_in(size_, flow.box, render::stated_shape(look_, scene),
                       look_.view == View::hodge ? 3 : 1);
    caches.resize(tiles.size());
    graphics_->canvas.begin(size_, {false, false}, GL_RGBA8);
    glClearColor(0, 0, 0, look_.transparent ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // In a picture that is larger than a window, lines and dots grow in proportion.
    const auto scale = static_cast<float>(std::max(std::sqrt(1.0 * size_.x * size_.y) / 1100, 1.0));
    render::DisplaySettings look = look_;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        look.part = static_cast<render::HodgePart>(i);
        graphics_->renderer.draw(flow, look, caches[i], tiles[i], scale);
    }
}

} // namespace whorl::app
