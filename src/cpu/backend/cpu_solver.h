#pragma once

#include "cpu/backend/memory.h"
#include "method/flow_solver.h"

namespace whorl::cpu {

/// The solver of the CPU engine. It owns the memory, which it replaces when the discretization
/// changes, and runs the method on the CPU's back end.
class CpuSolver final : public FlowSolver {
public:
    /// With `hosts_gpu` it accepts the GPU engine's scenes. It then either keeps the host's data
    /// for that engine, or runs them itself in a build that has none, and its readouts say so.
    explicit CpuSolver(CpuOptions options, bool hosts_gpu = false)
        : options_(std::move(options)), hosts_gpu_(hosts_gpu) {}

    void configure(const Scene& scene) override;
    void stir(const Stir& stir) override;
    void begin_move(const Move& move) override;
    void insert_body(std::size_t obstacle) override;
    void remove_body(std::size_t obstacle) override;
    void place(const Place& place) override;
    void grab(const Grab& grab) override;
    void pour() override;
    [[nodiscard]] std::unique_ptr<SavedFlow> save(std::unique_ptr<SavedFlow> spare) const override;
    void restore(const Scene& scene, const SavedFlow& saved) override;
    [[nodiscard]] std::unique_ptr<FlowSolver> clone() const override { return copy(); }
    StepOutcome step(StepInterval interval, const Stop* stop) override;
    StepOutcome advance(StepInterval interval, int iterations, const Stop* stop) override;
    [[nodiscard]] Stage next_stage() const override { return memory_->state.next; }
    void clear_ink() override;
    void reset() override;
    void load(Quantity quantity, FieldView values) override;
    [[nodiscard]] bool has_scalar(std::size_t index) const override {
        return setup().additions.scalars.at(index);
    }
    FieldView view(Quantity quantity) override;
    std::shared_ptr<const FieldTexture> texture(Quantity /*quantity*/, glm::ivec2 /*max_size*/,
                                                bool /*with_values*/) override {
        return nullptr;
    }
    void velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities) override;
    std::vector<SurfacePoint> surface(std::size_t body) override;
    std::vector<Particle> particles(double max_density) override;
    Readouts measure() override;
    Readouts measure_objects() override;

    [[nodiscard]] std::unique_ptr<CpuSolver> copy() const;
    /// Allocates the fields that a command needs.
    void add(const Additions& needed);
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Lets `simulation`, which has this solver's scene, write the values of its formulas.
    [[nodiscard]] Simulation evaluating(Simulation simulation) {
        simulation.evaluated = &scene_;
        return simulation;
    }
    [[nodiscard]] const Discretization& setup() const { return memory_->setup; }
    /// Completes any deferred projection, notes that this step was observed, and returns the
    /// memory. That is replaced only when the discretization changes.
    [[nodiscard]] Memory& memory() const;

private:
    /// Calls `work` with the simulation, once any deferred part of the last projection is done.
    template <class Work>
    decltype(auto) with_simulation(const Work& work);
    /// Makes a rollback after a blow-up keep what commands have done to the bodies.
    void keep_bodies_for_rollback();
    /// Replaces the memory if it does not fit. The derived data is then still to be updated.
    void reallocate(const Scene& scene, const Additions& additions);
    /// Calls `allocate` if there is room for `needed()` more bytes.
    void allocate_within_limit(const Scene& scene, FunctionRef<std::uint64_t()> needed,
                               FunctionRef<void()> allocate) const;
    StepOutcome run(StepInterval interval, std::optional<int> iterations, const Stop* stop,
                    bool defers);

    CpuOptions options_;
    bool hosts_gpu_;
    Scene scene_;
    std::unique_ptr<Memory> memory_;
    /// Something has asked for the memory since the last step. If not, the next step is not
    /// expected to be looked at either, and defers its residual.
    mutable bool observed_ = true;
};

} // namespace whorl::cpu
