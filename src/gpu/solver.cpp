#include "gpu/solver.h"

#include "cpu/cpu_solver.h"
#include "gpu/measure.h"
#include "gpu/pass_throttle.h"
#include "gpu/project.h"
#include "gpu/show.h"
#include "gpu/sources.h"
#include "gpu/step.h"
#include "whorl/error.h"

namespace whorl::gpu {
namespace {

/// The CPU's solver, which hands its fields to an engine on the card while the scene asks for that.
/// Steps, strokes and readouts are then made there. Rare edits are made by the CPU, on a download.
class DualSolver final : public Solver {
public:
    DualSolver(Options options, std::unique_ptr<cpu::CpuSolver> host)
        : options_(std::move(options)), host_(std::move(host)) {}
    ~DualSolver() override { dismount(); }

    void configure(const Scene& scene) override {
        if (engine_ && scene.engine == whorl::Engine::gpu &&
            tried_ == std::pair(cpu::Layout(scene, tried_->first.extras), scene.gpu))
            return host_->configure(scene);
        edit([&] { host_->configure(scene); });
    }

    void stir(const Stir& stir) override {
        const cpu::Extras needed{stir.brush.heat != 0, stir.brush.swell != 0};
        const cpu::Extras had = host_->layout().extras;
        if ((needed.heat && !had.heat) || (needed.swell && !had.swell))
            edit([&] { host_->bring(needed); });
        if (!engine_) return host_->stir(stir);
        const Visit visit(*this);
        host_is_current_ = false;
        with_passes(*engine_,
                    [&](const cpu::Painter& painter) { cpu::stir(engine_->state, stir, painter); });
        engine_->state.drop_solve();
        engine_->reader.settle();
    }

    void glide(const Move& move) override { host_->glide(move); }
    void forget(std::size_t obstacle) override { host_->forget(obstacle); }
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

    void restore(const Scene& scene, const Saved& saved) override {
        host_->restore(scene, saved);
        mount();
    }

    [[nodiscard]] std::unique_ptr<Saved> save(std::unique_ptr<Saved> spare) const override {
        fetch();
        return host_->save(std::move(spare));
    }

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        fetch();
        auto twin = std::make_unique<DualSolver>(options_, host_->twin());
        twin->device_ = device_;
        twin->mount();
        return twin;
    }

    Outcome step(Interval interval, const Stop* stop) override {
        return runs_on_card() ? run(interval, std::nullopt, stop) : host_->step(interval, stop);
    }

    Outcome advance(Interval interval, int iterations, const Stop* stop) override {
        return runs_on_card() ? run(interval, iterations, stop)
                              : host_->advance(interval, iterations, stop);
    }

    [[nodiscard]] Stage next_stage() const override { return host_->next_stage(); }
    [[nodiscard]] bool has_heat() const override { return host_->has_heat(); }

    FieldView view(Quantity quantity) override {
        if (engine_) {
            const Visit visit(*this);
            pose_if_due();
        }
        fetch();
        return host_->view(quantity);
    }

    std::shared_ptr<const FieldTexture> texture(Quantity quantity, glm::ivec2 finest,
                                                bool with_values) override {
        if (!engine_) return nullptr;
        const Visit visit(*this);
        pose_if_due();
        return show(*engine_, host_->scene(), quantity, finest, with_values);
    }

    Readouts measure() override {
        if (!runs_on_card()) {
            Readouts readouts = host_->measure();
            readouts.gpu_fault = fault_;
            return readouts;
        }
        const Visit visit(*this);
        pose_if_due();
        return gpu::measure(*engine_, host_->scene());
    }

    /// The host has the bodies' forces, but the probes must be read from the card.
    Readouts measure_objects() override {
        return engine_ && !host_->scene().probes.empty() ? measure() : host_->measure_objects();
    }

private:
    /// Uses the context, with the engine's tables up to date.
    struct Visit : gl::Context::Use {
        explicit Visit(DualSolver& solver) : Use(*solver.device().context) {
            solver.engine_->follow(solver.host_->scene());
        }
    };

    /// Throws if it should and cannot.
    [[nodiscard]] bool runs_on_card() const {
        if (!fault_.empty() && !options_.falls_back)
            throw RunError("the GPU engine cannot run: " + fault_);
        return engine_ != nullptr;
    }

    void pose_if_due() {
        if (next_stage() != Stage::solve || engine_->state.solve.posed) return;
        Projection(*engine_, host_->scene()).pose();
        host_is_current_ = false;
    }

    Outcome run(Interval interval, std::optional<int> iterations, const Stop* stop) {
        const Visit visit(*this);
        host_is_current_ = false;
        std::optional<PassThrottle> throttle;
        if (stop) throttle.emplace(engine_->kit, *stop);
        Outcome outcome;
        try {
            do {
                outcome = gpu::advance(*engine_, host_->scene(), interval, iterations);
            } while (!iterations && !outcome.stepped && outcome.runaway == Outcome::Runaway::none);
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

    template <class Change>
    void edit(const Change& change) {
        fetch();
        change();
        mount();
    }

    /// Hands the host's fields to the engine that the scene names. One that has failed is tried
    /// again only with other settings.
    void mount() {
        const Scene& scene = host_->scene();
        std::optional<Fit> wanted;
        if (scene.engine == whorl::Engine::gpu) wanted.emplace(host_->layout(), scene.gpu);
        if (std::exchange(tried_, wanted) != wanted) {
            dismount();
            fault_.clear();
            if (wanted) build(scene.gpu);
        }
        if (!engine_) return;
        const gl::Context::Use use(*device().context);
        engine_->upload();
        host_is_current_ = engine_->kit.settings.precision == Precision::float32;
    }

    /// A driver that refuses a compute shader may well take the fragment passes.
    void build(Scene::Gpu settings) {
        try {
            if (!*device_) device_->emplace(options_);
            const gl::Context::Use use(*device().context);
            engine_ = std::make_unique<Engine>(device(), host_->memory(), settings);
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

    using Fit = std::pair<cpu::Layout, Scene::Gpu>;

    Options options_;
    std::unique_ptr<cpu::CpuSolver> host_;
    /// Clones share it even before it is made, so what one has lent out outlives that one.
    std::shared_ptr<std::optional<Device>> device_ = std::make_shared<std::optional<Device>>();
    std::optional<Fit> tried_;
    std::unique_ptr<Engine> engine_; ///< Null on the CPU.
    std::string fault_;
    mutable bool host_is_current_ = true;
};

} // namespace

std::unique_ptr<Solver> make_solver(Options options) {
    auto host = std::make_unique<cpu::CpuSolver>(options.cpu, true);
    return std::make_unique<DualSolver>(std::move(options), std::move(host));
}

} // namespace whorl::gpu
