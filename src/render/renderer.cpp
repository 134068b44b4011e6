#include "render/renderer.h"

#include "render/color_map.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

/// The "over" operator, for colours with premultiplied alpha.
void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void blend_screen() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
}

} // namespace

/// The inputs of one call of `draw`.
struct Renderer::Frame {
    const Flow& flow;
    const DisplaySettings& display;
    RenderCache& cache;
    gl::Viewport area;
    float scale;
    Bounds visible;
    GLuint framebuffer = gl::bound_framebuffer();

    void set_viewport(const gl::Viewport& part) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(part.corner.x, part.corner.y, part.size.x, part.size.y);
    }
    [[nodiscard]] gl::DrawCall begin(Shader& program) const {
        gl::DrawCall draw = program.begin();
        draw.set("view_corner", glm::vec2(visible.low / flow.box))
            .set("view_size", glm::vec2((visible.high - visible.low) / flow.box))
            .set("pixels", glm::vec2(area.size))
            .set("scale", scale)
            .set("opaque", display.transparent ? 0.0F : 1.0F);
        return draw;
    }
    [[nodiscard]] float range() const {
        return static_cast<float>(display.*color_map(display).range);
    }
    /// The geometric mean of the picture's sides: `points` on screen, `length` in world units.
    [[nodiscard]] double points() const {
        return std::sqrt(1.0 * area.size.x * area.size.y) / scale;
    }
    [[nodiscard]] double length() const {
        const Vec2 size = visible.high - visible.low;
        return std::sqrt(size.x * size.y);
    }
};

void Renderer::draw(const Flow& flow, const DisplaySettings& display, RenderCache& cache,
                    const gl::Viewport& area, float scale, const std::optional<Bounds>& visible) {
    const Frame frame{flow, display, cache,
                      area, scale,   visible.value_or(Bounds{{0, 0}, flow.box})};
    cache.textures.update(flow, display);
    if (flow.volume && display.orbits())
        draw_volume(frame);
    else
        draw_2d(frame);
    glDisable(GL_BLEND);
}

void Renderer::draw_2d(const Frame& frame) {
    const DisplaySettings& display = frame.display;
    frame.set_viewport(frame.area);
    if (display.view == View::ink)
        draw_ink(frame);
    else if (display.view == View::streaks)
        draw_streaks(frame);
    else
        draw_scalar(frame);
    draw_overlays(frame);
    if (!frame.flow.obstacles.empty()) draw_bodies(frame);
}

void Renderer::draw_overlays(const Frame& frame) {
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    // The velocity arrives a frame after it is first requested, and does not describe the gradient.
    const bool has_velocity = flow.field(Quantity::centred_u).columns > 0 &&
                              !(display.view == View::hodge && display.part == HodgePart::gradient);
    const bool has_streamlines = display.streamlines && has_velocity;
    if ((display.view == View::velocity || display.view == View::hodge) && !has_streamlines)
        draw_arrows(frame);
    if (display.tracers > 0 && has_velocity) draw_tracers(frame);
    if (has_streamlines) draw_streamlines(frame);
}

/// Draws the slice into a texture, at about its size on screen, and then places that in the box.
void Renderer::draw_volume(const Frame& frame) {
    using enum VolumeRenderer::SliceContent;
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    VolumeCache& volume_cache = cache.volume ? *cache.volume : cache.volume.emplace();

    const auto content = !display.shows_smoke()                       ? picture
                         : display.tracers > 0 || display.streamlines ? overlays
                                                                      : none;
    if (content != none) {
        const OrbitCamera camera(display.orbit, flow.volume->box, area.size);
        const Vec2 seen = flow.box * (area.size.y / camera.visible_height);
        const double max_side =
            std::min(fast_ ? 1024 : 4096, 2 * std::max(area.size.x, area.size.y));
        const glm::ivec2 size =
            glm::max(seen * std::min(max_side / std::max(seen.x, seen.y), 1.0), 1.0);
        volume_cache.slice.begin(size, {false, false}, GL_RGBA8);
        const Frame flat{flow, display, cache, {{0, 0}, size}, scale, {{0, 0}, flow.box}};
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        content == picture ? draw_2d(flat) : draw_overlays(flat);
        glDisable(GL_BLEND);
    }
    frame.set_viewport(area);
    if (flow.background && !display.transparent && content != picture)
        draw_background(frame, area.size);
    volume_.draw(flow, display, content, volume_cache, area, scale);
}

void Renderer::draw_background(const Frame& frame, Vec2 shape) {
    const gl::Texture& picture = frame.cache.textures.background();
    const Vec2 stretch = shape / Vec2(picture.size());
    frame.begin(background_)
        .set("picture", picture)
        .set("seen", glm::vec2(stretch / std::max(stretch.x, stretch.y)))
        .quads();
}

void Renderer::draw_ink(const Frame& frame) {
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    const FlowTextures& textures = cache.textures;
    cache.light.begin(textures.field(0).size, flow.periodic);
    light_ink_.begin()
        .set("red", textures.field(0))
        .set("green", textures.field(1))
        .set("blue", textures.field(2))
        .set("periodic", glm::vec2(flow.periodic))
        .set("exposure", static_cast<float>(display.exposure))
        .set("relief", display.shading ? 1.0F : 0.0F)
        .quads();
    const gl::Texture& light = cache.light.texture();
    const gl::Texture& glow = display.bloom ? glow_.bloom(light, flow.periodic) : light;
    const gl::Texture& rays = display.rays ? glow_.rays(light) : glow;
    frame.set_viewport(area);
    const bool has_background = flow.background && !display.transparent;
    if (has_background) {
        draw_background(frame, flow.box);
        blend_over();
    }
    frame.begin(flow.lead != 0 ? show_extrapolated_ink_ : show_ink_)
        .set("opaque", has_background || display.transparent ? 0.0F : 1.0F)
        .set("hiding", has_background ? 4.0F : 1.0F)
        .set("light", light)
        .set("glow", glow)
        .set("glow_amount", display.bloom ? 1.0F : 0.0F)
        .set("rays", rays)
        .set("ray_amount", display.rays ? 1.0F : 0.0F)
        .set("u", textures.field(3))
        .set("v", textures.field(4))
        .set("lead", glm::vec2(flow.lead / flow.box))
        .set("white_ink", static_cast<float>(white_ink))
        .quads();
}

void Renderer::draw_scalar(const Frame& frame) {
    const ColorMap& map = color_map(frame.display);
    const FlowTextures& textures = frame.cache.textures;
    frame.begin(show_scalar_)
        .set("first", textures.field(0))
        .set("second", textures.field(map.is_signed ? 0 : 1))
        .set("is_vector", map.is_signed ? 0.0F : 1.0F)
        .set("middle", static_cast<float>(middle_of(frame.display)))
        .set("range", frame.range())
        .set("root", static_cast<float>(1 / map.power))
        .set("contour_width", frame.display.view == View::pressure ? frame.scale : 0.0F)
        .set("colors", textures.colors())
        .quads();
}

void Renderer::draw_arrows(const Frame& frame) {
    // A small picture gets smaller arrows, so that it has enough of them.
    const auto scale = static_cast<float>(frame.scale * std::clamp(frame.points() / 480, 0.7, 1.0));
    const glm::vec2 count = glm::max(glm::round(glm::vec2(frame.area.size) / (26 * scale)), 1.0F);
    blend_over();
    frame.begin(arrows_)
        .set("u", frame.cache.textures.field(0))
        .set("v", frame.cache.textures.field(1))
        .set("count", count)
        .set("scale", scale)
        .set("full_speed", frame.range())
        .quads(static_cast<int>(count.x * count.y));
}

void Renderer::draw_streaks(const Frame& frame) {
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    frame.begin(streak_background_)
        .set("u", cache.textures.field(0))
        .set("v", cache.textures.field(1))
        .set("full_speed", frame.range())
        .set("colors", cache.textures.colors())
        .quads();

    // The streaks cover about the same fraction of any picture. Each is a row of a texture.
    const int count = std::clamp(static_cast<int>(5 * frame.points()), 1, 8192);
    cache.streak_particles.update(flow, {.count = static_cast<std::size_t>(count),
                                         .life = 1.5,
                                         .low = visible.low / flow.box,
                                         .high = visible.high / flow.box});
    const auto points = cache.streak_particles.streaks(display.speed_range, 0.14 * frame.length());
    constexpr int length = Tracers::points_per_streak;
    streak_points_.upload({&points.front().x, length, count, length}, GL_RGBA);
    blend_screen();
    frame.begin(streaks_)
        .set("points", streak_points_)
        .set("colors", cache.textures.colors())
        .strips(2 * length, count);
}

void Renderer::draw_tracers(const Frame& frame) {
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    // The more there are, the shorter, thinner and fainter they are, so that the view shows
    // through.
    const int points = display.tracers > 20'000 ? 3 : 8;
    const double box = std::sqrt(flow.box.x * flow.box.y);
    const double sparse = std::min(std::sqrt(1.0 * default_tracers / display.tracers), 1.0);
    const double spread = std::min(sparse * box / frame.length() * frame.points() / 700, 1.0);
    cache.tracers.update(flow, {.count = static_cast<std::size_t>(display.tracers),
                                .trail_points = points,
                                .trail_seconds = 0.16 * sparse * box / display.speed_range});
    const std::span<const glm::vec2> trails = cache.tracers.trails();
    constexpr int columns = Tracers::row_length;
    trail_points_.upload(
        {&trails.front().x, columns, static_cast<int>(trails.size() / columns), columns}, GL_RG);
    blend_screen();
    frame.begin(trails_)
        .set("trails", trail_points_)
        .set("count", static_cast<float>(display.tracers))
        .set("points", static_cast<float>(points))
        .set("newest", static_cast<float>(cache.tracers.newest()))
        .set("phase", static_cast<float>(cache.tracers.phase()))
        .set("periodic", glm::vec2(flow.periodic))
        .set("width", static_cast<float>(scale * (0.9 + 0.4 * spread)))
        .set("brightness", static_cast<float>(0.15 + 0.85 * spread))
        .strips(2 * (points + 1), display.tracers);
}

void Renderer::draw_streamlines(const Frame& frame) {
    const glm::vec2 size = glm::vec2(frame.area.size) / frame.scale;
    Streamlines& lines = frame.cache.streamlines;
    lines.update(frame.flow, frame.visible, size);
    const auto count = static_cast<int>(lines.points().size());
    if (count == 0) return;
    constexpr int columns = 1024;
    const int rows = count / columns + 1;
    std::vector<glm::vec4> points(lines.points().begin(), lines.points().end());
    points.resize(std::size_t{columns} * rows);
    line_points_.upload({&points.front().x, columns, rows, columns}, GL_RGBA);
    blend_over();
    frame.begin(streamlines_)
        .set("points", line_points_)
        .set("count", static_cast<float>(count))
        .set("size", size)
        .strips(2 * count, 1);
}

void Renderer::draw_bodies(const Frame& frame) {
    const auto& [flow, display, cache, area, scale, visible, framebuffer] = frame;
    const float band = 4 * scale;
    const auto changed = cache.body_distance.update(flow, {visible, area.size, band, true});
    cache.body_texture.upload(cache.body_distance.codes(), area.size, GL_RED,
                              {changed.low, changed.high - changed.low});
    const auto occupied = cache.body_distance.occupied();
    if (occupied.empty()) return;
    const glm::ivec2 size = occupied.high - occupied.low;
    frame.set_viewport({area.corner + occupied.low, size});
    blend_over();
    bodies_.begin()
        .set("view_corner", glm::vec2(occupied.low) / glm::vec2(area.size))
        .set("view_size", glm::vec2(size) / glm::vec2(area.size))
        .set("distances", cache.body_texture)
        .set("band", band)
        .set("scale", scale)
        .quads();
}

} // namespace whorl::render
