#pragma once

#include "cpu/advection/conservative.h"
#include "gpu/backend/device_memory.h"

namespace whorl::gpu {

/// The method's operations as shader passes over a `DeviceMemory`. It holds no state of its own.
/// Ledgers are updated asynchronously, and are complete after `Readback::finish`.
class GpuBackend final : public Backend, private PoissonBackend {
public:
    explicit GpuBackend(DeviceMemory& memory)
        : memory_(memory), passes_(memory.passes), readback_(memory.readback),
          fields_(memory.fields), state_(memory.state), setup_(memory.host.setup),
          derived_(memory.host.derived) {}

    [[nodiscard]] Simulation simulation(const Scene& scene) {
        return {*this, scene, setup_, state_, derived_};
    }

    void update_tables() override;
    void extend_pressure_into_solids() override;
    void fill_velocity_ghosts() override;
    void impose_solid_velocity() override;
    void impose_edge_values() override;
    void splat(Scalar& scalar, const Splat& splat) override;
    void splat_velocity(int first, int count, const Splat& splat) override;
    void splat_divergence_source(const Splat& splat) override;
    void clear_divergence_source() override;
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
    void add_constant(Scalar& scalar, double constant) override;
    void on_host(Scalar& scalar, FunctionRef<void(Backend&)> work) override;
    FlowTotals flow_totals(bool with_divergence) override;
    ScalarSums sums(const Scalar& scalar) override;
    ValueRange range(const Scalar& scalar) override;
    void read_back_cut_samples() override;
    void read_back_cut_and_solid_cells(const Scalar& scalar, const FluidVolumes& volumes) override;
    void read_back_probed_cells(std::span<const Probe> probes) override;
    void keep_rollback_copy() override { memory_.keep_rollback_copy(); }
    void roll_back() override { memory_.roll_back(); }
    PoissonBackend& poisson() override { return *this; }
    RungeKuttaBackend* runge_kutta() override { return nullptr; }

    /// Draws a cell-centred quantity into a texture for the renderer, averaged down to at most
    /// `max_size`. `with_values` also downloads it. Returns null if there is no video memory left.
    [[nodiscard]] std::shared_ptr<const FieldTexture>
    draw_view(const Scene& scene, Quantity quantity, glm::ivec2 max_size, bool with_values);

private:
    Assembly assemble(const PoissonProblem& problem, bool iterates_next) override;
    void clear_guess() override;
    double sweep(int count, bool ends_solve) override;
    Norms v_cycle() override;
    double conjugate_gradient_step() override;
    double true_residual() override { return measure_norms().residual; }
    double solution_sum() override { return memory_.solution_sum; }
    void correct(const PoissonProblem& problem) override;
    void refine(const PoissonProblem& problem) override;
    [[nodiscard]] bool is_half_precision() const override {
        return passes_.settings.precision == Precision::float16;
    }
    /// `on_outflow` gets the sum of what leaves through the open sides.
    cpu::RemapSubsteps advect_conservative(const Scalar& scalar, const ScalarAdvection& advection,
                                           const Readback::Callback& on_outflow);
    void diffuse_by_passes(const Scalar& scalar, const DiffusionPlan& plan);
    Norms measure_norms();
    void write_residual(gl::RenderTarget& to);
    void begin_conjugate_gradients();
    void apply_solution(const PoissonProblem& problem, float mean);

    DeviceMemory& memory_;
    PassFactory& passes_;
    Readback& readback_;
    DeviceFields& fields_;
    State& state_;
    const Discretization& setup_;
    DerivedData& derived_;
};

} // namespace whorl::gpu
