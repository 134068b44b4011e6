#pragma once

#include "render/glow.h"
#include "render/volume/orbit_camera.h"
#include "render/volume/smoke.h"

#include <optional>
#include <tuple>

namespace whorl::render {

/// The textures of one picture of a 3D box that persist from frame to frame.
struct VolumeCache {
    Smoke smoke;
    gl::VolumeTexture texels;
    gl::VolumeTexture lamplight;
    gl::VolumeTexture gaps;
    gl::Texture floor;
    gl::RenderTarget marched; ///< The smoke's light along each ray.
    gl::RenderTarget toned;   ///< The same light after tone mapping.
    gl::RenderTarget slice;   ///< The slice, drawn in 2D.
    /// The inputs that `smoke` and `toned` were computed from.
    std::optional<std::tuple<std::uint64_t, double, bool>> lit_for;
    std::optional<std::tuple<Orbit, glm::ivec2, bool, bool>> marched_for;
};

/// Draws a 3D box in perspective: its floor and edges, the ray-marched smoke or a slice, and
/// bodies.
class VolumeRenderer {
public:
    /// What the slice shows: nothing, overlays on top of the smoke, or a view instead of the smoke.
    enum class SliceContent { none, overlays, picture };

    /// With `fast`, fewer rays are cast.
    explicit VolumeRenderer(bool fast) : fast_(fast) {}

    /// Blends the box over `area` of the bound framebuffer.
    void draw(const Flow& flow, const DisplaySettings& display, SliceContent slice,
              VolumeCache& cache, const gl::Viewport& area, float scale);

private:
    struct Frame;

    void light(const Frame& frame, std::uint64_t serial);
    void march(const Frame& frame);
    void draw_edges(const Frame& frame, bool near);
    void draw_solids(const Frame& frame, bool slice_occludes);

    Shader march_{"smoke_march.frag", "canvas.vert", "volume.glsl"};
    Shader tone_{"smoke_tone.frag", "canvas.vert", "volume.glsl"};
    Shader slice_{"copy.frag", "plane.vert", "volume.glsl"};
    Shader copy_{"copy.frag"};
    Shader floor_{"floor.frag", "plane.vert", "volume.glsl"};
    Shader edge_{"box_edge.frag", "box_edge.vert"};
    Shader solid_{"solid.frag", "canvas.vert", "volume.glsl"};
    Glow glow_;
    bool fast_;
};

} // namespace whorl::render
