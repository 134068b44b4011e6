#pragma once

#include "grid/field.h"
#include "method/transport/diffusion_plan.h"
#include "scene/carried_scalars.h"

#include <cmath>
#include <optional>
#include <vector>

namespace whorl {

/// What commands have added to a simulation beyond the needs of its scene.
struct Additions {
    PerScalar<bool> scalars{};
    bool divergence_source = false;
    PerScalar<std::optional<double>> ambient{}; ///< With none, it is the scalar's background.

    /// The additions that a stroke with `brush` needs.
    [[nodiscard]] static Additions needed_by(const Brush& brush);
    [[nodiscard]] Additions with(const Additions& more) const;
    bool operator==(const Additions&) const = default;
};

/// How an intensive scalar is stored. Float32 has seven digits, so near 300 K it would round away
/// what conduction adds in a step. The field therefore holds the difference from an origin that is
/// near its values. For an extensive scalar both numbers are zero.
struct ScalarOffset {
    double ambient = 0; ///< The value that most of the fluid starts at.
    double origin = 0;  ///< The ambient value, or the nearest one that the edges impose.

    [[nodiscard]] float stored(double value) const { return static_cast<float>(value - origin); }
    /// A scalar fades toward zero, not toward the origin. This is to be added to a stored field
    /// that has been multiplied by exp(−exponent).
    [[nodiscard]] double fading_of_origin(double exponent) const {
        return origin * std::expm1(-exponent);
    }
    bool operator==(const ScalarOffset&) const = default;
};

/// How one carried scalar is discretised.
struct ScalarSetup {
    std::size_t index; ///< Its row in `carried_scalars`.
    Grid grid;
    Boundary boundary;
    ScalarOffset offset;
    DiffusionSolver diffusion;
    bool fixed_on_obstacles; ///< The surface of some obstacle has a Dirichlet value.

    [[nodiscard]] const CarriedScalar& spec() const { return carried_scalars[index]; }
    bool operator==(const ScalarSetup&) const = default;
};

/// The grids, boundary conditions and schemes of a scene. They alone decide what is allocated, so
/// a change to any other setting keeps the memory.
struct Discretization {
    explicit Discretization(const Scene& scene, const Additions& added = {});

    [[nodiscard]] Velocity make_velocity() const { return make_velocity(flow, staggered); }
    /// A velocity on the faces of `grid`, even if the scene's is collocated.
    [[nodiscard]] Velocity make_face_velocity(const Grid& grid) const {
        return make_velocity(grid, true);
    }
    /// A zero gradient at every edge that is not periodic.
    [[nodiscard]] Boundary neumann_boundary() const {
        return {{pressure_boundary.x.periodic},
                {pressure_boundary.y.periodic},
                {pressure_boundary.z.periodic}};
    }
    [[nodiscard]] bool has(const CarriedScalar& scalar) const {
        return additions.scalars[scalar_index(scalar)];
    }
    /// Whether the pressure has unknowns in only a part of the box.
    [[nodiscard]] bool has_irregular_domain() const { return has_solids || has_liquid; }
    [[nodiscard]] bool has_open_side() const { return open_sides != decltype(open_sides){}; }
    [[nodiscard]] bool has_far_field() const { return far_sides != decltype(far_sides){}; }
    [[nodiscard]] bool diffuses_by_multigrid() const;
    [[nodiscard]] bool diffuses_fine_scalar_by(DiffusionSolver solver) const;
    bool operator==(const Discretization&) const = default;

    Grid flow;                                   ///< Of the velocity and the pressure.
    Grid fine;                                   ///< The same, refined by "ink.scale".
    Boundary pressure_boundary;                  ///< It is Dirichlet exactly at the outflows.
    std::array<Boundary, 3> velocity_boundaries; ///< For each component, were it collocated.
    std::array<bool, max_sides> open_sides{};    ///< Which are not walls, or periodic.
    std::array<bool, max_sides> far_sides{};     ///< Which are far-field, with the exit among them.
    bool staggered;
    PressureSolver pressure_solver;
    Advection velocity_scheme;
    Advection scalar_scheme;
    DiffusionSolver viscosity;
    bool can_blow_up; ///< Some setting is unstable, so a step must be able to be rolled back.
    bool has_solids;
    bool has_liquid;
    bool gathers_statistics; ///< Those of the fields. The forces on the bodies always have theirs.
    bool buoyant;
    bool hydrostatic_outflow; ///< It is buoyant, and gravity has a component along an outflow.
    Additions additions;      ///< With all that the scene itself needs filled in.
    std::vector<ScalarSetup> scalars; ///< Those that are allocated.

private:
    Discretization(const Additions& added, const Scene& scene); ///< With the formulas' peaks.

    [[nodiscard]] Velocity make_velocity(const Grid& grid, bool on_faces) const;
};

} // namespace whorl
