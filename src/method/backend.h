#pragma once

#include "base/function_ref.h"
#include "method/forces/outflow.h"
#include "method/poisson/poisson_backend.h"
#include "method/runge_kutta/stages.h"
#include "method/sources/splat.h"
#include "method/state.h"
#include "method/totals.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace whorl {

class FluidVolumes;
class ScalarGeometry;

/// The advection of one scalar over `dt`.
struct ScalarAdvection {
    double dt;
    float retained; ///< The factor exp(−fade × dt), by which it is multiplied.
    /// The stored value that enters through each side, if that side is open.
    std::array<std::optional<float>, max_sides> incoming;
    bool x_first; ///< The order of the axes, for a scheme that splits them.
    /// Among moving bodies, what they have swept. It is only for the back end of `on_host`.
    const ScalarGeometry* swept = nullptr;

    [[nodiscard]] bool brings_any() const {
        return std::ranges::any_of(incoming, [](auto value) { return value.value_or(0) != 0; });
    }
};

/// The substeps that the conservative scheme took. The other schemes take one.
struct AdvectionSubsteps {
    int count = 1;
    bool lagging = false; ///< It needed more, and went only as far as these can.
};

/// Linear damping toward the wind or toward rest: u ← retained × u + gain.
struct Damping {
    float retained = 1;
    Vec3 gain{0};
    bool acts = false;
};

/// One term of the density anomaly: coefficient × (the mean of the channels − reference).
struct DensityTerm {
    const Scalar* scalar;
    double coefficient;
    float reference; ///< As it is stored.
};

/// The body forces for each unit of mass: gravity × the density anomaly, less the gradient of the
/// outside pressure, plus turbulence × the eddies at `time`.
struct BodyForces {
    Vec3 gravity;
    double turbulence;
    double time;
};

/// One substep of combustion. Where the stored temperature is above `ignition`, `fraction` of the
/// fuel burns, and each product gains its yield times that.
struct Reaction {
    struct Product {
        Scalar* scalar;
        glm::vec3 yield; ///< For each channel. Those past the last are zero.
    };

    Scalar* fuel;
    const Scalar* temperature;
    float ignition;
    float fraction;
    PerScalar<Product> products; ///< By row. Those that gain nothing have no scalar.
    float expansion;             ///< The yield of the divergence source.

    /// `burnt` is the integral of the fuel that has burnt.
    void enter_in_ledgers(State& state, double burnt) const {
        state.records_of(*fuel).ledger.burnt += burnt;
        for (const auto& [scalar, yield] : products)
            if (scalar)
                state.records_of(*scalar).ledger.added +=
                    burnt * (double{yield.x} + yield.y + yield.z) /
                    static_cast<double>(scalar->channels.size());
    }
};

/// The operations that only the Runge-Kutta step needs. That step also works on the state's own
/// fields, so only a back end that keeps them on the host has these.
class RungeKuttaBackend {
public:
    /// The largest |u| + |v| + |w| in any cell, of the velocity or of the last stage.
    virtual double max_speed() = 0;
    virtual double max_stage_speed() = 0;
    /// Vorticity confinement, scaled down until it adds no more energy than viscosity and the
    /// upwind fluxes remove in `dt`.
    virtual void confine_within_dissipation(double amount, double viscosity, double dt) = 0;
    virtual void damp_velocity(const Damping& damping) = 0;
    /// Evaluates the stages from the velocity, which stays as it is. The forces and the damping of
    /// backflow are multiplied by `force_scale`.
    virtual void evaluate_stages(const MomentumStages& stages, const BodyForces& forces,
                                 double force_scale) = 0;
    /// Makes their result the velocity. The gradient of the last pressure, if they included it, is
    /// added back, because the projection then solves for all of the new pressure.
    virtual void accept_stages(const MomentumStages& stages) = 0;
    virtual OutflowExcess& outflow_excess() = 0;

protected:
    ~RungeKuttaBackend() = default;
};

/// The operations that only a liquid needs. It too works on the state's own fields.
class LiquidBackend {
public:
    /// Replaces a right-hand side of the pressure's equation by a rough solution.
    virtual void solve_roughly(Field& values) = 0;
    [[nodiscard]] virtual FieldView divergence(const Scene& scene) = 0;
    /// Throws `Interrupted` if the step is to stop.
    virtual void check_stop() = 0;

protected:
    ~LiquidBackend() = default;
};

/// The operations on whole fields that an engine supplies, from which the method is built. They act
/// on the engine's copy of a state's fields: the state's own on the CPU, and textures on the GPU.
/// Each leaves the ghost cells filled. Those that change a scalar enter the change of its stored
/// values in its ledger.
class Backend {
public:
    /// Updates the engine's tables of the cut cells and the eddies, if those have changed.
    virtual void update_tables() = 0;
    /// Interpolates the pressure across the solids, for the cells that a moving body will uncover.
    virtual void extend_pressure_into_solids() = 0;
    /// Imposes the boundary conditions of the box's edges on the velocity.
    virtual void fill_velocity_ghosts() = 0;
    /// The same, and gives the samples inside each solid the body's velocity.
    virtual void impose_solid_velocity() = 0;
    /// Passes the values of the variable edges from the state's fields to the engine's, and fills
    /// the ghost cells. The faces of an outflow keep their values.
    virtual void impose_edge_values() = 0;

    virtual void splat(Scalar& scalar, const Splat& splat) = 0;
    /// Acts on `count` components from the axis `first` on, which must be collocated.
    virtual void splat_velocity(int first, int count, const Splat& splat) = 0;
    virtual void splat_divergence_source(const Splat& splat) = 0;
    virtual void clear_divergence_source() = 0;

    /// u += amount × h × (N × ω), outside the solids.
    virtual void confine_vorticity(double amount) = 0;
    virtual void diffuse_velocity(const DiffusionPlan& plan) = 0;
    virtual void advect_velocity(double dt, float retained) = 0;
    /// Applies `wall_friction` to the velocity beside the solids, and then `damping` to all of it.
    virtual void apply_friction(double viscosity, double dt, const Damping& damping) = 0;
    virtual void damp_backflow(double dt) = 0;
    /// Sums the terms, and returns an upper bound of the sum's magnitude. With an outside pressure,
    /// it also brings the host's `density_anomaly` and velocity up to date along the outflows.
    virtual double sum_density_anomaly(std::span<const DensityTerm> terms) = 0;
    /// u += dt × the forces, outside the solids.
    virtual void accelerate(const BodyForces& forces, double dt) = 0;

    virtual AdvectionSubsteps advect(Scalar& scalar, const ScalarAdvection& advection) = 0;
    virtual void diffuse(Scalar& scalar, const DiffusionPlan& plan) = 0;
    /// A product on a finer grid gets the burnt fuel interpolated linearly, which keeps its sum.
    virtual void burn(const Reaction& reaction) = 0;
    virtual void add_constant(Scalar& scalar, double constant) = 0;
    /// Calls `work` with a back end that acts on the host's fields, of which `scalar` and the
    /// velocity are then up to date. What it leaves in `scalar` becomes the engine's.
    virtual void on_host(Scalar& scalar, FunctionRef<void(Backend&)> work) = 0;

    /// The divergence may be left out unless it is asked for.
    virtual FlowTotals flow_totals(bool with_divergence) = 0;
    virtual ScalarSums sums(const Scalar& scalar) = 0;
    virtual ValueRange range(const Scalar& scalar) = 0;

    // These bring some samples of the host's fields up to date: the velocity beside the solids, a
    // scalar in and beside them, and all fields around the probes. An engine that works on the
    // host's fields has nothing to do.
    virtual void read_back_cut_samples() {}
    virtual void read_back_cut_and_solid_cells(const Scalar& /*scalar*/,
                                               const FluidVolumes& /*volumes*/) {}
    virtual void read_back_probed_cells(std::span<const Probe> /*probes*/) {}

    // Where the flow can blow up, these copy the whole state and go back to that copy.
    virtual void keep_rollback_copy() = 0;
    virtual void roll_back() = 0;

    virtual PoissonBackend& poisson() = 0;
    /// It is null on an engine for which the table of schemes has no flux form.
    virtual RungeKuttaBackend* runge_kutta() = 0;
    /// It is null on an engine that has no liquid.
    virtual LiquidBackend* liquid() { return nullptr; }

protected:
    ~Backend() = default;
};

} // namespace whorl
