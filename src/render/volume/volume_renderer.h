#pragma once

#include "render/glow.h"
#include "render/volume/smoke.h"

#include <map>
#include <optional>
#include <tuple>

namespace whorl::render {

/// The textures of one picture of a 3D box that persist from frame to frame.
struct VolumeCache {
    Smoke smoke;
    Flames flames;
    gl::VolumeTexture flame_texels;
    gl::VolumeTexture irradiance;
    gl::VolumeTexture texels;
    gl::VolumeTexture lamplight;
    gl::VolumeTexture gaps;
    gl::Texture floor;
    std::map<std::shared_ptr<const Mesh>, gl::VolumeTexture> meshes; ///< Their voxels.
    Glow glow;
    gl::RenderTarget marched; ///< The smoke's light along each ray.
    gl::RenderTarget toned;   ///< The same light after tone mapping.
    gl::RenderTarget slice;   ///< The slice, drawn in 2D.
    /// The inputs that `smoke` and `toned` were computed from.
    std::optional<std::tuple<std::uint64_t, double, bool>> lit_for;
    std::optional<std::tuple<Orbit, glm::ivec2, bool, bool>> marched_for;
};

/// What the slice shows: nothing, overlays on top of the smoke, or a view instead of the smoke.
enum class SliceContent { none, overlays, picture };

/// Draws a 3D box in perspective, blended over the picture's area: its floor and edges, the
/// ray-marched smoke or a slice, and the bodies.
void draw_volume(const DrawContext& context, SliceContent slice, VolumeCache& cache);

} // namespace whorl::render
