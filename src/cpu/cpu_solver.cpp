#include "cpu/measure.h"
#include "cpu/sources.h"
#include "cpu/state.h"
#include "cpu/step.h"
#include "whorl/error.h"
#include "whorl/solver.h"

#include <fmt/format.h>

#include <new>

namespace whorl {
namespace cpu {
namespace {

struct Memory {
    Memory(const Layout& sizes, int threads)
        : layout(sizes), state(sizes), scratch(sizes, threads) {}

    Layout layout;
    State state;
    Scratch scratch;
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
        const Layout layout(scene);
        if (memory_ && memory_->layout == layout) return;
        const std::size_t needed = layout.bytes(options_.threads);
        if (options_.free_memory)
            if (const std::size_t free = options_.free_memory(); needed > free)
                refuse(scene, needed, fmt::format("the {} MB of free memory", free / 1'000'000));
        try {
            auto memory = std::make_unique<Memory>(layout, options_.threads);
            if (memory_) memory->state.resample(state());
            memory_ = std::move(memory);
        } catch (const std::bad_alloc&) {
            refuse(scene, needed, "the memory that the system will give");
        }
    }

    void stir(const Stir& stir) override { cpu::stir(state(), stir, scratch().team); }

    bool step(const Scene& scene, double time) override {
        cpu::step(state(), scene, time, scratch());
        return state().last_step.sound;
    }

    void clear_ink() override {
        for (Field& channel : state().ink) channel.clear();
    }

    void reset() override {
        clear_ink();
        for (Field& component : state().velocity) component.clear();
        state().level_pressure().clear();
        state().last_step = {};
    }

    void load(Quantity quantity, FieldView values) override { field(quantity).assign(values); }

    FieldView view(Quantity quantity) override { return field(quantity).view(); }

    Readouts measure() override { return cpu::measure(state(), scratch()); }

private:
    State& state() { return memory_->state; }
    Scratch& scratch() { return memory_->scratch; }

    Field& field(Quantity quantity) {
        switch (quantity) {
        case Quantity::u: return state().velocity[0];
        case Quantity::v: return state().velocity[1];
        case Quantity::pressure: return state().level_pressure();
        case Quantity::red: return state().ink[0];
        case Quantity::green: return state().ink[1];
        case Quantity::blue: return state().ink[2];
        case Quantity::divergence: break;
        }
        find_divergence(state().velocity, scratch().velocity[0], scratch().team);
        return scratch().velocity[0];
    }

    CpuOptions options_;
    std::unique_ptr<Memory> memory_;
};

} // namespace
} // namespace cpu

std::unique_ptr<Solver> make_cpu_solver(CpuOptions options) {
    return std::make_unique<cpu::CpuSolver>(std::move(options));
}

} // namespace whorl
