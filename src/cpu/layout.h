#pragma once

#include "core/grid.h"
#include "cpu/field.h"

namespace whorl::cpu {

/// All of a scene that decides what is allocated for it.
struct Layout {
    explicit Layout(const Scene& scene);

    [[nodiscard]] Velocity make_velocity() const;
    /// On the faces of `grid`, whatever the scene's layout.
    [[nodiscard]] Velocity make_face_velocity(const Grid& grid) const;
    [[nodiscard]] Ink make_ink() const;
    bool operator==(const Layout&) const = default;

    Grid flow;
    Grid ink;
    Boundary boundary; ///< Of the pressure and the ink.
    bool staggered;
    PressureSolver solver;
    Advection velocity_scheme;
    Advection ink_scheme;
    bool ink_diffuses; ///< By the implicit scheme.
    bool guarded;      ///< The flow can run away, so a step must be able to be undone.
};

} // namespace whorl::cpu
