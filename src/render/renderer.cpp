#include "render/renderer.h"

#include "render/color_map.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

/// For paint whose colours are multiplied by its opacity.
void blend_as_paint() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void blend_as_light() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
}

} // namespace

/// All that one picture is drawn from.
struct Renderer::Frame {
    const Flow& flow;
    const Look& look;
    Easel& easel;
    gl::Viewport area;
    float scale;
    Bounds visible;
    GLuint framebuffer = gl::bound_framebuffer();

    void aim_at(const gl::Viewport& part) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(part.corner.x, part.corner.y, part.size.x, part.size.y);
    }
    [[nodiscard]] gl::Draw begin(Shader& program) const {
        gl::Draw draw = program.begin();
        draw.set("view_corner", glm::vec2(visible.low / flow.box))
            .set("view_size", glm::vec2((visible.high - visible.low) / flow.box))
            .set("pixels", glm::vec2(area.size))
            .set("scale", scale)
            .set("opaque", look.transparent ? 0.0F : 1.0F);
        return draw;
    }
    [[nodiscard]] float range() const { return static_cast<float>(look.*color_map(look).range); }
    /// The side of a square of the picture's area, in points and in world units.
    [[nodiscard]] double points() const {
        return std::sqrt(1.0 * area.size.x * area.size.y) / scale;
    }
    [[nodiscard]] double length() const {
        const Vec2 size = visible.high - visible.low;
        return std::sqrt(size.x * size.y);
    }
};

void Renderer::draw(const Flow& flow, const Look& look, Easel& easel, const gl::Viewport& area,
                    float scale, const std::optional<Bounds>& visible) {
    const Frame frame{flow, look, easel, area, scale, visible.value_or(Bounds{{0, 0}, flow.box})};
    easel.textures.update(flow, look);
    if (flow.space && look.orbits())
        draw_space(frame);
    else
        draw_flat(frame);
    glDisable(GL_BLEND);
}

void Renderer::draw_flat(const Frame& frame) {
    const Look& look = frame.look;
    frame.aim_at(frame.area);
    if (look.view == View::ink)
        draw_ink(frame);
    else if (look.view == View::streaks)
        draw_streaks(frame);
    else
        draw_scalar(frame);
    draw_marks(frame);
    if (!frame.flow.obstacles.empty()) draw_bodies(frame);
}

void Renderer::draw_marks(const Frame& frame) {
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    // The velocity comes a frame after it is first asked for, and is not that of a part's picture.
    const bool has_velocity = flow.field(Quantity::centred_u).columns > 0 &&
                              !(look.view == View::hodge && look.part == Part::gradient);
    const bool lined = look.streamlines && has_velocity;
    if ((look.view == View::velocity || look.view == View::hodge) && !lined) draw_arrows(frame);
    if (look.tracers > 0 && has_velocity) draw_tracers(frame);
    if (lined) draw_streamlines(frame);
}

/// The slice is drawn flat, about as large as it will be seen, and that picture is put in the box.
void Renderer::draw_space(const Frame& frame) {
    using enum SpacePainter::SheetUse;
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    SpaceEasel& kept = easel.space ? *easel.space : easel.space.emplace();

    const auto use = !look.shows_smoke()                    ? picture
                     : look.tracers > 0 || look.streamlines ? marks
                                                            : none;
    if (use != none) {
        const Lens lens(look.orbit, flow.space->box, area.size);
        const Vec2 seen = flow.box * (area.size.y / lens.height_seen);
        const double most =
            std::min(hurried_ ? 1024 : 4096, 2 * std::max(area.size.x, area.size.y));
        const glm::ivec2 size =
            glm::max(seen * std::min(most / std::max(seen.x, seen.y), 1.0), 1.0);
        kept.sheet.begin(size, {false, false}, GL_RGBA8);
        const Frame flat{flow, look, easel, {{0, 0}, size}, scale, {{0, 0}, flow.box}};
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        use == picture ? draw_flat(flat) : draw_marks(flat);
        glDisable(GL_BLEND);
    }
    frame.aim_at(area);
    if (flow.background && !look.transparent && use != picture) draw_background(frame, area.size);
    space_.draw(flow, look, use, kept, area, scale);
}

void Renderer::draw_background(const Frame& frame, Vec2 shape) {
    const gl::Texture& picture = frame.easel.textures.background();
    const Vec2 stretch = shape / Vec2(picture.size());
    frame.begin(background_)
        .set("picture", picture)
        .set("seen", glm::vec2(stretch / std::max(stretch.x, stretch.y)))
        .quads();
}

void Renderer::draw_ink(const Frame& frame) {
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    const FlowTextures& textures = easel.textures;
    easel.light.begin(textures.field(0).size, flow.periodic);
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
    const gl::Texture& rays = look.rays ? rays_.thrown_by(light) : glow;
    frame.aim_at(area);
    const bool has_background = flow.background && !look.transparent;
    if (has_background) {
        draw_background(frame, flow.box);
        blend_as_paint();
    }
    frame.begin(flow.lead != 0 ? drift_ink_ : show_ink_)
        .set("opaque", has_background || look.transparent ? 0.0F : 1.0F)
        .set("hiding", has_background ? 4.0F : 1.0F)
        .set("light", light)
        .set("glow", glow)
        .set("glow_amount", look.bloom ? 1.0F : 0.0F)
        .set("rays", rays)
        .set("ray_amount", look.rays ? 1.0F : 0.0F)
        .set("u", textures.field(3))
        .set("v", textures.field(4))
        .set("lead", glm::vec2(flow.lead / flow.box))
        .set("white_ink", static_cast<float>(white_ink))
        .quads();
}

void Renderer::draw_scalar(const Frame& frame) {
    const ColorMap& map = color_map(frame.look);
    const FlowTextures& textures = frame.easel.textures;
    frame.begin(show_scalar_)
        .set("first", textures.field(0))
        .set("second", textures.field(map.is_signed ? 0 : 1))
        .set("is_vector", map.is_signed ? 0.0F : 1.0F)
        .set("middle", static_cast<float>(middle_of(frame.look)))
        .set("range", frame.range())
        .set("root", static_cast<float>(1 / map.power))
        .set("contour_width", frame.look.view == View::pressure ? frame.scale : 0.0F)
        .set("colors", textures.colors())
        .quads();
}

void Renderer::draw_arrows(const Frame& frame) {
    // A small picture gets smaller arrows, so that it has enough of them.
    const auto scale = static_cast<float>(frame.scale * std::clamp(frame.points() / 480, 0.7, 1.0));
    const glm::vec2 count = glm::max(glm::round(glm::vec2(frame.area.size) / (26 * scale)), 1.0F);
    blend_as_paint();
    frame.begin(arrows_)
        .set("u", frame.easel.textures.field(0))
        .set("v", frame.easel.textures.field(1))
        .set("count", count)
        .set("scale", scale)
        .set("full_speed", frame.range())
        .quads(static_cast<int>(count.x * count.y));
}

void Renderer::draw_streaks(const Frame& frame) {
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    frame.begin(streak_ground_)
        .set("u", easel.textures.field(0))
        .set("v", easel.textures.field(1))
        .set("full_speed", frame.range())
        .set("colors", easel.textures.colors())
        .quads();

    // The streaks cover about the same share of a picture of any size. Each is a row of a texture.
    const int count = std::clamp(static_cast<int>(5 * frame.points()), 1, 8192);
    easel.specks.update(flow, {.count = static_cast<std::size_t>(count),
                               .life = 1.5,
                               .low = visible.low / flow.box,
                               .high = visible.high / flow.box});
    const auto points = easel.specks.streaks(look.speed_range, 0.14 * frame.length());
    constexpr int length = Tracers::points_per_streak;
    streak_points_.upload({&points.front().x, length, count, length}, GL_RGBA);
    blend_as_light();
    frame.begin(streaks_)
        .set("points", streak_points_)
        .set("colors", easel.textures.colors())
        .strips(2 * length, count);
}

void Renderer::draw_tracers(const Frame& frame) {
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    // The more there are, the shorter, thinner and fainter they are, so that the view shows
    // through.
    const int points = look.tracers > 20'000 ? 3 : 8;
    const double box = std::sqrt(flow.box.x * flow.box.y);
    const double sparse = std::min(std::sqrt(1.0 * usual_tracers / look.tracers), 1.0);
    const double spread = std::min(sparse * box / frame.length() * frame.points() / 700, 1.0);
    easel.tracers.update(flow, {.count = static_cast<std::size_t>(look.tracers),
                                .trail_points = points,
                                .trail_seconds = 0.16 * sparse * box / look.speed_range});
    const std::span<const glm::vec2> trails = easel.tracers.trails();
    constexpr int columns = Tracers::row_length;
    trail_points_.upload(
        {&trails.front().x, columns, static_cast<int>(trails.size() / columns), columns}, GL_RG);
    blend_as_light();
    frame.begin(trails_)
        .set("trails", trail_points_)
        .set("count", static_cast<float>(look.tracers))
        .set("points", static_cast<float>(points))
        .set("newest", static_cast<float>(easel.tracers.newest()))
        .set("phase", static_cast<float>(easel.tracers.phase()))
        .set("periodic", glm::vec2(flow.periodic))
        .set("width", static_cast<float>(scale * (0.9 + 0.4 * spread)))
        .set("brightness", static_cast<float>(0.15 + 0.85 * spread))
        .strips(2 * (points + 1), look.tracers);
}

void Renderer::draw_streamlines(const Frame& frame) {
    const glm::vec2 size = glm::vec2(frame.area.size) / frame.scale;
    Streamlines& lines = frame.easel.streamlines;
    lines.update(frame.flow, frame.visible, size);
    const auto count = static_cast<int>(lines.points().size());
    if (count == 0) return;
    constexpr int columns = 1024;
    const int rows = count / columns + 1;
    std::vector<glm::vec4> points(lines.points().begin(), lines.points().end());
    points.resize(std::size_t{columns} * rows);
    line_points_.upload({&points.front().x, columns, rows, columns}, GL_RGBA);
    blend_as_paint();
    frame.begin(streamlines_)
        .set("points", line_points_)
        .set("count", static_cast<float>(count))
        .set("size", size)
        .strips(2 * count, 1);
}

void Renderer::draw_bodies(const Frame& frame) {
    const auto& [flow, look, easel, area, scale, visible, framebuffer] = frame;
    const float reach = 4 * scale;
    const auto changed = easel.outlines.update(flow, {visible, area.size, reach, true});
    easel.outline_codes.upload(easel.outlines.codes(), area.size, GL_RED,
                               {changed.low, changed.high - changed.low});
    const auto occupied = easel.outlines.occupied();
    if (occupied.empty()) return;
    const glm::ivec2 size = occupied.high - occupied.low;
    frame.aim_at({area.corner + occupied.low, size});
    blend_as_paint();
    bodies_.begin()
        .set("view_corner", glm::vec2(occupied.low) / glm::vec2(area.size))
        .set("view_size", glm::vec2(size) / glm::vec2(area.size))
        .set("distances", easel.outline_codes)
        .set("reach", reach)
        .set("scale", scale)
        .quads();
}

} // namespace whorl::render
