#pragma once

#include "whorl/command.h"
#include "whorl/error.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"
#include "whorl/solver.h"

#include <cstdint>
#include <memory>

namespace whorl {

/// A running simulation: a scene, a solver and the time. Use it from one thread at a time.
class Session {
public:
    /// Throws `InputError` if the scene is invalid or too large.
    Session(Scene scene, std::unique_ptr<Solver> solver);

    /// Takes effect at once, between two steps. Throws `InputError` and changes nothing if invalid.
    void apply(const Command& command);

    /// Advances by `time.step`. Once the flow has blown up, throws `RunError` until a `Reset`.
    void step();

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] std::int64_t steps() const { return clock_.steps; }
    [[nodiscard]] double time() const { return time_at(clock_.steps); }

    /// Valid until the next `apply` or `step`.
    [[nodiscard]] FieldView view(Quantity quantity) { return solver_->view(quantity); }

    /// Measured on request, with one pass over the fields.
    [[nodiscard]] Readouts readouts();

    /// Of velocity, pressure and ink. The same for any thread count on one instruction set.
    [[nodiscard]] std::uint64_t hash();

private:
    /// Time is counted in steps from the last change of `time.step`, so rounding does not add up.
    struct Clock {
        std::int64_t steps = 0;
        std::int64_t epoch_step = 0;
        double epoch_time = 0;
        double wall_seconds = 0;
        bool blown_up = false;
    };

    [[nodiscard]] double time_at(std::int64_t step) const;
    void adopt(Scene scene);
    void perform(const Stir& stir);
    void perform(const Set& set);
    void perform(ClearInk /*unused*/);
    void perform(Reset /*unused*/);
    void perform(const LoadScene& load);
    void perform(const LoadField& load);

    Scene scene_;
    std::unique_ptr<Solver> solver_;
    Clock clock_;
};

} // namespace whorl
