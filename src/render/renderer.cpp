#include "render/renderer.h"

#include "render/color_map.h"
#include "render/overlays/joints.h"
#include "render/volume/orbit_camera.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

/// The sRGB colours of each `live::Weight`: slate, cream and rust. They differ in lightness, so
/// they stay distinct with any kind of colour blindness.
struct BodyColors {
    glm::vec3 fill;
    glm::vec3 rim;
};
constexpr std::array<BodyColors, 3> body_colors{{{{0.17, 0.19, 0.245}, {0.76, 0.8, 0.88}},
                                                 {{0.86, 0.82, 0.7}, {0.55, 0.48, 0.36}},
                                                 {{0.55, 0.26, 0.14}, {1, 0.8, 0.6}}}};

/// Turns on the "screen" operator, which adds light but never passes white.
void blend_screen() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
}

/// Draws one picture: a view of the flow, its overlays and the bodies.
struct PictureRenderer : DrawContext {
    RenderCache& cache;
    Bounds visible{{0, 0}, flow.box};

    /// Begins a draw call for the visible part of the box.
    [[nodiscard]] gl::DrawCall begin_view(auto... files) const {
        return showing(begin(files...), fractions());
    }
    [[nodiscard]] Bounds fractions() const {
        return {visible.low / flow.box, visible.high / flow.box};
    }
    [[nodiscard]] float range() const {
        return static_cast<float>(display.*color_map(display).range);
    }
    /// These two are the geometric mean of the picture's sides.
    [[nodiscard]] double side_in_points() const {
        return std::sqrt(1.0 * area.size.x * area.size.y) / scale;
    }
    [[nodiscard]] double side_in_world() const {
        const Vec2 size = visible.high - visible.low;
        return std::sqrt(size.x * size.y);
    }

    void draw_2d() const {
        set_viewport(whole());
        const bool has_liquid = flow.appearance.liquid.has_value();
        if (display.view == View::ink && has_liquid)
            draw_liquid(*this, cache.textures, cache.liquid, fractions());
        else if (display.view == View::ink)
            draw_ink(*this, cache.textures, cache.ink, fractions());
        else if (display.view == View::particles && has_liquid)
            draw_liquid_particles(*this, cache.textures, cache.liquid, fractions());
        else if (display.view == View::streaks)
            draw_streaks();
        else
            draw_scalar();
        if (display.flames_only) return;
        draw_overlays();
        if (has_liquid && display.view != View::ink)
            draw_liquid_outline(*this, cache.textures, fractions(),
                                display.view != View::particles);
        if (!display.bodies) return;
        for (const auto weight : {live::Weight::fixed, live::Weight::heavy, live::Weight::light})
            draw_bodies(weight);
        if (!flow.joints.empty()) draw_joints();
    }

    void draw_overlays() const {
        // The velocity arrives a frame after it is requested. The Hodge view's gradient part gets
        // no overlays, since they follow the velocity.
        const bool has_velocity =
            flow.field(Quantity::centred_u).columns > 0 &&
            !(display.view == View::hodge && display.part == HodgePart::gradient);
        const bool has_streamlines = display.streamlines && has_velocity;
        if ((display.view == View::velocity || display.view == View::hodge ||
             display.view == View::mean) &&
            !has_streamlines)
            draw_arrows();
        if (display.tracers > 0 && has_velocity) draw_tracers();
        if (has_streamlines) draw_streamlines();
    }

    /// Draws the slice into a texture, at about its size on screen, and then the box around it.
    void draw_3d() const {
        using enum SliceContent;
        VolumeCache& volume_cache = cache.volume ? *cache.volume : cache.volume.emplace();

        const auto content = !display.shows_smoke() ? picture
                             : (display.tracers > 0 || display.streamlines) && !display.flames_only
                                 ? overlays
                                 : none;
        if (content != none) {
            const OrbitCamera camera(display.orbit, flow.volume->box, area.size);
            const Vec2 seen = flow.box * (area.size.y / camera.visible_height);
            const double max_side =
                std::min(fast ? 1024 : 4096, 2 * std::max(area.size.x, area.size.y));
            const glm::ivec2 size =
                glm::max(seen * std::min(max_side / std::max(seen.x, seen.y), 1.0), 1.0);
            volume_cache.slice.begin(size, {false, false}, GL_RGBA8);
            const PictureRenderer flat{{shaders, flow, display, {{0, 0}, size}, scale, fast},
                                       cache};
            glClearColor(0, 0, 0, 0);
            glClear(GL_COLOR_BUFFER_BIT);
            content == picture ? flat.draw_2d() : flat.draw_overlays();
            glDisable(GL_BLEND);
        }
        set_viewport(whole());
        if (content != picture) draw_background(*this, cache.textures, area.size, {{0, 0}, {1, 1}});
        draw_volume(*this, content, volume_cache);
    }

    void draw_scalar() const {
        const ColorMap& map = color_map(display);
        const FlowTextures& textures = cache.textures;
        begin_view("scalar.frag")
            .set("first", textures.field(0))
            .set("second", textures.field(map.is_signed ? 0 : 1))
            .set("is_vector", map.is_signed ? 0.0F : 1.0F)
            .set("middle", static_cast<float>(middle_of(display)))
            .set("range", range())
            .set("root", static_cast<float>(1 / map.power))
            .set("contour_width", display.view == View::pressure ? scale : 0.0F)
            .set("colors", textures.colors())
            .quads();
    }

    void draw_arrows() const {
        // A small picture gets smaller arrows, so that it has enough of them.
        const auto arrow_scale =
            static_cast<float>(scale * std::clamp(side_in_points() / 480, 0.7, 1.0));
        const glm::vec2 count =
            glm::max(glm::round(glm::vec2(area.size) / (26 * arrow_scale)), 1.0F);
        blend_over();
        begin_view("arrow.frag", "arrow.vert")
            .set("u", cache.textures.field(0))
            .set("v", cache.textures.field(1))
            .set("count", count)
            .set("scale", arrow_scale)
            .set("full_speed", range())
            .quads(static_cast<int>(count.x * count.y));
    }

    void draw_streaks() const {
        begin_view("streak_background.frag")
            .set("u", cache.textures.field(0))
            .set("v", cache.textures.field(1))
            .set("full_speed", range())
            .set("colors", cache.textures.colors())
            .quads();

        // The streaks cover about the same fraction of any picture. Each is a row of a texture.
        const int count = std::clamp(static_cast<int>(5 * side_in_points()), 1, 8192);
        cache.streak_particles.update(flow, {.count = static_cast<std::size_t>(count),
                                             .life = 1.5,
                                             .low = visible.low / flow.box,
                                             .high = visible.high / flow.box});
        const auto points =
            cache.streak_particles.streaks(display.speed_range, 0.14 * side_in_world());
        constexpr int length = Tracers::points_per_streak;
        cache.streak_points.upload({&points.front().x, length, count, length}, GL_RGBA);
        blend_screen();
        begin_view("streak.frag", "streak.vert")
            .set("points", cache.streak_points)
            .set("colors", cache.textures.colors())
            .strips(2 * length, count);
    }

    void draw_tracers() const {
        // Many tracers are made shorter, thinner and fainter, so that the view shows through.
        const int points = display.tracers > 20'000 ? 3 : 8;
        const double box = std::sqrt(flow.box.x * flow.box.y);
        const double sparse = std::min(std::sqrt(1.0 * default_tracers / display.tracers), 1.0);
        const double spread =
            std::min(sparse * box / side_in_world() * side_in_points() / 700, 1.0);
        cache.tracers.update(flow, {.count = static_cast<std::size_t>(display.tracers),
                                    .trail_points = points,
                                    .trail_seconds = 0.16 * sparse * box / display.speed_range});
        const std::span<const glm::vec2> trails = cache.tracers.trails();
        constexpr int columns = Tracers::row_length;
        cache.trail_points.upload(
            {&trails.front().x, columns, static_cast<int>(trails.size() / columns), columns},
            GL_RG);
        blend_screen();
        if (display.view == View::ink && has_light_paper()) // Then they darken it instead.
            glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        const bool has_liquid = flow.appearance.liquid.has_value();
        begin_view("streak.frag", "trail.vert", "", has_liquid ? "#define LIQUID\n" : "")
            .set("density",
                 has_liquid ? cache.textures.field(Quantity::liquid_density) : cache.trail_points)
            .set("trails", cache.trail_points)
            .set("count", static_cast<float>(display.tracers))
            .set("points", static_cast<float>(points))
            .set("newest", static_cast<float>(cache.tracers.newest()))
            .set("phase", static_cast<float>(cache.tracers.phase()))
            .set("periodic", glm::vec2(flow.periodic))
            .set("width", static_cast<float>(scale * (0.9 + 0.4 * spread)))
            .set("brightness", static_cast<float>(0.15 + 0.85 * spread))
            .strips(2 * (points + 1), display.tracers);
    }

    void draw_streamlines() const {
        const glm::vec2 size = glm::vec2(area.size) / scale;
        Streamlines& lines = cache.streamlines;
        lines.update(flow, visible, size);
        const auto count = static_cast<int>(lines.points().size());
        if (count == 0) return;
        constexpr int columns = 1024;
        const int rows = count / columns + 1;
        std::vector<glm::vec4> points(lines.points().begin(), lines.points().end());
        points.resize(std::size_t{columns} * rows);
        cache.line_points.upload({&points.front().x, columns, rows, columns}, GL_RGBA);
        blend_over();
        begin_view("streamline.frag", "streamline.vert")
            .set("points", cache.line_points)
            .set("count", static_cast<float>(count))
            .set("size", size)
            .strips(2 * count, 1);
    }

    void draw_bodies(live::Weight weight) const {
        if (std::ranges::count(flow.obstacles, weight, live::weight_of) == 0) return;
        const auto index = static_cast<std::size_t>(weight);
        auto& [distance, texture] = cache.body_layers.at(index);
        const float band = 4 * scale;
        const auto changed = distance.update(flow, {visible, area.size, band, true, weight});
        texture.upload(distance.codes(), area.size, GL_RED,
                       {changed.low, changed.high - changed.low});
        const auto occupied = distance.occupied();
        if (occupied.empty()) return;
        blend_over();
        draw_part(begin("bodies.frag")
                      .set("distances", texture)
                      .set("band", band)
                      .set("fill_color", body_colors.at(index).fill)
                      .set("rim_color", body_colors.at(index).rim),
                  {occupied.low, occupied.high - occupied.low});
    }

    void draw_joints() const {
        const double point = (visible.high.y - visible.low.y) / area.size.y * scale;
        std::vector<JointSegment> segments = joint_segments(flow, point);
        const auto count = static_cast<int>(segments.size());
        constexpr int per_row = 256;
        const int rows = count / per_row + 1;
        segments.resize(std::size_t{per_row} * rows);
        cache.joint_segments.upload(
            {&segments.front().from.x, 2 * per_row, rows, std::ptrdiff_t{2} * per_row}, GL_RGBA);
        set_viewport(whole());
        blend_over();
        begin_view("joint.frag", "joint.vert")
            .set("segments", cache.joint_segments)
            .set("count", count)
            .quads(2 * count);
    }
};

} // namespace

void Renderer::draw(const Flow& flow, const DisplaySettings& display, RenderCache& cache,
                    const gl::Viewport& area, float scale, const std::optional<Bounds>& visible) {
    // Over the mean flow, the streamlines and the tracers follow that.
    std::optional<Flow> mean;
    if (display.view == View::mean)
        mean.emplace(flow).field = [&](Quantity quantity) {
            const int axis = axis_in(parts::centred, quantity);
            return flow.field(axis >= 0 ? parts::mean.at(axis) : quantity);
        };
    PictureRenderer picture{{shaders_, mean ? *mean : flow, display, area, scale, fast_}, cache};
    if (visible) picture.visible = *visible;
    cache.textures.update(flow, display);
    if (flow.volume && display.orbits())
        picture.draw_3d();
    else
        picture.draw_2d();
    glDisable(GL_BLEND);
}

} // namespace whorl::render
