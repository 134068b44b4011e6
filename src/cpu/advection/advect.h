// The advection schemes, which take ∂q/∂t + u·∇q = 0 through a time step. Each has a source file of
// its own, which opens with its equation. The conservative scheme is declared in conservative.h,
// and the flux forms of the Runge-Kutta step in runge_kutta_stage.h and upwind.h.
#pragma once

#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/barriers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "whorl/advection.h"

#include <optional>
#include <span>

namespace whorl::cpu {

/// How many times finer than the velocity's grid an advected field's can be.
inline constexpr int max_refinement = 8;

/// The inputs of one advection. The advected fields are on the velocity's grid, or on one that is a
/// whole number of times finer. Each scheme multiplies its result by `retained`, and leaves the sum
/// of each row from before that in entry 0 of `Workers::total`.
struct Transport {
    const Velocity& velocity;
    double dt;
    float retained;
    const Barriers* barriers = nullptr; ///< The faces that a backtrace must not cross.
    const CutSamples* cuts = nullptr;   ///< The scalar's cut cells, if there are solids.
    /// The value that enters through each open side. The kernels of `advect_by` ignore it.
    std::array<std::optional<float>, max_sides> incoming{};
    /// Where the flow has a divergence, keep a uniform field uniform instead of conserving its sum.
    bool intensive = false;

    [[nodiscard]] bool has_open_side() const { return incoming != decltype(incoming){}; }
};

/// The kernel of a scheme that computes each cell by itself from the old fields. `predicted` is
/// working space, for a scheme that has `needs_predictor`.
template <Advection Scheme>
void advect_by(std::span<Field> to, std::span<const Field> from, std::span<Field> predicted,
               const Transport& transport, Workers& workers);

/// The sum of what is about to leave through the open sides. Call it before `advect_by`, with the
/// face flux as the velocity.
[[nodiscard]] double outflow_of(std::span<const Field> fields, const Transport& transport);
/// The same for what enters.
[[nodiscard]] double inflow_of(std::span<const Field> fields, const Transport& transport);
/// After `advect_by`, sets the cells that fluid from outside has reached to the incoming value.
void apply_inflow(std::span<Field> fields, const Transport& transport);

} // namespace whorl::cpu
