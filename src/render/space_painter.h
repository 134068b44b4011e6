#pragma once

#include "render/bloom.h"
#include "render/lens.h"
#include "render/rays.h"
#include "render/smoke.h"

#include <optional>
#include <tuple>

namespace whorl::render {

/// What is kept of one picture of a 3D box from frame to frame.
struct SpaceEasel {
    Smoke smoke;
    gl::VolumeTexture texels;
    gl::VolumeTexture lamplight;
    gl::VolumeTexture gaps;
    gl::Texture floor;
    gl::Target marched; ///< The smoke's light along each ray.
    gl::Target toned;   ///< The same, as it is shown.
    gl::Target sheet;   ///< The slice's picture.
    /// What `smoke` and `toned` were made for.
    std::optional<std::tuple<std::uint64_t, double, bool>> lit_for;
    std::optional<std::tuple<Orbit, glm::ivec2, bool, bool>> marched_for;
};

/// Draws a 3D box from an orbit: its floor and edges, the smoke or the slice, and the bodies.
class SpacePainter {
public:
    /// What lies on the slice: nothing, marks over the smoke, or a picture in its place.
    enum class SheetUse { none, marks, picture };

    /// With `hurried`, fewer rays are cast.
    explicit SpacePainter(bool hurried) : hurried_(hurried) {}

    /// Blends it over `area` of the bound framebuffer.
    void draw(const Flow& flow, const Look& look, SheetUse sheet, SpaceEasel& easel,
              const gl::Viewport& area, float scale);

private:
    struct Shot;

    void light(const Shot& shot, std::uint64_t serial);
    void march(const Shot& shot);
    void draw_edges(const Shot& shot, bool near);
    void draw_solids(const Shot& shot, bool cut);

    Shader march_{"smoke_march.frag", "canvas.vert", "space.glsl"};
    Shader tone_{"smoke_tone.frag", "canvas.vert", "space.glsl"};
    Shader picture_{"pane.frag", "pane.vert", "space.glsl"};
    Shader show_{"pane.frag"};
    Shader floor_{"floor.frag", "pane.vert", "space.glsl"};
    Shader edge_{"edge.frag", "edge.vert"};
    Shader solid_{"solid.frag", "canvas.vert", "space.glsl"};
    Bloom bloom_;
    Rays rays_;
    bool hurried_;
};

} // namespace whorl::render
