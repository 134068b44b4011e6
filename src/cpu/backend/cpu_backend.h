#pragma once

#include "cpu/backend/memory.h"
#include "grid/borrowed_samples.h"

namespace whorl::cpu {

/// The method's operations as calls of the SIMD kernels, on the state's own fields. It holds
/// nothing between two stages of a step, so one is made wherever one is needed. Its functions are
/// defined in the files of this folder, by topic.
class CpuBackend final : public Backend,
                         private PoissonBackend,
                         private RungeKuttaBackend,
                         private LiquidBackend {
public:
    explicit CpuBackend(Memory& memory)
        : memory_(memory), state_(memory.state), workers_(memory.workers), team_(workers_.team),
          solids_(memory.derived.solids ? &*memory.derived.solids : nullptr),
          equation_(memory.pressure.equation), grid_(memory.setup.flow) {}

    [[nodiscard]] Simulation simulation(const Scene& scene) {
        return {*this, scene, memory_.setup, state_, memory_.derived};
    }

    void update_tables() override;
    void extend_pressure_into_solids() override;
    void fill_velocity_ghosts() override;
    void impose_solid_velocity() override;
    void impose_edge_values() override;
    void splat(Scalar& scalar, const Splat& splat) override;
    void splat_velocity(int first, int count, const Splat& splat) override;
    void splat_divergence_source(const Splat& splat) override;
    void clear_divergence_source() override { state_.divergence_source->clear(); }
    void confine_vorticity(double amount) override;
    void diffuse_velocity(const DiffusionPlan& plan) override;
    void advect_velocity(double dt, float retained) override;
    void apply_friction(double viscosity, double dt, const Damping& damping) override;
    void damp_backflow(double dt) override;
    double sum_density_anomaly(std::span<const DensityTerm> terms) override;
    void accelerate(const BodyForces& forces, double dt) override;
    AdvectionSubsteps advect(Scalar& scalar, const ScalarAdvection& advection) override;
    void diffuse(Scalar& scalar, const DiffusionPlan& plan) override;
    void burn(const Reaction& reaction) override;
    void add_constant(Scalar& scalar, double constant) override { scalar.add(constant); }
    void on_host(Scalar& /*scalar*/, FunctionRef<void(Backend&)> work) override { work(*this); }
    FlowTotals flow_totals(bool with_divergence) override;
    ScalarSums sums(const Scalar& scalar) override;
    ValueRange range(const Scalar& scalar) override;
    void keep_rollback_copy() override { *memory_.rollback_copy = state_; }
    void roll_back() override { state_ = *memory_.rollback_copy; }
    PoissonBackend& poisson() override { return *this; }
    RungeKuttaBackend* runge_kutta() override { return this; }
    LiquidBackend* liquid() override { return this; }

    /// A view of any quantity as it is at this stage of the step. It is valid until the state
    /// changes. If a pressure solve comes next, its equation must have been assembled.
    [[nodiscard]] FieldView view(Quantity quantity, const Scene& scene);
    /// Gives the buffer of the face flux its samples, for as long as the result lives.
    [[nodiscard]] BorrowedSamples borrow_face_flux() {
        VelocityBuffers& buffers = memory_.velocity;
        return {buffers.face_flux,
                buffers.second_spare[0].has_samples() ? buffers.second_spare : buffers.spare};
    }
    /// The velocity whose divergence the projection removes. Among solids that is the flux through
    /// the faces, which needs `borrow_face_flux` and is valid until the next call.
    [[nodiscard]] const Velocity& projected_velocity() {
        return solids_ ? face_flux() : state_.velocity;
    }

private:
    Assembly assemble(const PoissonProblem& problem, bool iterates_next) override;
    void clear_guess() override;
    double sweep(int count, bool ends_solve) override;
    Norms v_cycle() override;
    double conjugate_gradient_step() override;
    double true_residual() override;
    double solution_sum() override { return equation_.norms().sum; }
    void correct(const PoissonProblem& problem) override;
    void refine(const PoissonProblem& problem) override;
    std::optional<double> fused_projection(const PoissonProblem& problem, int sweeps,
                                           bool defers) override;
    Norms complete_fused(const PoissonProblem& problem, bool was_deferred) override;
    double assemble_rhs_with_constraints(const PoissonProblem& problem, bool with_speed);
    double enforce_compatibility(bool in_sealed_regions);
    void guess_rows(const PoissonProblem& problem, RedBlackField& x, Rows rows) const;
    void store_pressure_rows(const PoissonProblem& problem, Rows rows);

    void solve_roughly(Field& values) override;
    FieldView divergence(const Scene& scene) override { return view(Quantity::divergence, scene); }
    void check_stop() override {
        team_.run(1, [](int) {});
    }
    /// Brings the pressure's operator up to date with the free surface.
    void update_liquid_operator();
    /// Subtracts the gradient of x within the liquid, and stores x as the pressure.
    void apply_solution_to_liquid(const PoissonProblem& problem);
    [[nodiscard]] FieldView view_liquid(Quantity quantity, const Scene& scene);

    double max_speed() override;
    double max_stage_speed() override;
    void confine_within_dissipation(double amount, double viscosity, double dt) override;
    void damp_velocity(const Damping& damping) override;
    void evaluate_stages(const MomentumStages& stages, const BodyForces& forces,
                         double force_scale) override;
    void accept_stages(const MomentumStages& stages) override;
    OutflowExcess& outflow_excess() override { return *memory_.velocity.outflow_excess; }

    /// to = keep × to + gain × the forces, less the gradient of `pressure` if there is one. It
    /// fills the ghost cells unless `keep` is 0.
    void add_acceleration(Velocity& to, float keep, double gain, const Field* pressure,
                          const BodyForces& forces);
    /// It needs `borrow_face_flux`.
    [[nodiscard]] const Velocity& face_flux();
    /// Gives a scalar's spare fields their samples, for as long as the result lives.
    [[nodiscard]] BorrowedSamples borrow_spare(const Scalar& scalar) {
        return {memory_.buffers_of(scalar.index).spare, memory_.velocity.spare};
    }
    [[nodiscard]] Transport transport_of(const Scalar& scalar, const ScalarAdvection& advection,
                                         const Velocity& velocity) const;
    /// These ignore what the bodies sweep. The report's outflow is net of the inflow.
    AdvectionReport advect_by_kernel(Scalar& scalar, const ScalarAdvection& advection);
    /// Conservative advection. If `faces` is the buffer `face_flux`, its values may be lost.
    AdvectionReport remap(Scalar& scalar, const ScalarAdvection& advection, const Velocity& faces);
    void diffuse_by_kernel(Scalar& scalar, const DiffusionPlan& plan, const CutSamples* cuts,
                           std::optional<Helmholtz>& multigrid);
    void diffuse_among_moving_bodies(Scalar& scalar, const DiffusionPlan& plan);
    [[nodiscard]] FieldView view_statistic(Quantity quantity, const Scene& scene);
    void diffuse_from_surfaces(Scalar& scalar, const DiffusionPlan& plan);

    Memory& memory_;
    State& state_;
    Workers& workers_;
    const Team& team_;
    const Solids* solids_; ///< Null if there are no obstacles.
    Equation& equation_;
    const Grid& grid_;
    std::span<Field> last_stage_; ///< Where `evaluate_stages` has left its result.
};

} // namespace whorl::cpu
