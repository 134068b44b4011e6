#include "cpu/derive.h"
#include "cpu/measure.h"
#include "cpu/pressure/project.h"
#include "cpu/restore_mean.h"
#include "cpu/runaway.h"
#include "cpu/sources.h"
#include "cpu/step.h"
#include "whorl/error.h"
#include "whorl/solver.h"

#include <fmt/format.h>

#include <new>

namespace whorl {
namespace cpu {
namespace {

struct SavedState final : Solver::Saved {
    SavedState(const Layout& sizes, State fields) : layout(sizes), state(std::move(fields)) {}
    [[nodiscard]] std::size_t bytes() const override { return State::bytes(layout); }

    Layout layout;
    State state;
};

struct Memory {
    Memory(const Layout& sizes, int threads)
        : layout(sizes), state(sizes), scratch(sizes, threads) {}

    static std::size_t bytes(const Layout& layout, int threads) {
        return State::bytes(layout) * (layout.guarded ? 2 : 1) + Scratch::bytes(layout, threads);
    }

    void take_over(Memory& old) {
        state.resample(old.state);
        if (layout.ink_scheme == Advection::conservative && layout.ink != old.layout.ink)
            for (std::size_t k = 0; k < state.ink.size(); ++k)
                restore_mean(state.ink[k], mean_of(old.state.ink[k], old.scratch), scratch);
        if (layout.flow == old.layout.flow && layout.boundary == old.layout.boundary) {
            scratch.equation = old.scratch.equation;
            state.equation_holds = old.state.equation_holds;
        }
    }

    Layout layout;
    State state;
    Scratch scratch;
    std::optional<State> before; ///< If guarded, the state as the step began.
};

[[noreturn]] void refuse(const Scene& scene, std::size_t needed, const std::string& limit) {
    throw InputError(fmt::format("\"grid.resolution\" {} at \"ink.scale\" {} needs {} MB, past {}; "
                                 "lower either",
                                 scene.grid.resolution, scene.ink.scale, needed / 1'000'000, limit),
                     {"grid.resolution", "ink.scale", "domain.size"});
}

class CpuSolver final : public Solver {
public:
    explicit CpuSolver(CpuOptions options) : options_(std::move(options)) {}

    void configure(const Scene& scene) override {
        Scene copy = scene;
        if (const Layout layout(scene); !memory_ || memory_->layout != layout) {
            allocate(scene, [&] {
                auto memory = std::make_unique<Memory>(layout, options_.threads);
                if (memory_) memory->take_over(*memory_);
                if (layout.guarded) memory->before = memory->state;
                memory_ = std::move(memory);
            });
        }
        scene_ = std::move(copy);
        state().drop_solve();
    }

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        auto twin = std::make_unique<CpuSolver>(options_);
        twin->scene_ = scene_;
        allocate(scene_, [&] { twin->memory_ = std::make_unique<Memory>(*memory_); });
        return twin;
    }

    void glide(const Move& /*move*/) override {}
    void forget(std::size_t /*obstacle*/) override {}
    [[nodiscard]] bool has_heat() const override { return false; }
    [[nodiscard]] std::unique_ptr<Saved> save() const override {
        return std::make_unique<SavedState>(memory_->layout, memory_->state);
    }
    void restore(const Scene& scene, const Saved& saved) override {
        configure(scene);
        state() = dynamic_cast<const SavedState&>(saved).state;
        state().equation_holds = false;
        state().drop_solve();
    }

    void stir(const Stir& stir) override {
        cpu::stir(state(), stir, scratch());
        state().drop_solve();
    }

    Outcome step(Interval interval) override {
        Outcome outcome;
        while (!outcome.stepped && outcome.runaway == Outcome::Runaway::none)
            outcome = run_stage(interval, std::nullopt);
        return outcome;
    }

    Outcome advance(Interval interval, int iterations) override {
        return run_stage(interval, iterations);
    }

    [[nodiscard]] Stage next_stage() const override { return memory_->state.next; }

    void clear_ink() override {
        for (Field& channel : state().ink) channel.clear();
        state().ledger = {};
        state().negative_given = 0;
    }

    void reset() override {
        clear_ink();
        for (Field& component : state().velocity) component.clear();
        state().level_pressure().clear();
        static_cast<Records&>(state()) = {};
    }

    void load(Quantity quantity, FieldView values) override {
        const double ink_before = measure_ink(state().ink, scratch()).amount;
        field(quantity).assign(values);
        const InkTotals ink = measure_ink(state().ink, scratch());
        state().ledger.start += ink.amount - ink_before;
        state().negative_given = std::max(state().negative_given, ink.negative);
        if (quantity == Quantity::u || quantity == Quantity::v) {
            note_given_speed(1);
            state().as_loaded = true;
            if (state().next != Stage::forces) state().obey_edges();
            state().equation_holds = false;
        }
        state().drop_solve();
    }

    FieldView view(Quantity quantity) override {
        if (quantity == Quantity::pressure || quantity >= Quantity::divergence)
            return derive(quantity, state(), scene_, scratch());
        return field(quantity).view();
    }

    Readouts measure() override {
        if (state().next == Stage::solve)
            Projection(state(), scene_.pressure, scene_.time.step, scratch()).pose();
        return cpu::measure(state(), scratch());
    }

private:
    State& state() { return memory_->state; }
    Scratch& scratch() { return memory_->scratch; }

    void note_given_speed(double share) {
        state().fastest_given = std::max(
            state().fastest_given, share * measure_flow(state().velocity, scratch()).max_speed);
    }

    /// Calls `make` if there is room for `scene`.
    template <class Make>
    void allocate(const Scene& scene, const Make& make) const {
        const std::size_t needed = Memory::bytes(Layout(scene), options_.threads);
        if (options_.free_memory)
            if (const std::size_t free = options_.free_memory(); needed > free)
                refuse(scene, needed, fmt::format("the {} MB of free memory", free / 1'000'000));
        try {
            make();
        } catch (const std::bad_alloc&) {
            refuse(scene, needed, "the memory that the system will give");
        }
    }

    Outcome run_stage(Interval interval, std::optional<int> iterations) {
        std::optional<State>& before = memory_->before;
        const Stage stage = state().next;
        if (before && stage == Stage::forces) *before = state();
        cpu::advance(state(), scene_, interval, iterations, scratch());
        const auto runaway = find_runaway(state(), stage, scene_, before.has_value(), scratch());
        if (runaway == Outcome::Runaway::none) return {stage == Stage::carry};
        if (before) {
            state() = *before;
            state().equation_holds = false;
            state().drop_solve();
        }
        // The wreck needs some room to die down in, or it would at once count as a new blow-up.
        note_given_speed(0.1);
        return {!before && stage == Stage::carry, runaway};
    }

    Field& field(Quantity quantity) {
        switch (quantity) {
        case Quantity::u: return state().velocity[0];
        case Quantity::v: return state().velocity[1];
        case Quantity::red: return state().ink[0];
        case Quantity::green: return state().ink[1];
        case Quantity::blue: return state().ink[2];
        default: return state().level_pressure();
        }
    }

    CpuOptions options_;
    Scene scene_;
    std::unique_ptr<Memory> memory_;
};

} // namespace
} // namespace cpu

std::unique_ptr<Solver> make_cpu_solver(CpuOptions options) {
    return std::make_unique<cpu::CpuSolver>(std::move(options));
}

} // namespace whorl
