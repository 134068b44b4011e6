#include "gpu/solver.h"

#include "cpu/backend/cpu_solver.h"
#include "gpu/gpu_backend.h"
#include "gpu/pass_throttle.h"
#include "gpu/show.h"
#include "method/poisson/projection.h"
#include "method/readouts.h"
#include "method/sources/sources.h"
#include "method/step.h"
#include "whorl/error.h"

namespace whorl::gpu {
namespace {

/// The CPU's solver, which hands its fields to an engine on the card while the scene asks for that.
/// Steps, strokes and readouts are then made there. Rare edits are made by the CPU, on a download.
class DualSolver final : public FlowSolver {
public:
    DualSolver(Options options, std::unique_ptr<cpu::CpuSolver> host)
        : options_(std::move(options)), host_(std::move(host)) {}
    ~DualSolver() override { dismount(); }

    void configure(const Scene& scene) override {
        if (engine_ && scene.engine == whorl::Engine::gpu &&
            tried_ == std::pair(Discretization(scene, tried_->first.additions), scene.gpu))
            return host_->configure(scene);
        edit([&] { host_->configure(scene); });
    }

    void stir(const Stir& stir) override {
        const Additions needed = Additions::needed_by(stir.brush);
        if (const Additions& had = host_->setup().additions; had.with(needed) != had)
            edit([&] { host_->add(needed); });
        if (!engine_) return host_->stir(stir);
        const Visit visit(*this);
        host_is_current_ = false;
        whorl::stir(visit.simulation, stir);
        engine_->state.restart_solve();
        engine_->reader.settle();
    }

    void begin_move(const Move& move) override { host_->begin_move(move); }
    void remove_body(std::size_t obstacle) override { host_->remove_body(obstacle); }
    void pour() override {
        edit([&] { host_->pour(); });
    }
    void clear_ink() override {
        edit([&] { host_->clear_ink(); });
    }
    void load(Quantity quantity, FieldView values) override {
        edit([&] { host_->load(quantity, values); });
    }

    void reset() override {
        host_->reset();
        mount();
    }

    void restore(const Scene& scene, const SavedFlow& saved) override {
        host_->restore(scene, saved);
        mount();
    }

    [[nodiscard]] std::unique_ptr<SavedFlow> save(std::unique_ptr<SavedFlow> spare) const override {
        fetch();
        return host_->save(std::move(spare));
    }

    [[nodiscard]] std::unique_ptr<FlowSolver> clone() const override {
        fetch();
        auto twin = std::make_unique<DualSolver>(options_, host_->copy());
        twin->device_ = device_;
        twin->mount();
        return twin;
    }

    StepOutcome step(StepInterval interval, const Stop* stop) override {
        return runs_on_card() ? run(interval, std::nullopt, stop) : host_->step(interval, stop);
    }

    StepOutcome advance(StepInterval interval, int iterations, const Stop* stop) override {
        return runs_on_card() ? run(interval, iterations, stop)
                              : host_->advance(interval, iterations, stop);
    }

    [[nodiscard]] Stage next_stage() const override { return host_->next_stage(); }
    [[nodiscard]] bool has_scalar(std::size_t index) const override {
        return host_->has_scalar(index);
    }

    FieldView view(Quantity quantity) override {
        if (engine_) {
            const Visit visit(*this);
            assemble_if_due(visit);
        }
        fetch();
        return host_->view(quantity);
    }

    std::shared_ptr<const FieldTexture> texture(Quantity quantity, glm::ivec2 finest,
                                                bool with_values) override {
        if (!engine_) return nullptr;
        const Visit visit(*this);
        assemble_if_due(visit);
        return show(*engine_, host_->scene(), quantity, finest, with_values);
    }

    Readouts measure() override {
        if (!runs_on_card()) {
            Readouts readouts = host_->measure();
            readouts.gpu_fault = fault_;
            return readouts;
        }
        const Visit visit(*this);
        assemble_if_due(visit);
        Readouts readouts = whorl::measure(visit.simulation);
        const Scene::Gpu& settings = engine_->passes.settings;
        readouts.gpu = {device().renderer, settings,
                        settings.precision != host_->scene().gpu.precision};
        return readouts;
    }

    /// The host has the forces on the bodies, but the probes must be read from the card.
    Readouts measure_objects() override {
        if (!engine_ || host_->scene().probes.empty()) return host_->measure_objects();
        return whorl::measure_objects(Visit(*this).simulation);
    }

private:
    /// Uses the context, and gives the simulation on the GPU's back end, with its tables up to
    /// date.
    struct Visit : gl::Context::Use {
        explicit Visit(DualSolver& solver)
            : Use(*solver.device().context), backend(*solver.engine_),
              simulation(backend.simulation(solver.host_->scene())) {
            backend.update_tables();
        }

        GpuBackend backend;
        Simulation simulation;
    };

    /// Throws if it should and cannot.
    [[nodiscard]] bool runs_on_card() const {
        if (!fault_.empty() && !options_.falls_back)
            throw RunError("the GPU engine cannot run: " + fault_);
        return engine_ != nullptr;
    }

    void assemble_if_due(const Visit& visit) {
        if (next_stage() != Stage::solve || engine_->state.solve.assembled) return;
        Projection(visit.simulation).assemble();
        host_is_current_ = false;
    }

    StepOutcome run(StepInterval interval, std::optional<int> iterations, const Stop* stop) {
        const Visit visit(*this);
        host_is_current_ = false;
        std::optional<PassThrottle> throttle;
        if (stop) throttle.emplace(engine_->passes, *stop);
        StepOutcome outcome;
        try {
            outcome = Step::advance(visit.simulation, interval, iterations);
        } catch (const Interrupted&) {
            engine_->reader.discard(); // Nothing is left that could take its totals.
            throw;
        }
        engine_->reader.settle();
        return outcome;
    }

    void fetch() const {
        if (!engine_ || std::exchange(host_is_current_, true)) return;
        const gl::Context::Use use(*device().context);
        engine_->download();
    }

    template <class StageEquation>
    void edit(const StageEquation& change) {
        fetch();
        change();
        mount();
    }

    /// Hands the host's fields to the engine that the scene names. One that has failed is tried
    /// again only with other settings.
    void mount() {
        const Scene& scene = host_->scene();
        std::optional<Fit> wanted;
        if (scene.engine == whorl::Engine::gpu) wanted.emplace(host_->setup(), scene.gpu);
        if (std::exchange(tried_, wanted) != wanted) {
            dismount();
            fault_.clear();
            if (wanted) build(scene.gpu);
        }
        if (!engine_) return;
        const gl::Context::Use use(*device().context);
        engine_->upload();
        host_is_current_ = engine_->passes.settings.precision == Precision::float32;
    }

    /// A driver that refuses a compute shader may well take the fragment passes.
    void build(Scene::Gpu settings) {
        try {
            if (!*device_) device_->emplace(options_);
            const gl::Context::Use use(*device().context);
            engine_ = std::make_unique<DeviceMemory>(device(), host_->memory(), settings);
        } catch (const RunError& error) {
            if (*device_ && device().has_compute && settings.passes == Passes::automatic)
                return build({Passes::fragment, settings.precision});
            fault_ = error.what();
        }
    }

    void dismount() {
        if (!*device_) return;
        const gl::Context::Use use(*device().context);
        engine_.reset();
        device().drop_idle_slides(0);
    }

    [[nodiscard]] Device& device() const { return **device_; }

    using Fit = std::pair<Discretization, Scene::Gpu>;

    Options options_;
    std::unique_ptr<cpu::CpuSolver> host_;
    /// Clones share it even before it is made, so what one has lent out outlives that one.
    std::shared_ptr<std::optional<Device>> device_ = std::make_shared<std::optional<Device>>();
    std::optional<Fit> tried_;
    std::unique_ptr<DeviceMemory> engine_; ///< Null on the CPU.
    std::string fault_;
    mutable bool host_is_current_ = true;
};

} // namespace

std::unique_ptr<Solver> make_solver(Options options) {
    auto host = std::make_unique<cpu::CpuSolver>(options.cpu, true);
    return std::make_unique<DualSolver>(std::move(options), std::move(host));
}

} // namespace whorl::gpu
