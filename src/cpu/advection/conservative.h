#pragma once

#include "cpu/advection/advect.h"

#include <utility>

namespace whorl::cpu {

/// The working memory of conservative advection.
struct RemapBuffers {
    /// For fields on `grid`, and a velocity on `flow`. `face_fields` will hold the Courant numbers.
    RemapBuffers(const Grid& flow, const Grid& grid, Velocity face_fields, int threads)
        : refined_x(grid == flow ? Grid{1, 1} : Grid{grid.columns, flow.rows, 0, flow.layers}),
          courant(std::move(face_fields)),
          reconstructed(Grid{grid.columns + 2 * margin, rows_per_thread * threads}) {}

    static constexpr int max_courant = 15;
    /// How far the cells that one cell draws on can be, in a sweep that serves two substeps.
    static constexpr int max_reach = 2 * max_courant;
    /// One row's reconstruction has three values, three slopes and a Courant number for each cell.
    static constexpr int rows_per_slot = 7;
    static constexpr int margin = 48; ///< Ghost cells at each end of those rows.
    static constexpr int rows_per_thread = rows_per_slot * (2 * max_reach + 3);

    Field refined_x; ///< One component of the velocity, refined along x only, if `grid` is finer.
    /// The Courant (CFL) number u dt / h of each face of `grid` in a substep. If it is empty, the
    /// caller lends fields for it.
    Velocity courant;
    Field reconstructed; ///< A ring buffer of reconstructed rows for each thread.
};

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

/// Divergence-preserving prolongation (Balsara 2001) to all the faces of a finer grid. Over each
/// coarse face the flux is linear with a limited slope, and inside a cell it is the quadratic that
/// keeps the cell's divergence. All parts of a closed face therefore stay closed.
void prolong_face_flux(const Velocity& coarse, Velocity& fine, Workers& workers);

struct AdvectionReport {
    int substeps = 1;
    bool lagging = false; ///< It needed more than the maximum, and fell short of dt.
    double outflow = 0;   ///< Summed over the cells and the fields.
};

/// Advects one field or three in place, conserving their sum and their sign. The velocity must be
/// the face flux. `x_first` should alternate from call to call.
AdvectionReport advect_conservative(std::span<Field> fields, std::span<Field> spare,
                                    RemapBuffers& buffers, const Transport& transport, bool x_first,
                                    Workers& workers);

enum class SweepKind { eulerian, eulerian_z, lagrangian };

/// The arguments of the kernel, for one sweep along `axis`.
struct RemapSweep {
    std::span<Field> to;
    std::span<const Field> from;
    RemapBuffers& buffers;
    const Transport& transport;
    int axis;
    int first_axis; ///< The axis of the substep's first sweep.
    SweepKind kind;
    /// Each cell takes what lies between its faces' departure points, and not between its faces.
    /// A Lagrangian sweep that does so is also the Eulerian sweep of the next substep.
    bool traces_back;
    int reach;
    float retained;
};

} // namespace whorl::cpu
