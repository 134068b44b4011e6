#pragma once

#include "core/grid.h"
#include "cpu/field.h"

namespace whorl::cpu {

/// Fields that a command can bring to a scene that has no use for them itself.
struct Extras {
    bool heat = false;
    bool swell = false;

    bool operator==(const Extras&) const = default;
};

/// All of a scene that decides what is allocated for it.
struct Layout {
    explicit Layout(const Scene& scene, Extras brought = {});

    [[nodiscard]] Velocity make_velocity() const;
    /// On the faces of `grid`, whatever the scene's layout.
    [[nodiscard]] Velocity make_face_velocity(const Grid& grid) const;
    [[nodiscard]] Ink make_ink() const;
    [[nodiscard]] Field make_heat() const { return Field(flow, heat_boundary); }
    /// Level across every edge.
    [[nodiscard]] Boundary mirrored() const {
        return {{boundary.x.wraps}, {boundary.y.wraps}, {boundary.z.wraps}};
    }
    [[nodiscard]] bool has_open_side() const {
        return open_sides != std::array<bool, most_sides>{};
    }
    bool operator==(const Layout&) const = default;

    Grid flow;
    Grid ink;
    Boundary boundary; ///< Of the pressure, which is zero at an outflow.
    Boundary heat_boundary;
    std::array<Boundary, 3> centred_boundaries; ///< Of the velocity, were it collocated.
    std::array<bool, most_sides> open_sides{};  ///< Inflows and outflows.
    bool staggered;
    PressureSolver solver;
    Advection velocity_scheme;
    Advection ink_scheme;
    /// Which fields diffuse implicitly at a rate that calls for multigrid.
    struct Stiff {
        bool velocity;
        bool ink;
        bool heat;

        [[nodiscard]] bool any() const { return velocity || ink || heat; }
        bool operator==(const Stiff&) const = default;
    } stiff;
    bool ink_spreads;
    bool ink_by_sweeps;    ///< It spreads by red-black sweeps.
    bool staged_viscosity; ///< It cannot be left to the red-black sweeps.
    bool guarded;          ///< The flow can run away, so a step must be able to be undone.
    bool solids;
    bool buoyant;
    Extras extras;
};

} // namespace whorl::cpu
