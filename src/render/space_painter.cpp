#include "render/space_painter.h"

#include "geometry/figure.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl::render {
namespace {

/// As many as solid.frag takes, with the body that is drawn.
constexpr std::size_t most_neighbours = 16;

/// Bodies whose bounding spheres do not meet are hidden rightly if they are drawn in this order.
std::vector<Solid> far_to_near(std::vector<Solid> solids, Vec3 eye) {
    std::ranges::sort(solids, std::greater{}, [&](const Solid& solid) {
        return glm::dot(solid.centre - eye, solid.centre - eye) - solid.reach() * solid.reach();
    });
    return solids;
}

} // namespace

/// All that one picture is drawn from. The shaders' unit of length is the box's height.
struct SpacePainter::Shot {
    const Space& space;
    const Look& look;
    SpaceEasel& easel;
    gl::Viewport area;
    float scale;
    Lens lens{look.orbit, space.box, area.size};
    GLuint framebuffer = gl::bound_framebuffer();

    [[nodiscard]] glm::vec3 scaled(Vec3 length) const { return length / space.box.y; }

    [[nodiscard]] gl::Draw begin(Shader& program) const {
        gl::Draw draw = program.begin();
        draw.set("eye", scaled(lens.eye))
            .set("forward", glm::vec3(lens.forward))
            .set("right", glm::vec3(lens.right))
            .set("up", glm::vec3(lens.up))
            .set("lens", glm::vec4(lens.corner, lens.spread))
            .set("box", scaled(space.box))
            .set("smoke", easel.texels)
            .set("gaps", easel.gaps)
            .set("block", float{Smoke::block})
            .set("thickest", Smoke::thickest);
        return draw;
    }
    /// Draws a parallelogram.
    void spread(gl::Draw draw, Vec3 corner, Vec3 across, Vec3 along) const {
        draw.set("corner", scaled(corner))
            .set("across", scaled(across))
            .set("along", scaled(along))
            .quads();
    }
    /// The pixels that a part of the box may cover, within the area.
    [[nodiscard]] gl::Viewport pixels_of(Vec3 low, Vec3 high) const {
        low = glm::clamp(low, Vec3(0), space.box);
        high = glm::clamp(high, Vec3(0), space.box);
        Bounds seen{Vec2(std::numeric_limits<double>::max()), {0, 0}};
        for (int i = 0; i < 8; ++i) {
            const Vec2 at = lens.project(low + corner_of(high - low, i)) * Vec2(area.size);
            seen = {glm::min(seen.low, at), glm::max(seen.high, at)};
        }
        const glm::ivec2 first = glm::clamp(seen.low - 1.0, Vec2(0), Vec2(area.size));
        const glm::ivec2 past = glm::clamp(seen.high + 2.0, Vec2(0), Vec2(area.size));
        return {first, past - first};
    }
    void aim_at(const gl::Viewport& part) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(area.corner.x + part.corner.x, area.corner.y + part.corner.y, part.size.x,
                   part.size.y);
    }
    [[nodiscard]] gl::Draw& limit(gl::Draw& draw, const gl::Viewport& part) const {
        return draw.set("view_corner", glm::vec2(part.corner) / glm::vec2(area.size))
            .set("view_size", glm::vec2(part.size) / glm::vec2(area.size));
    }
    /// Where the smoke is drawn. Its glow reaches past the box.
    [[nodiscard]] gl::Viewport smoky_part() const {
        return look.bloom || look.rays ? gl::Viewport{{0, 0}, area.size}
                                       : pixels_of(Vec3(0), space.box);
    }
};

void SpacePainter::draw(const Flow& flow, const Look& look, SheetUse sheet, SpaceEasel& easel,
                        const gl::Viewport& area, float scale) {
    Space space = *flow.space;
    if (sheet == SheetUse::picture) space.ink = {};
    const Shot shot{space, look, easel, area, scale};
    const bool smoky = space.ink[0].columns > 0;
    light(shot, 2 * flow.serial + (smoky ? 1 : 0));
    if (smoky) march(shot);

    const gl::Viewport whole{{0, 0}, area.size};
    const auto draw_sheet = [&] {
        shot.spread(shot.begin(picture_).set("picture", easel.sheet.texture()), space.corner,
                    space.across, space.along);
    };
    shot.aim_at(whole);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (look.box && shot.lens.eye.y > 0)
        shot.spread(shot.begin(floor_).set("light", easel.floor).set("scale", scale), Vec3(0),
                    {space.box.x, 0, 0}, {0, 0, space.box.z});
    if (look.box) draw_edges(shot, false);
    if (sheet == SheetUse::picture) draw_sheet();
    if (smoky) {
        shot.aim_at(shot.smoky_part());
        gl::Draw draw = show_.begin();
        shot.limit(draw, shot.smoky_part()).set("picture", easel.toned.texture()).quads();
    }
    draw_solids(shot, sheet == SheetUse::picture);
    shot.aim_at(whole);
    if (sheet == SheetUse::marks) draw_sheet();
    if (look.box) draw_edges(shot, true);
    glDisable(GL_BLEND);
}

void SpacePainter::light(const Shot& shot, std::uint64_t serial) {
    SpaceEasel& easel = shot.easel;
    const std::tuple wanted(serial, shot.look.exposure, shot.look.shading);
    if (std::exchange(easel.lit_for, wanted) == wanted) return;
    easel.marched_for.reset();
    Smoke& smoke = easel.smoke;
    smoke.light(shot.space, shot.look.exposure, shot.look.shading);
    easel.texels.upload(smoke.texels(), smoke.size());
    easel.gaps.upload(smoke.gaps(), smoke.blocks());
    easel.lamplight.upload(smoke.lamplight(), smoke.size());
    const glm::ivec2 floor(smoke.size().x, smoke.size().z);
    easel.floor.upload(smoke.floor(), floor, GL_RED, {{0, 0}, floor});
}

void SpacePainter::march(const Shot& shot) {
    SpaceEasel& easel = shot.easel;
    const Look& look = shot.look;
    if (glIsEnabled(GL_RASTERIZER_DISCARD)) return; // A rehearsal would leave nothing to keep.
    const std::tuple wanted(look.orbit, shot.area.size, look.bloom, look.rays);
    if (std::exchange(easel.marched_for, wanted) == wanted) return;

    // More than a few rays to a cell show nothing new.
    const Vec2 pixels = shot.area.size;
    const double cell = shot.space.box.y / easel.smoke.size().y * pixels.y / shot.lens.height_seen;
    const double most = hurried_ ? 1.5e5 : 2.1e6;
    const double share =
        std::min({1.0, (hurried_ ? 3 : 6) / cell, std::sqrt(most / (pixels.x * pixels.y))});
    const glm::ivec2 size = glm::max(glm::round(pixels * share), 1.0);
    easel.marched.begin(size, {false, false});
    shot.begin(march_)
        .set("texel", 1.0F / glm::vec2(size))
        .set("pace", hurried_ ? 1.3F : 0.8F)
        .quads();
    const gl::Texture& light = easel.marched.texture();
    const gl::Texture& glow = look.bloom ? bloom_.glow_of(light, {false, false}) : light;
    const gl::Texture& rays = look.rays ? rays_.thrown_by(light) : glow;
    easel.toned.begin(size, {false, false}, GL_RGBA8);
    tone_.begin()
        .set("light", light)
        .set("texel", 1.0F / glm::vec2(size))
        .set("glow", glow)
        .set("glow_amount", look.bloom ? 1.0F : 0.0F)
        .set("rays", rays)
        .set("ray_amount", look.rays ? 1.0F : 0.0F)
        .quads();
}

/// An edge is near if either of its faces is turned to the eye: nothing in the box can hide it.
void SpacePainter::draw_edges(const Shot& shot, bool near) {
    const Vec3 box = shot.space.box;
    const Vec3 eye = shot.lens.eye;
    std::vector<glm::vec4> lines;
    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 8; ++corner) {
            const auto faces = [&](int other) {
                return (corner >> other & 1) != 0 ? eye[other] > box[other] : eye[other] < 0;
            };
            if ((corner >> axis & 1) == 0 &&
                near == (faces((axis + 1) % 3) || faces((axis + 2) % 3)))
                lines.emplace_back(shot.lens.project(corner_of(box, corner)),
                                   shot.lens.project(corner_of(box, corner | 1 << axis)));
        }
    }
    if (lines.empty()) return;
    edge_.begin()
        .set("lines", lines)
        .set("pixels", glm::vec2(shot.area.size))
        .set("scale", shot.scale)
        .set("opacity", near ? 0.34F : 0.2F)
        .quads(static_cast<int>(lines.size()));
}

/// Each is drawn over all the smoke, and marches through what is before it by itself. So its
/// outline is sharp, however few rays the smoke has.
void SpacePainter::draw_solids(const Shot& shot, bool cut) {
    const Space& space = shot.space;
    const std::vector<Solid> solids = far_to_near(space.solids, shot.lens.eye);
    const Vec3 normal = cut ? glm::normalize(glm::cross(space.across, space.along)) : Vec3(0);
    std::vector<glm::vec4> shapes;
    const auto add = [&](const Solid& solid) {
        shapes.emplace_back(shot.scaled(solid.centre), solid.turn);
        shapes.emplace_back(shot.scaled(solid.half), solid.round ? 1 : 0);
    };
    for (std::size_t i = 0; i < solids.size(); ++i) {
        const Solid& solid = solids[i];
        const gl::Viewport part =
            shot.pixels_of(solid.centre - solid.reach(), solid.centre + solid.reach());
        if (part.size.x <= 0 || part.size.y <= 0) continue;
        shapes.clear();
        add(solid);
        for (std::size_t k = i; k-- > 0 && shapes.size() < 2 * most_neighbours;)
            if (glm::distance(solids[k].centre, solid.centre) < solids[k].reach() + solid.reach())
                add(solids[k]);
        shot.aim_at(part);
        gl::Draw draw = shot.begin(solid_);
        shot.limit(draw, part)
            .set("shapes", shapes)
            .set("count", static_cast<int>(shapes.size() / 2))
            .set("sheet", glm::vec4(normal, glm::dot(normal, space.corner) / space.box.y))
            .set("texel", 1.0F / glm::vec2(shot.area.size))
            .set("lamp", glm::normalize(Smoke::lamp))
            .set("lamplight", shot.easel.lamplight)
            .quads();
    }
}

} // namespace whorl::render
