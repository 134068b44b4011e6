#include "render/volume/volume_renderer.h"

#include "base/ink_optics.h"
#include "geometry/mesh.h"
#include "geometry/polyline.h"
#include "render/volume/orbit_camera.h"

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

/// Draws one picture of a 3D box. The shaders' unit of length is the height of the box.
struct VolumeRenderer : DrawContext {
    const Volume& volume;
    VolumeCache& cache;
    OrbitCamera camera = OrbitCamera::of(display, volume.box, area.size);
    bool has_smoke = volume.ink[0].columns > 0;
    bool has_fire = has_smoke && flow.appearance.fire;

    [[nodiscard]] glm::vec3 scaled(Vec3 length) const { return length / volume.box.y; }

    /// Begins a draw call that sees the camera, the box and the smoke.
    [[nodiscard]] gl::DrawCall begin_in_box(const char* fragment,
                                            const char* vertex = "canvas.vert") const {
        return begin(fragment, vertex, "volume.glsl", has_smoke ? ink_switches() : "")
            .set("flames", has_fire ? cache.flame_texels : cache.texels)
            .set("irradiance", has_fire ? cache.irradiance : cache.texels)
            .set("flame_gain", Flames::max_light * Flames::per_height)
            .set("max_irradiance", Flames::max_irradiance)
            .set("scattering", display.flames_only ? 0.0F : 1.0F)
            .set("blue_in_middle_band", blue_in_middle_band)
            .set("eye", scaled(camera.eye))
            .set("forward", glm::vec3(camera.forward))
            .set("right", glm::vec3(camera.right))
            .set("up", glm::vec3(camera.up))
            .set("image_plane", glm::vec4(camera.corner, camera.extent))
            .set("box", scaled(volume.box))
            .set("smoke", cache.texels)
            .set("gaps", cache.gaps)
            .set("block", float{Smoke::block})
            .set("max_optical_depth", Smoke::max_optical_depth);
    }
    /// Draws a parallelogram.
    void draw_plane(gl::DrawCall& call, Vec3 corner, Vec3 across, Vec3 along) const {
        call.set("corner", scaled(corner))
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
        const glm::ivec2 end = glm::clamp(seen.high + 2.0, Vec2(0), Vec2(area.size));
        return {first, end - first};
    }

    void draw(SliceContent slice) const {
        upload_smoke(2 * flow.serial + (has_smoke ? 1 : 0));
        if (has_smoke) march();

        const auto draw_slice = [&] {
            draw_plane(
                begin_in_box("copy.frag", "plane.vert").set("picture", cache.slice.texture()),
                volume.corner, volume.across, volume.along);
        };
        set_viewport(whole());
        blend_over();
        if (display.box && camera.eye.y > 0) draw_floor();
        if (display.box) draw_edges(false);
        if (slice == SliceContent::picture) draw_slice();
        if (has_smoke) // Its glow reaches past the box.
            draw_part(begin("copy.frag").set("picture", cache.toned.texture()),
                      display.bloom || display.rays ? whole() : pixels_of(Vec3(0), volume.box));
        if (display.flames_only) return;
        draw_solids(slice == SliceContent::picture);
        set_viewport(whole());
        if (slice == SliceContent::overlays) draw_slice();
        if (display.box) draw_edges(true);
    }

    void draw_floor() const {
        const glm::vec3 slate(0.15F, 0.165F, 0.215F);
        const Color pale = paper().value_or(Color{});
        draw_plane(begin_in_box("floor.frag", "plane.vert")
                       .set("light", cache.floor)
                       .set("tiles", has_light_paper() && has_smoke
                                         ? 0.94F * glm::vec3(pale.red, pale.green, pale.blue)
                                         : slate),
                   Vec3(0), {volume.box.x, 0, 0}, {0, 0, volume.box.z});
    }

    /// Lights the smoke and uploads it, unless the cache holds it already.
    void upload_smoke(std::uint64_t serial) const {
        const std::tuple wanted(serial, display.exposure, display.shading);
        if (std::exchange(cache.lit_for, wanted) == wanted) return;
        cache.marched_for.reset();
        Smoke& smoke = cache.smoke;
        if (has_fire) {
            cache.flames.light(volume, *flow.appearance.fire, display.exposure,
                               !display.flames_only);
            cache.flame_texels.upload(cache.flames.texels(), cache.flames.size());
            cache.irradiance.upload(cache.flames.irradiance(), cache.flames.irradiance_size());
        }
        smoke.light(volume, display.exposure, display.shading, has_fire ? &cache.flames : nullptr);
        cache.texels.upload(smoke.texels(), smoke.size());
        cache.gaps.upload(smoke.gaps(), smoke.blocks());
        cache.lamplight.upload(smoke.lamplight(), smoke.size());
        const glm::ivec2 floor(smoke.size().x, smoke.size().z);
        cache.floor.upload(smoke.floor(), floor, GL_RED, {{0, 0}, floor});
    }

    /// Ray-marches the smoke and tone-maps it into `cache.toned`, unless that is up to date.
    void march() const {
        // A frame that only advances the tracers discards its pixels, which must not be cached.
        if (glIsEnabled(GL_RASTERIZER_DISCARD)) return;
        const std::tuple wanted(display.orbit, area.size, display.bloom, display.rays);
        if (std::exchange(cache.marched_for, wanted) == wanted) return;

        // More than a few rays to a cell show nothing new.
        const Vec2 pixels = area.size;
        const double cell = volume.box.y / cache.smoke.size().y * pixels.y / camera.visible_height;
        const double max_rays = fast ? 1.5e5 : 2.1e6;
        const double rays_per_pixel =
            std::min({1.0, (fast ? 3 : 6) / cell, std::sqrt(max_rays / (pixels.x * pixels.y))});
        const glm::ivec2 size = glm::max(glm::round(pixels * rays_per_pixel), 1.0);
        cache.marched.begin(size, {false, false});
        begin_in_box("smoke_march.frag")
            .set("texel", 1.0F / glm::vec2(size))
            .set("step_size", fast ? 1.3F : 0.8F)
            .quads();
        const gl::Texture& light = cache.marched.texture();
        const gl::Texture& glow =
            shines() && display.bloom ? cache.glow.bloom(*this, light, {false, false}) : light;
        const gl::Texture& rays = shines() && display.rays ? cache.glow.rays(*this, light) : glow;
        cache.toned.begin(size, {false, false}, display.dithers ? GL_RGBA8 : GL_RGBA16F);
        begin("smoke_tone.frag", "canvas.vert", "volume.glsl", ink_switches())
            .set("light", light)
            .set("texel", 1.0F / glm::vec2(size))
            .set("glow", glow)
            .set("glow_amount", shines() && display.bloom ? 1.0F : 0.0F)
            .set("rays", rays)
            .set("ray_amount", shines() && display.rays ? 1.0F : 0.0F)
            .quads();
    }

    /// Draws the near or the far edges. An edge is near if the eye sees one of its faces.
    void draw_edges(bool in_front) const {
        const Vec3 box = volume.box;
        const Vec3 eye = camera.eye;
        std::vector<glm::vec4> lines;
        for (int axis = 0; axis < 3; ++axis) {
            for (int corner = 0; corner < 8; ++corner) {
                const auto faces = [&](int other) {
                    return (corner >> other & 1) != 0 ? eye[other] > box[other] : eye[other] < 0;
                };
                if ((corner >> axis & 1) == 0 &&
                    in_front == (faces((axis + 1) % 3) || faces((axis + 2) % 3)))
                    lines.emplace_back(camera.project(corner_of(box, corner)),
                                       camera.project(corner_of(box, corner | 1 << axis)));
            }
        }
        if (lines.empty()) return;
        begin("box_edge.frag", "box_edge.vert")
            .set("lines", lines)
            .set("opacity", in_front ? 0.34F : 0.2F)
            .quads(static_cast<int>(lines.size()));
    }

    [[nodiscard]] const gl::VolumeTexture&
    voxels_of(const std::shared_ptr<const Mesh>& mesh) const {
        const auto [entry, is_new] = cache.meshes.try_emplace(mesh);
        if (is_new) entry->second.upload(mesh->voxels().codes, mesh->voxels().counts);
        return entry->second;
    }

    /// Each body is drawn over all the smoke, and marches its own rays through the smoke in front
    /// of it. So its outline is sharp, however few rays the smoke has.
    void draw_solids(bool slice_occludes) const {
        const std::vector<Solid> solids = far_to_near(volume.solids, camera.eye);
        const Vec3 normal =
            slice_occludes ? glm::normalize(glm::cross(volume.across, volume.along)) : Vec3(0);
        std::erase_if(cache.meshes, [&](const auto& one) {
            return std::ranges::count(solids, one.first, &Solid::mesh) == 0;
        });
        std::vector<glm::vec4> shapes;
        const auto add = [&](const Solid& solid) {
            shapes.emplace_back(scaled(solid.centre), solid.angle);
            shapes.emplace_back(scaled(solid.half_size), solid.is_sphere ? 1 : solid.mesh ? -1 : 0);
        };
        for (std::size_t i = 0; i < solids.size(); ++i) {
            const Solid& solid = solids[i];
            const gl::Viewport part = pixels_of(solid.centre - solid.bounding_radius(),
                                                solid.centre + solid.bounding_radius());
            if (part.size.x <= 0 || part.size.y <= 0) continue;
            shapes.clear();
            add(solid);
            for (std::size_t k = i; k-- > 0 && shapes.size() < 2 * max_shapes;)
                if (!solids[k].mesh && glm::distance(solids[k].centre, solid.centre) <
                                           solids[k].bounding_radius() + solid.bounding_radius())
                    add(solids[k]);
            const gl::VolumeTexture& voxels = solid.mesh ? voxels_of(solid.mesh) : cache.lamplight;
            gl::DrawCall call = begin_in_box("solid.frag");
            call.set("shapes", shapes)
                .set("count", static_cast<int>(shapes.size() / 2))
                .set("slice", glm::vec4(normal, glm::dot(normal, volume.corner) / volume.box.y))
                .set("texel", 1.0F / glm::vec2(area.size))
                .set("lamp", glm::normalize(Smoke::lamp))
                .set("voxels", voxels)
                .set("band", float{Mesh::Voxels::band})
                .set("lamplight", cache.lamplight);
            draw_part(call, part);
        }
    }
};

} // namespace

void draw_volume(const DrawContext& context, SliceContent slice, VolumeCache& cache) {
    Volume volume = *context.flow.volume;
    if (slice == SliceContent::picture) volume.ink = {};
    if (!context.is_dye()) volume.absorbance = {};
    VolumeRenderer{context, volume, cache}.draw(slice);
}

} // namespace whorl::render
