#pragma once

#include "whorl/command.h"
#include "whorl/error.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"
#include "whorl/solver.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace whorl {

/// A running simulation: a scene, a solver and the time.
///
/// Use it from one thread at a time, which need not be the one that made it. That holds for `view`,
/// `readouts`, `hash` and `fork` too, which write to its working memory. Sessions share
/// nothing that changes, so each, a fork too, may run on a thread of its own. A call returns when
/// all its work is done, and leaves the thread's floating-point mode as it was.
class Session {
public:
    /// Throws `InputError` if the scene is invalid or too large.
    Session(Scene scene, std::unique_ptr<Solver> solver);

    /// A second simulation in the same state. Throws `InputError` if there is no room for it.
    [[nodiscard]] Session fork() const;

    /// Takes effect at once; a pressure solve that is under way starts again. Throws `InputError`
    /// and changes nothing if invalid.
    void apply(const Command& command);

    /// Advances by `time.step`, or finishes the step that is under way. Once the flow has blown up,
    /// throws `BlowUp` until a `Set` or a `Reset`.
    void step();

    /// Does one stage of a step, or up to `iterations` of its pressure solve. Throws as `step`
    /// does.
    void advance(int iterations = 1);
    /// From now on, `step` and `advance` give up soon after `stop` returns true, and throw
    /// `Interrupted`. The session is then just as it was before that call, and can go on to the
    /// same bits. A call that is nearly done may finish instead.
    ///
    /// `stop` is called very often, and by several threads at once, so it should only read an
    /// atomic flag or a clock. It must not throw. A fork has a copy of it, and an empty one ends
    /// all this. Meanwhile the session keeps a copy of the fields; with no room for one, steps
    /// finish.
    void interrupt_when(std::function<bool()> stop);

    /// What `advance` does next: `forces` between two steps. With no viscosity, never `diffuse`.
    [[nodiscard]] Stage next_stage() const { return solver_->next_stage(); }

    /// With all the changes that commands have made.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Steps done since time zero, and the simulated seconds that they covered.
    [[nodiscard]] std::int64_t steps() const { return clock_.steps; }
    [[nodiscard]] double time() const { return time_at(clock_.steps); }

    /// How often `Undo` and `Redo` can be applied. The oldest checkpoints go past 256 MB.
    [[nodiscard]] std::size_t undo_depth() const { return past_.size(); }
    [[nodiscard]] std::size_t redo_depth() const { return future_.size(); }
    /// Whether the scene or a command has brought any heat. If not, the temperature is zero.
    [[nodiscard]] bool has_heat() const { return solver_->has_heat(); }

    /// Valid until the next `apply`, `step` or `advance`. Other views, `readouts`, `hash` and
    /// `fork` leave it as it is. The first view of a derived quantity allocates a field for it. In
    /// 2D, one of the third axis throws `InputError`.
    [[nodiscard]] FieldView view(Quantity quantity);

    /// Measured on request, with one pass over the fields.
    [[nodiscard]] Readouts readouts();
    /// Only `step`, `time`, `bodies` and `probes` of those, which need no such pass.
    [[nodiscard]] Readouts object_readouts();

    /// Of all the fields. The same for any thread count on one instruction set.
    [[nodiscard]] std::uint64_t hash();

    /// Whether `step` would throw `BlowUp` at once.
    [[nodiscard]] bool blown_up() const { return clock_.runaway != Solver::Outcome::Runaway::none; }

    /// Not for programs: the scene, the fields and the time, as a checkpoint has them.
    struct Moment;
    /// Not for programs: as a solver's.
    [[nodiscard]] std::shared_ptr<const FieldTexture> texture(Quantity quantity, glm::ivec2 finest,
                                                              bool with_values) {
        return solver_->texture(quantity, finest, with_values);
    }

private:
    friend class Timeline;
    class Rollback;

    /// Time is counted in steps from the last change of `time.step`, so rounding does not add up.
    struct Clock {
        std::int64_t steps = 0;
        std::int64_t tried = 0; ///< The number of the latest step that was worked on.
        std::int64_t epoch_step = 0;
        double epoch_time = 0;
        double wall_seconds = 0;
        Solver::Outcome::Runaway runaway{};
    };

    using Moments = std::vector<std::shared_ptr<const Moment>>;

    Session(const Session& other, std::unique_ptr<Solver> solver);

    /// Each throws `InputError` if there is no room, and then changes nothing.
    [[nodiscard]] std::shared_ptr<const Moment> present() const;
    void return_to(const Moment& moment);
    /// The same two, without telling `rollback_`. `spare` is null, or is written over.
    [[nodiscard]] std::shared_ptr<Moment> copy_into(std::shared_ptr<Moment> spare) const;
    void restore(const Moment& moment);
    [[nodiscard]] double time_at(std::int64_t step) const;
    /// With no `iterations`, each does the rest of the step.
    void run(std::optional<int> iterations);
    void run_solver(std::optional<int> iterations, const Stop* stop);
    /// Adds what the solver does not know: the step, the time and the bodies' coefficients.
    [[nodiscard]] Readouts completed(Readouts readouts) const;
    void carry_out(const Command& command);
    void adopt(Scene scene);
    void perform(const Stir& stir);
    void perform(const Set& set);
    void perform(ClearInk /*unused*/);
    void perform(Reset /*unused*/);
    void perform(const LoadScene& load);
    void perform(const LoadField& load);
    void perform(const Put& put);
    void perform(const Remove& remove);
    void perform(const Move& move);
    void perform(Checkpoint /*unused*/);
    void perform(Undo /*unused*/);
    void perform(Redo /*unused*/);
    void perform(const Pour& pour);
    void perform(const Backdrop& backdrop);
    void travel(Moments& from, Moments& to);

    Scene scene_;
    Scene stable_; ///< The latest settings under which nothing could run away.
    std::unique_ptr<Solver> solver_;
    Clock clock_;
    Moments past_;
    Moments future_;
    std::shared_ptr<Rollback> rollback_; ///< Null unless steps can be interrupted. Never shared.
};

} // namespace whorl
