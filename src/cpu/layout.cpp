#include "cpu/layout.h"

#include "cpu/diffusion/accuracy.h"
#include "scene/edges.h"
#include "scene/grids.h"
#include "scene/space.h"
#include "scene/stability.h"
#include "scene/temperatures.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// `end_at(edge, side)` says what a field does there.
template <class EndAt>
Boundary boundary_of(const Scene& scene, const EndAt& end_at) {
    const auto sides = sides_of(scene);
    const auto axis = [&](int low) {
        if (sides.at(low)->kind == EdgeKind::periodic) return Axis{.wraps = true};
        return Axis{.ends = {end_at(*sides.at(low), low), end_at(*sides.at(low + 1), low + 1)}};
    };
    return {axis(0), axis(2), is_3d(scene) ? axis(4) : Axis{}};
}

unsigned arches_of(const Scene& scene, int side) {
    unsigned axes = 0;
    for (int axis = 0; axis < 3; ++axis) axes |= is_arched(scene, side, axis) ? 1U << axis : 0;
    return axes;
}

Boundary component_boundary(const Scene& scene, int component) {
    return boundary_of(scene, [&](const Edge& edge, int side) -> End {
        const bool across = side / 2 == component;
        const auto speed = static_cast<float>(edge.speed);
        switch (edge.kind) {
        case EdgeKind::no_slip: return {true, component == (side < 2 ? 1 : 0) ? speed : 0};
        case EdgeKind::inflow:
            if (!across) return {true};
            return {true, side % 2 == 0 ? speed : -speed, arches_of(scene, side)};
        case EdgeKind::outflow: return {};
        default: return {across};
        }
    });
}

End pressure_end(const Edge& edge, int /*side*/) {
    return {edge.kind == EdgeKind::outflow};
}

/// Nothing is held at an outflow: the heat leaves with the fluid.
Boundary heat_boundary_of(const Scene& scene, TemperatureScale scale) {
    return boundary_of(scene, [&](const Edge& edge, int /*side*/) -> End {
        if (!edge.temperature || edge.kind == EdgeKind::outflow) return {};
        return {true, scale.stored(*edge.temperature)};
    });
}

TemperatureScale temperature_scale_of(const Scene& scene, Extras brought) {
    const double ambient = brought.ambient.value_or(background_temperature(scene));
    const auto imposed = imposed_temperatures(scene).value_or(whorl::Range{ambient, ambient});
    return {ambient, std::clamp(ambient, imposed.min, imposed.max)};
}

bool gravity_pulls_along_outflow(const Scene& scene) {
    for (int side = 0; side < most_sides; ++side) {
        Vec3 along = gravity_of(scene);
        along[side / 2] = 0;
        if (sides_of(scene)[side]->kind == EdgeKind::outflow && along != Vec3(0)) return true;
    }
    return false;
}

Extras extras_of(const Scene& scene, Extras extras) {
    const auto note = [&](double heat, double swell) {
        extras.heat = extras.heat || heat != 0;
        extras.swell = extras.swell || swell != 0;
    };
    for (const Emitter& emitter : scene.emitters.list) note(emitter.heat, emitter.swell);
    for (const Stroke& stroke : scene.strokes) note(stroke.brush.heat, stroke.brush.swell);
    for (const Start& start : scene.starts) note(start.heat, 0);
    for (const Edge* edge : sides_of(scene)) note(edge->temperature ? 1 : 0, 0);
    note(scene.heat.expansion, 0);
    note(scene.heat.diffusion, 0);
    return extras;
}

Layout::Stiff stiff_fields(const Scene& scene) {
    const auto is_stiff = [&](double diffusivity, const Grid& grid) {
        return scene.diffusion.scheme == DiffusionScheme::implicit_euler &&
               scene.diffusion.sweeps == automatic &&
               needs_multigrid(diffusivity * scene.time.step, grid);
    };
    return {is_stiff(scene.fluid.viscosity, velocity_grid(scene)),
            is_stiff(scene.ink.diffusion, ink_grid(scene)),
            is_stiff(scene.heat.diffusion, velocity_grid(scene))};
}

Velocity velocity_on(const Grid& grid, std::array<Boundary, 3> boundaries, bool staggered) {
    Velocity velocity;
    velocity.reserve(grid.axes());
    for (int axis = 0; axis < grid.axes(); ++axis) {
        boundaries.at(axis)[axis].on_faces = staggered;
        velocity.emplace_back(grid, boundaries.at(axis));
    }
    return velocity;
}

} // namespace

float TemperatureScale::incoming(const Edge& edge, const Scene& scene) const {
    return stored(edge.temperature.value_or(
        edge.kind == EdgeKind::outflow ? ambient : background_temperature(scene)));
}

Layout::Layout(const Scene& scene, Extras brought)
    : flow(velocity_grid(scene)), ink(ink_grid(scene)), boundary(boundary_of(scene, pressure_end)),
      temperature_scale(temperature_scale_of(scene, brought)),
      heat_boundary(heat_boundary_of(scene, temperature_scale)),
      centred_boundaries{component_boundary(scene, 0), component_boundary(scene, 1),
                         component_boundary(scene, 2)},
      staggered(scene.grid.layout == GridLayout::staggered), solver(scene.pressure.solver),
      velocity_scheme(scene.advection.velocity), ink_scheme(scene.advection.ink),
      stiff(stiff_fields(scene)), ink_spreads(scene.ink.diffusion > 0),
      ink_by_sweeps(ink_spreads && !stiff.ink && scene.obstacles.empty() &&
                    scene.diffusion.scheme == DiffusionScheme::implicit_euler),
      staged_viscosity(!scene.obstacles.empty() ||
                       scene.diffusion.scheme != DiffusionScheme::implicit_euler ||
                       boundary.has_fixed_end() || centred_boundaries[0].is_driven() ||
                       centred_boundaries[1].is_driven() || centred_boundaries[2].is_driven()),
      guarded(can_run_away(scene)), solids(!scene.obstacles.empty()),
      buoyant(gravity_of(scene) != Vec3(0) && (scene.heat.expansion != 0 || scene.ink.weight != 0)),
      hydrostatic_outflow(buoyant && gravity_pulls_along_outflow(scene)),
      extras(extras_of(scene, brought)) {
    extras.ambient = temperature_scale.ambient;
    for (std::size_t k = 0; k < open_sides.size(); ++k)
        open_sides[k] = is_open(*sides_of(scene)[k]);
}

Velocity Layout::make_velocity() const {
    return velocity_on(flow, centred_boundaries, staggered);
}

Velocity Layout::make_face_velocity(const Grid& grid) const {
    return velocity_on(grid, centred_boundaries, true);
}

Ink Layout::make_ink() const {
    return {Field(ink, mirrored()), Field(ink, mirrored()), Field(ink, mirrored())};
}

} // namespace whorl::cpu
