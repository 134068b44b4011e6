#include "cpu/layout.h"

#include "core/stability.h"

namespace whorl::cpu {
namespace {

/// A wall turns back the part of the velocity that points into it, and lets the rest slip.
Velocity velocity_on(const Grid& grid, Boundary boundary, bool staggered) {
    const auto along = [&](Axis axis) { return Axis{axis.wraps, staggered, -1}; };
    return {Field(grid, {along(boundary.x), boundary.y}),
            Field(grid, {boundary.x, along(boundary.y)})};
}

} // namespace

Layout::Layout(const Scene& scene)
    : flow(velocity_grid(scene)),
      ink(ink_grid(scene)), boundary{{.wraps = scene.edges.left.kind == EdgeKind::periodic},
                                     {.wraps = scene.edges.bottom.kind == EdgeKind::periodic}},
      staggered(scene.grid.layout == GridLayout::staggered), solver(scene.pressure.solver),
      velocity_scheme(scene.advection.velocity), ink_scheme(scene.advection.ink),
      ink_diffuses(scene.ink.diffusion > 0 &&
                   scene.diffusion.scheme == DiffusionScheme::implicit_euler),
      guarded(can_run_away(scene)) {}

Velocity Layout::make_velocity() const {
    return velocity_on(flow, boundary, staggered);
}

Velocity Layout::make_face_velocity(const Grid& grid) const {
    return velocity_on(grid, boundary, true);
}

Ink Layout::make_ink() const {
    return {Field(ink, boundary), Field(ink, boundary), Field(ink, boundary)};
}

} // namespace whorl::cpu
