#pragma once

#include "whorl/command.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <cstddef>
#include <functional>
#include <memory>

namespace whorl {

/// Not for programs: a saved state as plain numbers, a field on a graphics card, and a request to
/// give a step up.
struct Archive;
struct FieldTexture;
class Stop;

/// The parts of a step, in order. `solve` and `correct` make up the projection. With `flux`
/// advection, those from `diffuse` to `correct` come once for each substep.
enum class Stage { forces, diffuse, advect, solve, correct, carry };

/// An engine that holds the fields and steps them. Programs hand one to a `Session`, which checks
/// all input and is its only caller: the members below are not for programs to call or override.
/// It runs on whichever thread calls the session.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// The simulated seconds that a step covers.
    struct Interval {
        double begin = 0;
        double end = 0;
    };
    /// What a call of `advance` or `step` came to.
    struct Outcome {
        enum class Runaway { none, velocity, ink, heat };

        bool stepped = false; ///< A step is complete. One that ran away may have been undone.
        Runaway runaway = Runaway::none;
    };

    /// All that a solver carries from step to step, but for its scene.
    struct Saved {
        Saved() = default;
        Saved(const Saved&) = delete;
        Saved& operator=(const Saved&) = delete;
        virtual ~Saved() = default;
        [[nodiscard]] virtual std::size_t bytes() const = 0;
        /// The same as plain numbers, which any solver can restore.
        [[nodiscard]] virtual Archive archive() const = 0;
    };

    /// Makes room for `scene` and carries the flow over. If it throws, nothing has changed.
    virtual void configure(const Scene& scene) = 0;
    virtual void stir(const Stir& stir) = 0;
    /// These two come just before the `configure` that moves the obstacle, or takes it away.
    virtual void glide(const Move& move) = 0;
    virtual void forget(std::size_t obstacle) = 0;
    /// Lays the last of the scene's starts over the flow.
    virtual void pour() = 0;
    /// Each throws `InputError` if there is no room. `scene` is the one that it was saved under.
    /// `spare` is null, or an earlier result whose memory may be used again.
    [[nodiscard]] virtual std::unique_ptr<Saved> save(std::unique_ptr<Saved> spare) const = 0;
    virtual void restore(const Scene& scene, const Saved& saved) = 0;
    /// A copy that goes on to the same bits.
    [[nodiscard]] virtual std::unique_ptr<Solver> clone() const = 0;
    /// Does what is left of the step, without allocating. Once `stop`, which may be null, is due,
    /// it throws `Interrupted`. The fields are then half written, and `restore` must come next.
    [[nodiscard]] virtual Outcome step(Interval interval, const Stop* stop) = 0;
    /// The same for the next stage, or for up to `iterations` of the solve.
    [[nodiscard]] virtual Outcome advance(Interval interval, int iterations, const Stop* stop) = 0;
    [[nodiscard]] virtual Stage next_stage() const = 0;
    virtual void clear_ink() = 0;
    virtual void reset() = 0;
    virtual void load(Quantity quantity, FieldView values) = 0;
    [[nodiscard]] virtual bool has_heat() const = 0;
    [[nodiscard]] virtual FieldView view(Quantity quantity) = 0;
    /// Averaged down to at most `finest` cells. Null unless the fields are on a graphics card.
    [[nodiscard]] virtual std::shared_ptr<const FieldTexture>
    texture(Quantity quantity, glm::ivec2 finest, bool with_values) = 0;
    /// The readouts that come from the fields. The session adds the step and the times.
    [[nodiscard]] virtual Readouts measure() = 0;
    /// The same, but it need fill in only `bodies` and `probes`.
    [[nodiscard]] virtual Readouts measure_objects() = 0;
};

/// What the CPU's solver may take of the machine.
struct CpuOptions {
    /// At most this many; 0 is one for each core. Small grids use one. Results do not depend on it.
    /// They are OpenMP's, and the caller's is one of them. With 1, no thread is started.
    int threads = 0;
    /// If set, says how many bytes may still be allocated. A larger grid is refused.
    /// It is called on the thread that calls the session, and a fork has a copy.
    std::function<std::size_t()> free_memory;
};

/// For a `Session`. It picks the widest vectors that the processor has. Any thread may call it.
[[nodiscard]] std::unique_ptr<Solver> make_cpu_solver(CpuOptions options = {});

} // namespace whorl
