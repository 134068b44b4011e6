#include "session/solver_driver.h"

#include "base/quantities.h"
#include "base/stopwatch.h"
#include "method/archive.h"
#include "scene/checks/validate.h"
#include "scene/dimensions.h"
#include "scene/object_lists.h"
#include "scene/stability.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace whorl {
namespace {

std::size_t scene_bytes(const Scene& scene) {
    std::size_t sum = sizeof scene;
    const auto count = [&](const auto& list) { sum += std::span(list).size_bytes(); };
    for_each_list(scene, [&](std::string_view, const auto& list) { count(list); });
    for (const Stroke& stroke : scene.strokes) count(stroke.points);
    for (const Obstacle& obstacle : scene.obstacles) count(obstacle.points), count(obstacle.cuts);
    return sum;
}

void require_liquid(const Scene& scene, std::string_view verb) {
    if (!scene.liquid.enabled)
        throw InputError(
            fmt::format(R"(to {} liquid, the scene needs "liquid.enabled" = true)", verb),
            {"liquid.enabled"});
}

} // namespace

std::size_t SessionState::bytes() const {
    return fields->bytes() + scene_bytes(scene) + scene_bytes(stable);
}

Archive SessionState::archive() const {
    return fields->archive();
}

SolverDriver::SolverDriver(Scene initial, std::unique_ptr<Solver> engine)
    : solver(static_cast<FlowSolver*>(engine.release())) {
    start_over(std::move(initial));
}

SolverDriver::SolverDriver(const SolverDriver& other)
    : scene(other.scene), stable(other.stable), clock(other.clock), solver(other.solver->clone()) {}

void SolverDriver::run(std::optional<int> iterations, const Stop* stop) {
    const Stopwatch watch;
    const StepInterval interval{time_at(clock.steps), time_at(clock.steps + 1)};
    const StepOutcome outcome =
        iterations ? solver->advance(interval, *iterations, stop) : solver->step(interval, stop);
    clock.wall_seconds += watch.seconds();
    clock.tried = clock.steps + 1;
    clock.steps += outcome.stepped ? 1 : 0;
    clock.blow_up = outcome.blow_up;
    ++clock.runs;
}

std::shared_ptr<SessionState> SolverDriver::save(std::shared_ptr<SessionState> spare) const {
    if (!spare) spare = std::make_shared<SessionState>();
    *spare = {scene, stable, clock, solver->save(std::move(spare->fields)), solve_iterations()};
    return spare;
}

void SolverDriver::restore(const SessionState& state) {
    solver->restore(state.scene, *state.fields);
    scene = state.scene;
    stable = state.stable;
    clock = state.clock;
}

FieldView SolverDriver::view(Quantity quantity) const {
    if (is_only_3d(quantity) && !is_3d(scene))
        throw InputError(R"(only a 3D scene has that field, and "domain.size" has two numbers)");
    return solver->view(quantity);
}

double SolverDriver::time_at(std::int64_t step) const {
    return clock.epoch_time + static_cast<double>(step - clock.epoch_step) * scene.time.step;
}

bool SolverDriver::is_solving() const {
    return solver->next_stage() == Stage::solve || solver->next_stage() == Stage::correct;
}

// A solve that had nothing to do has still taken one call to get to its correction.
int SolverDriver::solve_iterations() const {
    if (!is_solving()) return 0;
    return std::max(solver->measure().iterations, solver->next_stage() == Stage::correct ? 1 : 0);
}

void SolverDriver::configure(Scene next) {
    solver->configure(next);
    if (next.time.step != scene.time.step) {
        clock.epoch_time = time_at(clock.steps);
        clock.epoch_step = clock.steps;
    }
    scene = std::move(next);
    if (!can_blow_up(scene)) stable = scene;
}

void SolverDriver::apply(const Stir& stir) {
    validate(stir);
    check_axes(stir, scene);
    if (stir.brush.liquid) require_liquid(scene, "pour");
    solver->stir(stir);
}

void SolverDriver::apply(const Set& set) {
    configure(with_setting(scene, set));
    clock.blow_up = {};
}

void SolverDriver::apply(const SetAll& all) {
    configure(scene_after(scene, all));
    clock.blow_up = {};
}

void SolverDriver::adding(std::span<const Start> starts, FunctionRef<void()> change) {
    if (std::ranges::all_of(starts, [](const Start& start) { return start.formulas.empty(); }))
        return change();
    const std::shared_ptr<const SessionState> before = save();
    try {
        change();
    } catch (const InputError&) {
        restore(*before);
        throw;
    }
}

void SolverDriver::apply(Reset /*unused*/) {
    adding(scene.starts, [&] { solver->reset(); });
    clock = {};
}

void SolverDriver::start_over(Scene next) {
    configure(ready_to_run(std::move(next)));
    if (can_blow_up(scene)) stable = made_stable(scene);
    solver->reset();
    clock = {};
}

void SolverDriver::apply(const LoadScene& next) {
    adding(next.scene.starts, [&] { start_over(next.scene); });
}

void SolverDriver::apply(const Put& put) {
    Scene next = with_edit(scene, put);
    if (put.insert && put.index && std::holds_alternative<Obstacle>(put.object))
        solver->insert_body(*put.index);
    configure(std::move(next));
}

void SolverDriver::apply(const Remove& remove) {
    Scene next = with_edit(scene, remove);
    // The solver's `configure` drops the last body by itself. Only that removal can change the
    // layout and so run out of memory, and nothing must have changed by then.
    if (remove.kind == ObjectKind::obstacle && remove.index < next.obstacles.size())
        solver->remove_body(remove.index);
    configure(std::move(next));
}

void SolverDriver::apply(const Move& move) {
    Scene next = with_edit(scene, move);
    solver->begin_move(move);
    configure(std::move(next));
}

void SolverDriver::apply(const Place& place) {
    validate(place, scene);
    solver->place(place);
}

void SolverDriver::apply(const Grab& grab) {
    validate(grab, scene);
    solver->grab(grab);
}

void SolverDriver::apply(const Pour& pour) {
    adding({&pour.start, 1}, [&] {
        configure(with_edit(scene, pour));
        solver->pour();
    });
}

void SolverDriver::apply(const LoadField& load) {
    if (!is_stored(load.quantity))
        throw InputError("a field that follows from the velocity cannot be loaded");
    if (load.quantity == Quantity::liquid) require_liquid(scene, "load");
    const FieldView present = view(load.quantity);
    const auto& values = load.values;
    if (std::ssize(values) != std::ptrdiff_t{present.columns} * present.rows * present.layers)
        throw InputError(fmt::format(
            "a field of {} × {}{} cells cannot take {} values", present.columns, present.rows,
            is_3d(scene) ? fmt::format(" × {}", present.layers) : "", values.size()));
    const auto bad = std::find_if(values.begin(), values.end(),
                                  [](float x) { return !(std::abs(x) <= max_field_value); });
    if (bad != values.end())
        throw InputError(fmt::format("value {} of the field is {}; it must be within ±{:g}",
                                     bad - values.begin(), *bad, max_field_value));
    solver->load(load.quantity, {values.data(), present.columns, present.rows, present.columns,
                                 present.layers, std::ptrdiff_t{present.columns} * present.rows});
}

} // namespace whorl
