#include "method/discretization.h"

#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/expression.h"
#include "scene/formulas/peaks.h"
#include "scene/methods.h"
#include "scene/stability.h"

#include <algorithm>

namespace whorl {
namespace {

/// The kernels take one channel or three, and those for an intensive scalar take only one.
constexpr bool has_supported_channels(const CarriedScalar& scalar) {
    return scalar.channels.size() == 1 || (scalar.channels.size() == 3 && !scalar.is_intensive());
}
static_assert(std::ranges::all_of(carried_scalars, has_supported_channels));

/// Collects what `condition_at(edge, side)` returns for each edge that is not periodic.
template <class ConditionAt>
Boundary boundary_of(const Scene& scene, const ConditionAt& condition_at) {
    const auto sides = all_edges(scene);
    const auto axis = [&](int low) {
        if (sides.at(low)->kind == EdgeKind::periodic) return AxisBoundary{.periodic = true};
        return AxisBoundary{
            .ends = {condition_at(*sides.at(low), low), condition_at(*sides.at(low + 1), low + 1)}};
    };
    return {axis(0), axis(2), is_3d(scene) ? axis(4) : AxisBoundary{}};
}

/// The pressure's boundary conditions are Dirichlet, p = 0, at an outflow, and Neumann, ∂p/∂n = 0,
/// at walls and inflows, whose normal velocity is given. The surface of a solid is Neumann too,
/// through the face weights of `Poisson`. With no Dirichlet edge the pressure is defined only up to
/// a constant, and the projection gives it a zero mean. Where gravity pulls along an outflow,
/// p is the excess over `HydrostaticPressure`.
EdgeCondition pressure_condition(const Scene& scene, int side) {
    return {.dirichlet = condition_kind(scene, side) == EdgeKind::outflow};
}

unsigned parabolic_axes(const Scene& scene, int side) {
    unsigned axes = 0;
    for (int axis = 0; axis < 3; ++axis)
        axes |= is_parabolic_along(scene, side, axis) ? 1U << axis : 0;
    return axes;
}

/// The velocity is Dirichlet at a no-slip wall and an inflow, and Neumann at an outflow. At a slip
/// wall its normal component is Dirichlet and the others are Neumann. On a far-field side that is
/// not an outflow, it is as at a slip wall, with the values of `relax_far_field`.
Boundary velocity_boundary(const Scene& scene, int component) {
    return boundary_of(scene, [&](const Edge& edge, int side) -> EdgeCondition {
        const bool is_normal = side / 2 == component;
        const Formula* const formula = edge_formula(scene, side, "speed");
        const auto given = [&](unsigned parabolic) -> EdgeCondition {
            if (formula) return {true, 0, parabolic, true, formula->parsed->depends_on_position()};
            return {true, static_cast<float>(speed_sign(edge, side) * edge.speed), parabolic};
        };
        switch (edge.kind) {
        case EdgeKind::no_slip:
            return component == (side < 2 ? 1 : 0) ? given(0) : EdgeCondition{true};
        case EdgeKind::inflow:
            return is_normal ? given(parabolic_axes(scene, side)) : EdgeCondition{true};
        case EdgeKind::outflow: return {.dirichlet = false};
        case EdgeKind::far_field:
            return condition_kind(scene, side) == EdgeKind::outflow
                       ? EdgeCondition{}
                       : EdgeCondition{.dirichlet = is_normal, .value = 1, .tabulated = true};
        default: return {.dirichlet = is_normal};
        }
    });
}

/// A scalar is Dirichlet where an edge gives its value, and Neumann elsewhere. An outflow is always
/// Neumann, since the scalar leaves with the fluid.
Boundary scalar_boundary(const CarriedScalar& scalar, const Scene& scene, ScalarOffset offset) {
    return boundary_of(scene, [&](const Edge& edge, int side) -> EdgeCondition {
        const std::optional<double> value = scalar.value_at(edge);
        if (!value || condition_kind(scene, side) == EdgeKind::outflow) return {.dirichlet = false};
        if (edge_formula(scene, side, scalar.name)) return {.dirichlet = true, .variable = true};
        return {.dirichlet = true, .value = offset.stored(*value)};
    });
}

DiffusionSolver diffusion_solver(const Scene& scene, double diffusivity, const Grid& grid,
                                 bool has_plain_edges) {
    if (scene.diffusion.scheme != DiffusionScheme::implicit_euler) return DiffusionSolver::stages;
    if (scene.diffusion.sweeps == automatic && needs_multigrid(diffusivity * scene.time.step, grid))
        return DiffusionSolver::multigrid;
    return has_plain_edges && scene.obstacles.empty() ? DiffusionSolver::gauss_seidel
                                                      : DiffusionSolver::stages;
}

ScalarSetup scalar_setup(std::size_t index, const Scene& scene, std::optional<double> given) {
    const CarriedScalar& scalar = carried_scalars.at(index);
    const Grid grid = scalar.grid(scene);
    const double ambient = given.value_or(scalar.background(scene));
    const auto [low, high] = scalar.imposed_range(scene).value_or(std::pair(ambient, ambient));
    const ScalarOffset offset{ambient, scalar.is_intensive() ? std::clamp(ambient, low, high) : 0};
    const double diffusivity = scalar.coefficients(scene).diffusivity;
    // A scalar that may have Dirichlet edges always gets a solver, as stages take no more memory.
    return {index,
            grid,
            scalar_boundary(scalar, scene, offset),
            offset,
            diffusivity > 0 || scalar.edge_value
                ? diffusion_solver(scene, diffusivity, grid, !scalar.edge_value)
                : DiffusionSolver::none,
            scalar.is_fixed_on_obstacles(scene)};
}

bool is_buoyant(const Scene& scene) {
    return gravity_of(scene) != Vec3(0) &&
           std::ranges::any_of(carried_scalars, [&](const CarriedScalar& scalar) {
               return scalar.coefficients(scene).density != 0;
           });
}

bool has_gravity_along_outflow(const Scene& scene) {
    for (int side = 0; side < max_sides; ++side) {
        Vec3 along = gravity_of(scene);
        along[side / 2] = 0;
        if (condition_kind(scene, side) == EdgeKind::outflow && along != Vec3(0)) return true;
    }
    return false;
}

/// The fields that burning fuel adds to.
Additions products_of(const Scene::Fire& fire) {
    Additions needed{.divergence_source = fire.expansion != 0};
    needed.scalars[scalar_index(temperature_scalar)] = true;
    needed.scalars[scalar_index(dark_ink_scalar)] = fire.soot != 0;
    return needed;
}

bool has_divergence_source(const Scene& scene) {
    return std::ranges::any_of(scene.emitters.list, [](auto& one) { return one.swell != 0; }) ||
           std::ranges::any_of(scene.strokes, [](auto& one) { return one.brush.swell != 0; });
}

} // namespace

Additions Additions::needed_by(const Brush& brush) {
    Additions needed{.divergence_source = brush.swell != 0};
    for (std::size_t k = 0; k < carried_scalars.size(); ++k)
        needed.scalars[k] =
            !carried_scalars[k].is_required && carried_scalars[k].from_brush(brush).amount != 0;
    return needed;
}

Additions Additions::with(const Additions& more) const {
    Additions all{.divergence_source = divergence_source || more.divergence_source};
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        all.scalars[k] = scalars[k] || more.scalars[k];
        all.ambient[k] = more.ambient[k] ? more.ambient[k] : ambient[k];
    }
    return all;
}

Discretization::Discretization(const Scene& scene, const Additions& added)
    : Discretization(added, *WithPeaks(scene)) {}

Discretization::Discretization(const Additions& added, const Scene& scene)
    : flow(velocity_grid(scene)), fine(ink_grid(scene)),
      pressure_boundary(boundary_of(
          scene, [&](const Edge&, int side) { return pressure_condition(scene, side); })),
      velocity_boundaries{velocity_boundary(scene, 0), velocity_boundary(scene, 1),
                          velocity_boundary(scene, 2)},
      staggered(scene.grid.layout == GridLayout::staggered),
      pressure_solver(pressure_solver_of(scene)), velocity_scheme(scene.advection.velocity),
      scalar_scheme(scene.advection.ink),
      viscosity(scene.liquid.enabled
                    ? DiffusionSolver::none
                    : diffusion_solver(scene, scene.fluid.viscosity, flow,
                                       !pressure_boundary.has_dirichlet_edge() &&
                                           std::ranges::none_of(velocity_boundaries,
                                                                &Boundary::is_inhomogeneous))),
      can_blow_up(whorl::can_blow_up(scene)), has_solids(!scene.obstacles.empty()),
      has_liquid(scene.liquid.enabled), gathers_statistics(scene.measure.from.has_value()),
      buoyant(is_buoyant(scene)),
      hydrostatic_outflow(!has_liquid && buoyant && has_gravity_along_outflow(scene)),
      additions(added.with({.divergence_source = has_divergence_source(scene)})) {
    for (std::size_t k = 0; k < open_sides.size(); ++k) {
        open_sides[k] = is_open(*all_edges(scene)[k]);
        far_sides[k] = all_edges(scene)[k]->kind == EdgeKind::far_field;
    }
    for (std::size_t k = 0; k < carried_scalars.size(); ++k)
        additions.scalars[k] = added.scalars[k] || carried_scalars[k].is_used_by(scene);
    if (has(fuel_scalar)) additions = additions.with(products_of(scene.fire));
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        const ScalarSetup scalar = scalar_setup(k, scene, added.ambient[k]);
        additions.ambient[k] = scalar.offset.ambient;
        if (additions.scalars[k]) scalars.push_back(scalar);
    }
}

bool Discretization::diffuses_by_multigrid() const {
    return viscosity == DiffusionSolver::multigrid ||
           std::ranges::count(scalars, DiffusionSolver::multigrid, &ScalarSetup::diffusion) > 0;
}

bool Discretization::diffuses_fine_scalar_by(DiffusionSolver solver) const {
    return std::ranges::any_of(scalars, [&](const ScalarSetup& scalar) {
        return scalar.spec().is_on_fine_grid() && scalar.diffusion == solver;
    });
}

Velocity Discretization::make_velocity(const Grid& grid, bool on_faces) const {
    Velocity velocity;
    velocity.reserve(grid.axes());
    for (int axis = 0; axis < grid.axes(); ++axis) {
        Boundary boundary = velocity_boundaries.at(axis);
        boundary[axis].on_faces = on_faces;
        velocity.emplace_back(grid, boundary);
    }
    return velocity;
}

} // namespace whorl
