#include "cpu/cpu_solver.h"

#include "base/quantities.h"
#include "cpu/derive.h"
#include "cpu/measure.h"
#include "cpu/pressure/project.h"
#include "cpu/runaway.h"
#include "cpu/saved_state.h"
#include "cpu/solids/bodies.h"
#include "cpu/sources.h"
#include "cpu/step.h"
#include "cpu/world/ambient.h"
#include "cpu/world/starts.h"
#include "scene/space.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <limits>
#include <new>

namespace whorl {
namespace cpu {
namespace {

[[noreturn]] void refuse(const Scene& scene, std::size_t needed, const std::string& limit) {
    throw InputError(fmt::format("\"grid.resolution\" {} at \"ink.scale\" {} needs {} MB, past {}; "
                                 "lower either",
                                 scene.grid.resolution, scene.ink.scale, needed >> 20, limit),
                     {"grid.resolution", "ink.scale", "domain.size"});
}

/// What the scratch knows of one call of `step` or `advance`, for as long as that lasts.
class Running {
public:
    Running(Scratch& scratch, const Stop* stop, bool unwatched) : scratch_(scratch) {
        scratch_.team.watch(stop);
        scratch_.unwatched = unwatched;
    }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
        scratch_.team.watch(nullptr);
        scratch_.unwatched = false;
    }

private:
    Scratch& scratch_;
};

} // namespace

void CpuSolver::configure(const Scene& scene) {
    Scene copy = scene;
    make_room(scene, memory_ ? memory_->layout.extras : Extras{});
    if (gravity_of(scene) != gravity_of(scene_) || scene.heat.expansion != scene_.heat.expansion ||
        scene.ink.weight != scene_.ink.weight)
        state().primed = false;
    scene_ = std::move(copy);
    memory_->follow(scene_);
    state().drop_solve();
}

std::unique_ptr<CpuSolver> CpuSolver::twin() const {
    settle();
    auto twin = std::make_unique<CpuSolver>(options_, hosts_);
    twin->scene_ = scene_;
    allocate(scene_, Memory::bytes(memory_->layout, options_.threads),
             [&] { twin->memory_ = std::make_unique<Memory>(*memory_); });
    return twin;
}

void CpuSolver::glide(const Move& move) {
    Body& body = state().bodies.at(move.index);
    body.lag = {body.lag.at - move.by, body.lag.turn - glm::radians(move.turn),
                body.lag.z - move.by_z};
    body.lag_seconds = std::max(move.seconds, std::numeric_limits<double>::min());
}

void CpuSolver::forget(std::size_t obstacle) {
    state().bodies.erase(state().bodies.begin() + static_cast<std::ptrdiff_t>(obstacle));
}

std::unique_ptr<Solver::Saved> CpuSolver::save(std::unique_ptr<Saved> spare) const {
    settle();
    if (auto* own = dynamic_cast<SavedState*>(spare.get()); own && own->layout == layout()) {
        own->state = memory_->state;
        return spare;
    }
    spare.reset();
    std::unique_ptr<Saved> saved;
    allocate(scene_, State::bytes(memory_->layout),
             [&] { saved = std::make_unique<SavedState>(memory_->layout, memory_->state); });
    return saved;
}

void CpuSolver::restore(const Scene& scene, const Saved& saved) {
    if (const auto* archive = dynamic_cast<const Archive*>(&saved)) {
        std::optional<SavedState> own;
        allocate(scene, State::bytes(SavedState::layout_of(scene, *archive)),
                 [&] { own.emplace(scene, *archive); });
        return restore(scene, *own);
    }
    const auto& moment = dynamic_cast<const SavedState&>(saved);
    const State& kept = moment.state;
    Scene copy = scene;
    make_room(scene, moment.layout.extras);
    scene_ = std::move(copy);
    state() = kept;
    memory_->follow(scene_);
    static_cast<Records&>(state()) = kept; // Seating the bodies is no change to this flow.
    if (memory_->before) *memory_->before = kept;
    state().drop_equation();
}

void CpuSolver::stir(const Stir& stir) {
    bring({stir.brush.heat != 0, stir.brush.swell != 0});
    State& flow = memory_->state;
    with_kernels(flow, scratch(), [&](const Painter& painter) { cpu::stir(flow, stir, painter); });
    flow.drop_solve();
}

void CpuSolver::pour() {
    if (const Start& start = scene_.starts.back(); start.shape == Pattern::everywhere) {
        bring({.ambient = state().temperature_scale.ambient + start.heat});
        state().warm_by(start.heat);
    }
    state().ledger.added -= measure_ink(state().ink, scratch()).amount;
    add_starts(state(), scene_, scene_.starts.size() - 1);
    state().ledger.added += measure_ink(state().ink, scratch()).amount;
    pin_velocity(state().velocity, scratch());
    note_given_speed();
    state().jolted = true;
    state().primed = state().equation_holds = false;
}

Solver::Outcome CpuSolver::step(Interval interval, const Stop* stop) {
    const Running running(scratch(), stop, !std::exchange(watched_, false) && !layout().guarded);
    Outcome outcome;
    while (!outcome.stepped && outcome.runaway == Outcome::Runaway::none)
        outcome = run_stage(interval, std::nullopt);
    return outcome;
}

Solver::Outcome CpuSolver::advance(Interval interval, int iterations, const Stop* stop) {
    settle();
    const Running running(scratch(), stop, false);
    return run_stage(interval, iterations);
}

Stage CpuSolver::next_stage() const {
    return memory_->state.next;
}

void CpuSolver::clear_ink() {
    for (Field& channel : state().ink) channel.clear();
    state().ledger = {};
    state().negative_given = 0;
    state().inked = false;
    state().drop_solve();
}

void CpuSolver::reset() {
    try {
        make_room(scene_, {});
    } catch (const InputError&) {
        make_room(scene_, memory_->layout.extras); // With no room for a change, it keeps them.
    }
    memory_->restart(scene_);
    if (!has_heat()) return;
    try {
        bring({.ambient = ambient_of_starts(*state().temperature, state().temperature_scale)});
    } catch (const InputError&) {
        return; // With no room for a change, the background temperature serves.
    }
}

bool CpuSolver::has_heat() const {
    return memory_->layout.extras.heat;
}

void CpuSolver::load(Quantity quantity, FieldView values) {
    if (quantity == Quantity::temperature)
        bring({true, false, ambient_of_loaded(values, state().temperature_scale.ambient)});
    if (is_ink(quantity)) state().ledger.start -= measure_ink(state().ink, scratch()).amount;
    field(quantity).assign(values);
    if (is_ink(quantity)) {
        const InkTotals ink = measure_ink(state().ink, scratch());
        state().ledger.start += ink.amount;
        state().inked = true;
        state().negative_given = std::max(state().negative_given, ink.negative);
    }
    if (quantity == Quantity::temperature) {
        state().heat_given += mean_size_of(field(quantity), scratch());
        state().warm_by(-state().temperature_scale.origin);
    }
    if (quantity == Quantity::pressure) state().last_step.force_scale = 1;
    state().has_jolt = state().has_jolt && quantity != Quantity::pressure;
    state().primed = false;
    if (axis_in(parts::velocity, quantity) >= 0) {
        note_given_speed();
        state().as_loaded = state().jolted = true;
        if (state().next != Stage::forces) state().obey_edges();
        state().equation_holds = false;
    }
    state().drop_solve();
}

FieldView CpuSolver::view(Quantity quantity) {
    if (quantity == Quantity::pressure || quantity == Quantity::temperature || !is_stored(quantity))
        return derive(quantity, state(), scene_, scratch());
    return field(quantity).view();
}

Readouts CpuSolver::measure() {
    if (state().next == Stage::solve) Projection(state(), scene_, scratch()).pose();
    return cpu::measure(state(), scene_, scratch());
}

Readouts CpuSolver::measure_objects() {
    return readouts_of({}, 0, state(), scene_, scratch());
}

void CpuSolver::settle() const {
    watched_ = true;
    if (memory_ && memory_->state.solve.unaccounted)
        Projection(memory_->state, scene_, memory_->scratch).account();
}

void CpuSolver::note_given_speed() {
    state().fastest_given =
        std::max(state().fastest_given, measure_flow(state().velocity, scratch()).max_speed);
}

void CpuSolver::make_room(const Scene& scene, Extras extras) {
    if (scene.engine != Engine::cpu && !hosts_)
        throw InputError(R"("engine" is "gpu", and this solver has only the CPU; set it to "cpu")",
                         {"engine"});
    settle();
    const Layout layout(scene, extras);
    if (memory_ && memory_->layout == layout) return;
    allocate(scene, Memory::bytes(layout, options_.threads), [&] {
        auto memory = std::make_unique<Memory>(layout, options_.threads);
        if (memory_) memory->take_over(*memory_);
        if (layout.guarded) memory->before = memory->state;
        memory_ = std::move(memory);
    });
}

void CpuSolver::bring(Extras needed) {
    const Extras had = memory_->layout.extras;
    const Extras all{had.heat || needed.heat, had.swell || needed.swell,
                     needed.ambient ? needed.ambient : had.ambient};
    if (all == had) return;
    make_room(scene_, all);
    memory_->follow(scene_);
}

template <class Make>
void CpuSolver::allocate(const Scene& scene, std::size_t needed, const Make& make) const {
    if (options_.free_memory)
        if (const std::size_t free = options_.free_memory(); needed > free)
            refuse(scene, needed, fmt::format("the {} MB of free memory", free >> 20));
    try {
        make();
    } catch (const std::bad_alloc&) {
        refuse(scene, needed, "the memory that the system will give");
    }
}

Solver::Outcome CpuSolver::run_stage(Interval interval, std::optional<int> iterations) {
    State& flow = memory_->state;
    std::optional<State>& before = memory_->before;
    const Stage stage = flow.next;
    if (before && stage == Stage::forces) *before = flow;
    cpu::advance(flow, scene_, interval, iterations, scratch());
    return outcome_of(flow, stage, scene_, before.has_value(),
                      {[&] { return measure_flow(flow.velocity, scratch()); },
                       [&] { return measure_ink(flow.ink, scratch()); },
                       [&] { return mean_size_of(*flow.temperature, scratch()); }},
                      [&] {
                          if (!before) return;
                          flow = *before;
                          memory_->follow(scene_);
                          flow.drop_equation();
                      });
}

Field& CpuSolver::field(Quantity quantity) {
    State& flow = memory_->state;
    switch (quantity) {
    case Quantity::u: return flow.velocity[0];
    case Quantity::v: return flow.velocity[1];
    case Quantity::w: return flow.velocity[2];
    case Quantity::red: return flow.ink[0];
    case Quantity::green: return flow.ink[1];
    case Quantity::blue: return flow.ink[2];
    case Quantity::temperature: return *flow.temperature;
    default: return state().level_pressure();
    }
}

} // namespace cpu

std::unique_ptr<Solver> make_cpu_solver(CpuOptions options) {
    return std::make_unique<cpu::CpuSolver>(std::move(options));
}

} // namespace whorl
