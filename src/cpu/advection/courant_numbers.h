#pragma once

#include "cpu/advection/advect.h"

namespace whorl::cpu {

/// The equal substeps of conservative advection. They are so short that no cell turns inside out,
/// and that no Courant number exceeds `RemapBuffers::max_courant`.
struct RemapSubsteps {
    /// For a scalar in cells of side `h`. `stretch` and `shear` are the largest rates, in 1/s, at
    /// which a component changes along its own axis and across it. `speed` leaves out w.
    RemapSubsteps(double speed, double stretch, double shear, double dt, double h,
                  double speed_z = 0);

    int count;
    int reach;   ///< No Courant number exceeds it.
    int reach_z; ///< The same along z, in cells that the first sweep has narrowed.
    bool lagging;
    float cells_per_speed; ///< dt / h for one substep.

    /// A step that would need more is `lagging`: it advects only as far as this many can.
    static constexpr int max_count = 1000;
};

/// Chooses the substeps, and sets the Courant numbers in `buffers`. For a finer grid, each
/// component is interpolated by a quadratic B-spline along its own axis and linearly across it,
/// which also interpolates the divergence. That would blur a closed face, so with solids or open
/// sides `prolong_face_flux` is used instead.
RemapSubsteps plan_remap(const Transport& transport, RemapBuffers& buffers, Workers& workers);

} // namespace whorl::cpu
