#include "gpu/solver.h"

#include "cpu/backend/cpu_solver.h"
#include "gpu/backend/gpu_backend.h"
#include "gpu/device/pass_throttle.h"
#include "method/poisson/projection.h"
#include "method/readouts.h"
#include "method/sources/sources.h"
#include "method/step.h"
#include "scene/edges.h"
#include "whorl/error.h"

namespace whorl::gpu {
namespace {

/// Wraps the CPU's solver, and moves its fields to the GPU while the scene asks for that engine.
/// Steps, strokes and readouts then run there. Rare edits download the fields and run on the CPU.
class OffloadingSolver final : public FlowSolver {
public:
    OffloadingSolver(Options options, std::unique_ptr<cpu::CpuSolver> host)
        : options_(std::move(options)), host_(std::move(host)) {}
    ~OffloadingSolver() override { release_memory(); }

    void configure(const Scene& scene) override {
        // The ledgers account for the fluid that an edit of the obstacles covers or uncovers.
        if (!std::exchange(drags_, false) && memory_ && !have_same_solids(scene, host_->scene()))
            download_if_stale();
        // The ghost cells of a variable edge have to be filled again.
        if (memory_ && scene.engine == whorl::Engine::gpu && !changes_edge_formulas(scene) &&
            attempted_ == std::pair(Discretization(scene, attempted_->first.additions), scene.gpu))
            return host_->configure(scene);
        edit_on_host([&] { host_->configure(scene); });
    }

    void stir(const Stir& stir) override {
        const Additions needed = Additions::needed_by(stir.brush);
        if (const Additions& had = host_->setup().additions; had.with(needed) != had)
            edit_on_host([&] { host_->add(needed); });
        if (!memory_) return host_->stir(stir);
        const BackendScope scope(*this);
        host_is_current_ = false;
        whorl::stir(scope.simulation, stir);
        memory_->state.restart_solve();
        memory_->readback.finish();
    }

    void begin_move(const Move& move) override { host_->begin_move(move), drags_ = true; }
    void insert_body(std::size_t obstacle) override { host_->insert_body(obstacle); }
    void remove_body(std::size_t obstacle) override { host_->remove_body(obstacle); }
    void place(const Place& place) override { download_if_stale(), host_->place(place); }
    void grab(const Grab& grab) override { host_->grab(grab); }
    void pour() override {
        edit_on_host([&] { host_->pour(); });
    }
    void clear_ink() override {
        edit_on_host([&] { host_->clear_ink(); });
    }
    void load(Quantity quantity, FieldView values) override {
        edit_on_host([&] { host_->load(quantity, values); });
    }

    void reset() override {
        host_->reset();
        select_engine();
    }

    void restore(const Scene& scene, const SavedFlow& saved) override {
        host_->restore(scene, saved);
        select_engine();
    }

    [[nodiscard]] std::unique_ptr<SavedFlow> save(std::unique_ptr<SavedFlow> spare) const override {
        download_if_stale();
        return host_->save(std::move(spare));
    }

    [[nodiscard]] std::unique_ptr<FlowSolver> clone() const override {
        download_if_stale();
        auto copy = std::make_unique<OffloadingSolver>(options_, host_->copy());
        copy->device_ = device_;
        copy->select_engine();
        return copy;
    }

    StepOutcome step(StepInterval interval, const Stop* stop) override {
        return runs_on_gpu() ? run(interval, std::nullopt, stop) : host_->step(interval, stop);
    }

    StepOutcome advance(StepInterval interval, int iterations, const Stop* stop) override {
        return runs_on_gpu() ? run(interval, iterations, stop)
                             : host_->advance(interval, iterations, stop);
    }

    [[nodiscard]] Stage next_stage() const override { return host_->next_stage(); }
    [[nodiscard]] bool has_scalar(std::size_t index) const override {
        return host_->has_scalar(index);
    }

    FieldView view(Quantity quantity) override {
        if (memory_) assemble_if_due(BackendScope(*this));
        download_if_stale();
        return host_->view(quantity);
    }

    std::shared_ptr<const FieldTexture> texture(Quantity quantity, glm::ivec2 max_size,
                                                bool with_values) override {
        if (!memory_ || find_statistic(quantity)) return nullptr;
        BackendScope scope(*this);
        assemble_if_due(scope);
        return scope.backend.draw_view(host_->scene(), quantity, max_size, with_values);
    }

    void velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities) override {
        download_if_stale();
        host_->velocity_at(points, velocities);
    }

    std::vector<SurfacePoint> surface(std::size_t body) override {
        download_if_stale();
        return host_->surface(body);
    }

    std::vector<Particle> particles(double max_density) override {
        return host_->particles(max_density);
    }

    Readouts measure() override {
        if (!runs_on_gpu()) {
            Readouts readouts = host_->measure();
            readouts.gpu_fault = fault_;
            return readouts;
        }
        const BackendScope scope(*this);
        assemble_if_due(scope);
        Readouts readouts = whorl::measure(scope.simulation);
        const Scene::Gpu& settings = memory_->passes.settings;
        readouts.gpu = {device().renderer, settings,
                        settings.precision != host_->scene().gpu.precision};
        return readouts;
    }

    /// The host has the forces on the bodies, but the probes must be read from the GPU.
    Readouts measure_objects() override {
        if (!memory_ || host_->scene().probes.empty()) return host_->measure_objects();
        return whorl::measure_objects(BackendScope(*this).simulation);
    }

private:
    /// Makes the context current, and gives the simulation on the GPU with its tables up to date.
    struct BackendScope : gl::Context::Use {
        explicit BackendScope(OffloadingSolver& solver)
            : Use(*solver.device().context), backend(*solver.memory_),
              simulation(solver.host_->evaluating(backend.simulation(solver.host_->scene()))) {
            backend.update_tables();
        }

        GpuBackend backend;
        Simulation simulation;
    };

    [[nodiscard]] bool changes_edge_formulas(const Scene& scene) const {
        for (int side = 0; side < max_sides; ++side) {
            for (const char* const member : {"speed", "temperature"}) {
                const Formula* const now = edge_formula(scene, side, member);
                const Formula* const before = edge_formula(host_->scene(), side, member);
                if (now && before && now->text != before->text) return true;
            }
        }
        return false;
    }

    /// Throws `RunError` if the GPU engine has failed and no fallback is allowed.
    [[nodiscard]] bool runs_on_gpu() const {
        if (!fault_.empty() && !options_.falls_back)
            throw RunError("the GPU engine cannot run: " + fault_);
        return memory_ != nullptr;
    }

    void assemble_if_due(const BackendScope& scope) {
        if (next_stage() != Stage::solve || memory_->state.solve.assembled) return;
        Projection(scope.simulation).assemble();
        host_is_current_ = false;
    }

    StepOutcome run(StepInterval interval, std::optional<int> iterations, const Stop* stop) {
        const BackendScope scope(*this);
        host_is_current_ = false;
        std::optional<PassThrottle> throttle;
        if (stop) throttle.emplace(device(), *stop);
        StepOutcome outcome;
        try {
            outcome = Step::advance(scope.simulation, interval, iterations);
        } catch (const Interrupted&) {
            memory_->readback.discard(); // The callbacks refer to the abandoned step.
            throw;
        }
        memory_->readback.finish();
        return outcome;
    }

    void download_if_stale() const {
        if (!memory_ || std::exchange(host_is_current_, true)) return;
        const gl::Context::Use use(*device().context);
        memory_->download();
    }

    template <class Change>
    void edit_on_host(const Change& change) {
        download_if_stale();
        change();
        select_engine();
    }

    /// Uploads the host's fields if the scene names the GPU engine. After a failure, that engine is
    /// tried again only when its configuration changes.
    void select_engine() {
        const Scene& scene = host_->scene();
        std::optional<Configuration> wanted;
        if (scene.engine == whorl::Engine::gpu) wanted.emplace(host_->setup(), scene.gpu);
        if (std::exchange(attempted_, wanted) != wanted) {
            // Neither engine can go on with the other's pressure solve.
            if (memory_) host_->memory().state.restart_solve();
            release_memory();
            fault_.clear();
            if (wanted) allocate_memory(scene.gpu);
        }
        if (!memory_) return;
        const gl::Context::Use use(*device().context);
        memory_->upload();
        host_is_current_ = memory_->passes.settings.precision == Precision::float32;
    }

    /// If the driver rejects a compute shader, "auto" falls back to fragment shaders.
    void allocate_memory(Scene::Gpu settings) {
        try {
            if (!*device_) device_->emplace(options_);
            const gl::Context::Use use(*device().context);
            memory_ = std::make_unique<DeviceMemory>(device(), host_->memory(), settings);
        } catch (const RunError& error) {
            if (*device_ && device().has_compute && settings.passes == Passes::automatic)
                return allocate_memory({Passes::fragment, settings.precision});
            fault_ = error.what();
        }
    }

    void release_memory() {
        if (!*device_) return;
        const gl::Context::Use use(*device().context);
        memory_.reset();
        device().release_idle_textures(0);
    }

    [[nodiscard]] Device& device() const { return **device_; }

    using Configuration = std::pair<Discretization, Scene::Gpu>;

    Options options_;
    std::unique_ptr<cpu::CpuSolver> host_;
    /// Clones share the device, even before it exists, so a shared texture outlives its clone.
    std::shared_ptr<std::optional<Device>> device_ = std::make_shared<std::optional<Device>>();
    std::optional<Configuration> attempted_;
    std::unique_ptr<DeviceMemory> memory_; ///< It is null while the CPU engine runs.
    std::string fault_;
    mutable bool host_is_current_ = true;
    bool drags_ = false; ///< The next `configure` is that of a `Move`, which displaces no body yet.
};

} // namespace

std::unique_ptr<Solver> make_solver(Options options) {
    auto host = std::make_unique<cpu::CpuSolver>(options.cpu, true);
    return std::make_unique<OffloadingSolver>(std::move(options), std::move(host));
}

} // namespace whorl::gpu
