#pragma once

#include "base/grid.h"
#include "cpu/field.h"
#include "whorl/scene.h"

#include <cmath>
#include <optional>

namespace whorl::cpu {

/// What commands can bring to a scene: fields that it has no use for itself, and a temperature.
struct Extras {
    bool heat = false;
    bool swell = false;
    std::optional<double> ambient{}; ///< With none, it is the scene's background temperature.

    bool operator==(const Extras&) const = default;
};

/// How the temperature is stored. Float32 has seven digits, so near 300 K it would round away what
/// conduction adds in a step. The field holds the difference from an origin that is near its
/// values.
struct TemperatureScale {
    /// The temperature that most of the fluid starts at.
    double ambient = 0;
    /// The ambient, or the nearest of the temperatures that the edges impose.
    double origin = 0;

    [[nodiscard]] float stored(double temperature) const {
        return static_cast<float>(temperature - origin);
    }
    /// What comes in through an open edge, as it is stored.
    [[nodiscard]] float incoming(const Edge& edge, const Scene& scene) const;
    /// Heat fades toward zero, not toward the origin. This is to be added to a stored field that
    /// has been multiplied by exp(−exponent).
    [[nodiscard]] double fading_of_origin(double exponent) const {
        return origin * std::expm1(-exponent);
    }
    bool operator==(const TemperatureScale&) const = default;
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
    TemperatureScale temperature_scale;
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
    bool hydrostatic_outflow; ///< It is buoyant, and gravity pulls along an outflow.
    Extras extras;
};

} // namespace whorl::cpu
