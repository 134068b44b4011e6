#include "render/volume/volume_renderer.h"

#include "geometry/signed_distance.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl::render {
namespace {

/// The number of shapes that solid.frag takes, including the body that is drawn.
constexpr std::size_t max_shapes = 16;

/// Sorts for the painter's algorithm, which is exact for bodies whose bounding spheres do not meet.
std::vector<Solid> far_to_near(std::vector<Solid> solids, Vec3 eye) {
    std::ranges::sort(solids, std::greater{}, [&](const Solid& solid) {
        return glm::dot(solid.centre - eye, solid.centre - eye) -
               solid.bounding_radius() * solid.bounding_radius();
    });
    return solids;
}

} // namespace

/// The inputs of one call of `draw`. The shaders' unit of length is the height of the box.
struct VolumeRenderer::Frame {
    const Volume& volume;
    const DisplaySettings& display;
    VolumeCache& cache;
    gl::Viewport area;
    float scale;
    OrbitCamera camera{display.orbit, volume.box, area.size};
    GLuint framebuffer = gl::bound_framebuffer();

    [[nodiscard]] glm::vec3 scaled(Vec3 length) const { return length / volume.box.y; }

    [[nodiscard]] gl::DrawCall begin(Shader& program) const {
        gl::DrawCall draw = program.begin();
        draw.set("eye", scaled(camera.eye))
            .set("forward", glm::vec3(camera.forward))
            .set("right", glm::vec3(camera.right))
            .set("up", glm::vec3(camera.up))
            .set("image_plane", glm::vec4(camera.corner, camera.extent))
            .set("box", scaled(volume.box))
            .set("smoke", cache.texels)
            .set("gaps", cache.gaps)
            .set("block", float{Smoke::block})
            .set("max_optical_depth", Smoke::max_optical_depth);
        return draw;
    }
    /// Draws a parallelogram.
    void draw_plane(gl::DrawCall draw, Vec3 corner, Vec3 across, Vec3 along) const {
        draw.set("corner", scaled(corner))
            .set("across", scaled(across))
            .set("along", scaled(along))
            .quads();
    }
    /// The pixels that a part of the box may cover, within the area.
    [[nodiscard]] gl::Viewport pixels_of(Vec3 low, Vec3 high) const {
        low = glm::clamp(low, Vec3(0), volume.box);
        high = glm::clamp(high, Vec3(0), volume.box);
        Bounds seen{Vec2(std::numeric_limits<double>::max()), {0, 0}};
        for (int i = 0; i < 8; ++i) {
            const Vec2 at = camera.project(low + corner_of(high - low, i)) * Vec2(area.size);
            seen = {glm::min(seen.low, at), glm::max(seen.high, at)};
        }
        const glm::ivec2 first = glm::clamp(seen.low - 1.0, Vec2(0), Vec2(area.size));
        const glm::ivec2 past = glm::clamp(seen.high + 2.0, Vec2(0), Vec2(area.size));
        return {first, past - first};
    }
    void set_viewport(const gl::Viewport& part) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(area.corner.x + part.corner.x, area.corner.y + part.corner.y, part.size.x,
                   part.size.y);
    }
    [[nodiscard]] gl::DrawCall& restrict_to(gl::DrawCall& draw, const gl::Viewport& part) const {
        return draw.set("view_corner", glm::vec2(part.corner) / glm::vec2(area.size))
            .set("view_size", glm::vec2(part.size) / glm::vec2(area.size));
    }
    /// Where the smoke is drawn. Its glow reaches past the box.
    [[nodiscard]] gl::Viewport smoke_area() const {
        return display.bloom || display.rays ? gl::Viewport{{0, 0}, area.size}
                                             : pixels_of(Vec3(0), volume.box);
    }
};

void VolumeRenderer::draw(const Flow& flow, const DisplaySettings& display, SliceContent slice,
                          VolumeCache& cache, const gl::Viewport& area, float scale) {
    Volume volume = *flow.volume;
    if (slice == SliceContent::picture) volume.ink = {};
    const Frame frame{volume, display, cache, area, scale};
    const bool has_smoke = volume.ink[0].columns > 0;
    light(frame, 2 * flow.serial + (has_smoke ? 1 : 0));
    if (has_smoke) march(frame);

    const gl::Viewport whole{{0, 0}, area.size};
    const auto draw_slice = [&] {
        frame.draw_plane(frame.begin(slice_).set("picture", cache.slice.texture()), volume.corner,
                         volume.across, volume.along);
    };
    frame.set_viewport(whole);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (display.box && frame.camera.eye.y > 0)
        frame.draw_plane(frame.begin(floor_).set("light", cache.floor).set("scale", scale), Vec3(0),
                         {volume.box.x, 0, 0}, {0, 0, volume.box.z});
    if (display.box) draw_edges(frame, false);
    if (slice == SliceContent::picture) draw_slice();
    if (has_smoke) {
        frame.set_viewport(frame.smoke_area());
        gl::DrawCall draw = copy_.begin();
        frame.restrict_to(draw, frame.smoke_area()).set("picture", cache.toned.texture()).quads();
    }
    draw_solids(frame, slice == SliceContent::picture);
    frame.set_viewport(whole);
    if (slice == SliceContent::overlays) draw_slice();
    if (display.box) draw_edges(frame, true);
    glDisable(GL_BLEND);
}

void VolumeRenderer::light(const Frame& frame, std::uint64_t serial) {
    VolumeCache& cache = frame.cache;
    const std::tuple wanted(serial, frame.display.exposure, frame.display.shading);
    if (std::exchange(cache.lit_for, wanted) == wanted) return;
    cache.marched_for.reset();
    Smoke& smoke = cache.smoke;
    smoke.light(frame.volume, frame.display.exposure, frame.display.shading);
    cache.texels.upload(smoke.texels(), smoke.size());
    cache.gaps.upload(smoke.gaps(), smoke.blocks());
    cache.lamplight.upload(smoke.lamplight(), smoke.size());
    const glm::ivec2 floor(smoke.size().x, smoke.size().z);
    cache.floor.upload(smoke.floor(), floor, GL_RED, {{0, 0}, floor});
}

void VolumeRenderer::march(const Frame& frame) {
    VolumeCache& cache = frame.cache;
    const DisplaySettings& display = frame.display;
    // Nothing would be drawn, so nothing may be cached.
    if (glIsEnabled(GL_RASTERIZER_DISCARD)) return;
    const std::tuple wanted(display.orbit, frame.area.size, display.bloom, display.rays);
    if (std::exchange(cache.marched_for, wanted) == wanted) return;

    // More than a few rays to a cell show nothing new.
    const Vec2 pixels = frame.area.size;
    const double cell =
        frame.volume.box.y / cache.smoke.size().y * pixels.y / frame.camera.visible_height;
    const double max_rays = fast_ ? 1.5e5 : 2.1e6;
    const double rays_per_pixel =
        std::min({1.0, (fast_ ? 3 : 6) / cell, std::sqrt(max_rays / (pixels.x * pixels.y))});
    const glm::ivec2 size = glm::max(glm::round(pixels * rays_per_pixel), 1.0);
    cache.marched.begin(size, {false, false});
    frame.begin(march_)
        .set("texel", 1.0F / glm::vec2(size))
        .set("pace", fast_ ? 1.3F : 0.8F)
        .quads();
    const gl::Texture& light = cache.marched.texture();
    const gl::Texture& glow = display.bloom ? glow_.bloom(light, {false, false}) : light;
    const gl::Texture& rays = display.rays ? glow_.rays(light) : glow;
    cache.toned.begin(size, {false, false}, GL_RGBA8);
    tone_.begin()
        .set("light", light)
        .set("texel", 1.0F / glm::vec2(size))
        .set("glow", glow)
        .set("glow_amount", display.bloom ? 1.0F : 0.0F)
        .set("rays", rays)
        .set("ray_amount", display.rays ? 1.0F : 0.0F)
        .quads();
}

/// Draws the near or the far edges. An edge is near if one of its faces is turned toward the eye.
void VolumeRenderer::draw_edges(const Frame& frame, bool near) {
    const Vec3 box = frame.volume.box;
    const Vec3 eye = frame.camera.eye;
    std::vector<glm::vec4> lines;
    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 8; ++corner) {
            const auto faces = [&](int other) {
                return (corner >> other & 1) != 0 ? eye[other] > box[other] : eye[other] < 0;
            };
            if ((corner >> axis & 1) == 0 &&
                near == (faces((axis + 1) % 3) || faces((axis + 2) % 3)))
                lines.emplace_back(frame.camera.project(corner_of(box, corner)),
                                   frame.camera.project(corner_of(box, corner | 1 << axis)));
        }
    }
    if (lines.empty()) return;
    edge_.begin()
        .set("lines", lines)
        .set("pixels", glm::vec2(frame.area.size))
        .set("scale", frame.scale)
        .set("opacity", near ? 0.34F : 0.2F)
        .quads(static_cast<int>(lines.size()));
}

/// Each body is drawn over all the smoke, and marches its own rays through the smoke in front of
/// it. So its outline is sharp, however few rays the smoke has.
void VolumeRenderer::draw_solids(const Frame& frame, bool slice_occludes) {
    const Volume& volume = frame.volume;
    const std::vector<Solid> solids = far_to_near(volume.solids, frame.camera.eye);
    const Vec3 normal =
        slice_occludes ? glm::normalize(glm::cross(volume.across, volume.along)) : Vec3(0);
    std::vector<glm::vec4> shapes;
    const auto add = [&](const Solid& solid) {
        shapes.emplace_back(frame.scaled(solid.centre), solid.angle);
        shapes.emplace_back(frame.scaled(solid.half_size), solid.is_sphere ? 1 : 0);
    };
    for (std::size_t i = 0; i < solids.size(); ++i) {
        const Solid& solid = solids[i];
        const gl::Viewport part = frame.pixels_of(solid.centre - solid.bounding_radius(),
                                                  solid.centre + solid.bounding_radius());
        if (part.size.x <= 0 || part.size.y <= 0) continue;
        shapes.clear();
        add(solid);
        for (std::size_t k = i; k-- > 0 && shapes.size() < 2 * max_shapes;)
            if (glm::distance(solids[k].centre, solid.centre) <
                solids[k].bounding_radius() + solid.bounding_radius())
                add(solids[k]);
        frame.set_viewport(part);
        gl::DrawCall draw = frame.begin(solid_);
        frame.restrict_to(draw, part)
            .set("shapes", shapes)
            .set("count", static_cast<int>(shapes.size() / 2))
            .set("slice", glm::vec4(normal, glm::dot(normal, volume.corner) / volume.box.y))
            .set("texel", 1.0F / glm::vec2(frame.area.size))
            .set("lamp", glm::normalize(Smoke::lamp))
            .set("lamplight", frame.cache.lamplight)
            .quads();
    }
}

} // namespace whorl::render
