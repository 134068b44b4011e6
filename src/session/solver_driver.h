#pragma once

#include "base/function_ref.h"
#include "method/flow_solver.h"
#include "scene/edit.h"
#include "session/recording.h"

#include <memory>
#include <optional>
#include <span>

namespace whorl {

/// Simulated time. It is counted in steps from the last change of `time.step`, which is the epoch,
/// so that rounding errors do not add up.
struct SimulationClock {
    std::int64_t steps = 0;
    std::int64_t tried = 0; ///< The number of the latest step that was begun, counted from 1.
    std::int64_t epoch_step = 0;
    double epoch_time = 0;
    double wall_seconds = 0; ///< The time spent in the solver.
    BlowUpField blow_up{};   ///< Which field has blown up, if any.
    std::int64_t runs = 0;   ///< How often the solver has run a step, or part of one.
};

/// A saved copy of a simulation. Once shared it never changes, so any thread may hold it.
struct SessionState {
    /// Returns the memory that it takes, leaving out the pictures, which are shared.
    [[nodiscard]] std::size_t bytes() const;
    /// Returns the solver's part as plain numbers, for a file.
    [[nodiscard]] Archive archive() const;

    Scene scene;
    Scene stable;
    SimulationClock clock;
    std::unique_ptr<SavedFlow> fields;
    /// How far a pressure solve had got. It is not in `fields`: a restored solve starts again.
    int solve_iterations = 0;
};

/// A scene, the solver that runs it, and the clock. It validates each change before the solver
/// sees it. A change that is invalid, or that there is no memory for, throws `InputError` and has
/// no effect.
struct SolverDriver {
    SolverDriver(Scene initial, std::unique_ptr<Solver> engine);
    SolverDriver(const SolverDriver& other);

    void apply(const Stir& stir);
    void apply(const Set& set);
    void apply(ClearInk /*unused*/) { solver->clear_ink(); }
    void apply(const LoadField& load);
    void apply(const Put& put);
    void apply(const Remove& remove);
    void apply(const Move& move);
    void apply(const Place& place);
    void apply(const Grab& grab);
    void apply(const Pour& pour);
    void apply(const Backdrop& backdrop) { configure(with_edit(scene, backdrop)); }
    void apply(const SetAll& all);
    void apply(RestartSolve /*unused*/) { restore(*save()); }
    void apply(Reset /*unused*/);
    void apply(const LoadScene& next);

    /// Runs one stage, or that many iterations of the solve; with no count, the rest of the step.
    void run(std::optional<int> iterations, const Stop* stop = nullptr);
    /// Copies the state. The memory of `spare`, an earlier copy that nobody shares, is reused.
    [[nodiscard]] std::shared_ptr<SessionState>
    save(std::shared_ptr<SessionState> spare = {}) const;
    void restore(const SessionState& state);

    [[nodiscard]] FieldView view(Quantity quantity) const;
    [[nodiscard]] double time_at(std::int64_t step) const;
    [[nodiscard]] bool is_solving() const;
    /// Returns how many iterations the pressure solve under way has made, or 0 if there is none.
    [[nodiscard]] int solve_iterations() const;

    Scene scene;
    Scene stable; ///< The latest scene in which nothing could blow up. A cure goes back to it.
    SimulationClock clock;
    std::unique_ptr<FlowSolver> solver;

private:
    void configure(Scene next);
    void start_over(Scene next);
    /// Calls `change`, which adds `starts` to the flow, and takes it back if a formula of theirs is
    /// out of bounds.
    void adding(std::span<const Start> starts, FunctionRef<void()> change);
};

} // namespace whorl
