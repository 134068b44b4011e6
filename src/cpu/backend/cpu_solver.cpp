#include "cpu/backend/cpu_solver.h"

#include "base/scoped_swap.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/backend/negligible_values.h"
#include "cpu/parallel/flush_denormals.h"
#include "method/bodies/body_commands.h"
#include "method/bodies/surface_profile.h"
#include "method/edits.h"
#include "method/liquid/readouts.h"
#include "method/poisson/projection.h"
#include "method/readouts.h"
#include "method/saved_state.h"
#include "method/sources/sources.h"
#include "method/step.h"
#include "method/transport/ambient.h"
#include "method/transport/ledger.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cmath>
#include <new>

namespace whorl {
namespace cpu {

Memory& CpuSolver::memory() const {
    observed_ = true;
    CpuBackend backend(*memory_);
    if (memory_->state.solve.deferred) Projection(backend.simulation(scene_)).complete_deferred();
    return *memory_;
}

template <class Work>
decltype(auto) CpuSolver::with_simulation(const Work& work) {
    CpuBackend backend(memory());
    return work(evaluating(backend.simulation(scene_)));
}

void CpuSolver::configure(const Scene& scene) {
    Scene other = scene;
    reallocate(scene, memory_ ? setup().additions : Additions{});
    std::swap(scene_, other);
    with_simulation([&](const Simulation& sim) { apply_scene_change(sim, other); });
    keep_bodies_for_rollback();
}

void CpuSolver::keep_bodies_for_rollback() {
    if (memory_->rollback_copy) memory_->rollback_copy->bodies = memory_->state.bodies;
}

std::unique_ptr<CpuSolver> CpuSolver::copy() const {
    auto other = std::make_unique<CpuSolver>(options_, hosts_gpu_);
    other->scene_ = scene_;
    allocate_within_limit(
        scene_, [&] { return Memory::estimate_bytes(setup()); },
        [&] { other->memory_ = std::make_unique<Memory>(memory()); });
    return other;
}

void CpuSolver::begin_move(const Move& move) {
    begin_catchup(memory().state.bodies.at(move.index), move);
}

void CpuSolver::insert_body(std::size_t obstacle) {
    std::vector<Body>& bodies = memory().state.bodies;
    bodies.emplace(bodies.begin() + static_cast<std::ptrdiff_t>(obstacle));
}

void CpuSolver::remove_body(std::size_t obstacle) {
    std::vector<Body>& bodies = memory().state.bodies;
    bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(obstacle));
}

void CpuSolver::place(const Place& place) {
    with_simulation([&](const Simulation& sim) { place_body(sim, place); });
    keep_bodies_for_rollback();
}

void CpuSolver::grab(const Grab& grab) {
    with_simulation([&](const Simulation& sim) { grab_body(sim, grab); });
    keep_bodies_for_rollback();
}

std::unique_ptr<SavedFlow> CpuSolver::save(std::unique_ptr<SavedFlow> spare) const {
    const State& state = memory().state;
    if (auto* own = dynamic_cast<SavedState*>(spare.get()); own && own->setup == setup()) {
        own->state = state;
        return spare;
    }
    spare.reset();
    allocate_within_limit(
        scene_, [&] { return bytes_of_fields(state); },
        [&] { spare = std::make_unique<SavedState>(setup(), state); });
    return spare;
}

void CpuSolver::restore(const Scene& scene, const SavedFlow& saved) {
    if (const auto* archive = dynamic_cast<const Archive*>(&saved)) {
        std::optional<SavedState> own;
        allocate_within_limit(
            scene, [&] { return Memory::estimate_bytes(SavedState::setup_of(scene, *archive)); },
            [&] { own.emplace(scene, *archive); });
        return restore(scene, *own);
    }
    const auto& kept = dynamic_cast<const SavedState&>(saved);
    Scene other = scene;
    reallocate(scene, kept.setup.additions);
    scene_ = std::move(other);
    State& state = memory_->state = kept.state;
    with_simulation(update_derived_data);
    static_cast<Records&>(state) = kept.state; // Cutting the cells again is no change to this flow.
    with_simulation(update_ledgers);           // An old document lacks some of their records.
    if (memory_->rollback_copy) *memory_->rollback_copy = state;
    state.discard_solve();
}

// A stroke reads neither the pressure nor the residual, so it leaves them deferred.
void CpuSolver::stir(const Stir& stir) {
    add(Additions::needed_by(stir.brush));
    CpuBackend backend(*memory_);
    whorl::stir(backend.simulation(scene_), stir);
    memory_->state.restart_solve();
}

void CpuSolver::pour() {
    Additions raised;
    if (const Start& start = scene_.starts.back(); start.shape == Pattern::everywhere)
        for (const ScalarSetup& scalar : setup().scalars)
            if (scalar.spec().is_intensive())
                raised.ambient[scalar.index] =
                    scalar.offset.ambient + scalar.spec().from_start(start).amount;
    add(raised);
    with_simulation(pour_last_start);
}

StepOutcome CpuSolver::step(StepInterval interval, const Stop* stop) {
    const bool defers =
        !std::exchange(observed_, false) && !setup().can_blow_up && !setup().gathers_statistics;
    return run(interval, std::nullopt, stop, defers);
}

StepOutcome CpuSolver::advance(StepInterval interval, int iterations, const Stop* stop) {
    std::ignore = memory();
    return run(interval, iterations, stop, false);
}

StepOutcome CpuSolver::run(StepInterval interval, std::optional<int> iterations, const Stop* stop,
                           bool defers) {
    const ScopedSwap attached(memory_->workers.team.stop, stop);
    std::optional<FlushDenormals> flush; // Much of a liquid's work is not done by the team.
    if (setup().has_liquid) flush.emplace();
    // A value takes many steps to fade from negligible to denormal, so most steps skip the pass.
    // A deferred pressure would miss it, and the state would depend on what had been read.
    const bool zeroes =
        !FlushDenormals::is_supported && std::llround(interval.begin / scene_.time.step) % 8 == 7;
    CpuBackend backend(*memory_);
    const StepOutcome outcome = Step::advance(evaluating(backend.simulation(scene_)), interval,
                                              iterations, defers && !zeroes);
    if (zeroes && next_stage() == Stage::forces && outcome.blow_up == BlowUpField::none)
        zero_negligible_values(memory_->state);
    return outcome;
}

void CpuSolver::clear_ink() {
    with_simulation([](const Simulation& sim) {
        for (Scalar& scalar : sim.state.scalars)
            if (scalar.spec().is_part_of_ink()) clear_scalar(sim, scalar);
    });
}

// A reset frees the fields that commands added. If there is no memory to reallocate, it keeps them.
void CpuSolver::reset() {
    try {
        reallocate(scene_, {});
    } catch (const InputError&) {
        reallocate(scene_, setup().additions);
    }
    with_simulation(reset_flow);
    if (setup().has_liquid) return;
    Additions measured;
    for (const Scalar& scalar : memory_->state.scalars)
        if (scalar.spec().is_intensive())
            measured.ambient[scalar.index] = ambient_of_starts(scalar.channels[0], scalar.offset);
    try {
        add(measured);
    } catch (const InputError&) {
        return;
    }
}

void CpuSolver::load(Quantity quantity, FieldView values) {
    if (const std::optional<ChannelIndex> found = find_channel(quantity)) {
        Additions needed;
        needed.scalars[found->scalar] = true;
        if (carried_scalars[found->scalar].is_intensive())
            needed.ambient[found->scalar] =
                ambient_of_loaded(values, *setup().additions.ambient[found->scalar]);
        add(needed);
    }
    with_simulation([&](const Simulation& sim) { load_field(sim, quantity, values); });
}

FieldView CpuSolver::view(Quantity quantity) {
    with_simulation([](const Simulation& sim) {
        if (sim.state.is_solving()) Projection(sim).assemble();
    });
    return CpuBackend(*memory_).view(quantity, scene_);
}

void CpuSolver::velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities) {
    with_simulation([&](const Simulation& sim) {
        for (std::size_t k = 0; k < points.size(); ++k)
            velocities[k] = whorl::velocity_at(sim, points[k]);
    });
}

std::vector<SurfacePoint> CpuSolver::surface(std::size_t body) {
    return with_simulation([&](const Simulation& sim) { return surface_profile(sim, body); });
}

std::vector<Particle> CpuSolver::particles(double max_density) {
    if (!setup().has_liquid) return {};
    return with_simulation(
        [&](const Simulation& sim) { return liquid::list_particles(sim, max_density); });
}

Readouts CpuSolver::measure() {
    return with_simulation([](const Simulation& sim) {
        if (sim.state.is_solving()) Projection(sim).assemble();
        Readouts readouts = whorl::measure(sim);
        if (sim.scene.engine == Engine::gpu) readouts.gpu_fault = "only the desktop program has it";
        return readouts;
    });
}

Readouts CpuSolver::measure_objects() {
    return with_simulation(whorl::measure_objects);
}

void CpuSolver::reallocate(const Scene& scene, const Additions& additions) {
    if (scene.engine != Engine::cpu && !hosts_gpu_)
        throw InputError(R"("engine" is "gpu", and this solver has only the CPU; set it to "cpu")",
                         {"engine"});
    const Discretization wanted(scene, additions);
    if (memory_ && memory().setup == wanted) return;
    allocate_within_limit(
        scene, [&] { return Memory::estimate_bytes(wanted); },
        [&] {
            auto fitting = std::make_unique<Memory>(wanted, options_.threads);
            if (memory_) fitting->take_over(*memory_);
            memory_ = std::move(fitting);
        });
}

void CpuSolver::add(const Additions& needed) {
    const Additions all = setup().additions.with(needed);
    if (all == setup().additions) return;
    reallocate(scene_, all);
    with_simulation(follow_edit);
}

void CpuSolver::allocate_within_limit(const Scene& scene, FunctionRef<std::uint64_t()> needed,
                                      FunctionRef<void()> allocate) const {
    const auto refusal = [&](const std::string& limit) {
        return InputError(
            fmt::format(
                R"("grid.resolution" {} at "ink.scale" {} needs {} MB, past {}; lower either)",
                scene.grid.resolution, scene.ink.scale, needed() >> 20, limit),
            {"grid.resolution", "ink.scale", "domain.size"});
    };
    try {
        if (options_.free_memory)
            if (const std::size_t free = options_.free_memory(); needed() > free)
                throw refusal(fmt::format("the {} MB of free memory", free >> 20));
        allocate();
    } catch (const std::bad_alloc&) {
        throw refusal("the memory that the system will give");
    }
}

} // namespace cpu

std::unique_ptr<Solver> make_cpu_solver(CpuOptions options) {
    return std::make_unique<cpu::CpuSolver>(std::move(options));
}

} // namespace whorl
