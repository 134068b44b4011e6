#pragma once

#include "scene/stability.h"
#include "whorl/command.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/solver.h"

#include <span>

namespace whorl {

struct Archive;
struct FieldTexture;
class Stop;

/// The simulated seconds that a step covers.
struct StepInterval {
    double begin = 0;
    double end = 0;
};

struct StepOutcome {
    bool stepped = false; ///< A step is complete. One that blew up may have been rolled back.
    BlowUpField blow_up = BlowUpField::none;
};

/// A copy of all that a solver hands from step to step, except for its scene.
struct SavedFlow {
    virtual ~SavedFlow() = default;

    [[nodiscard]] virtual std::size_t bytes() const = 0;
    /// The same as named numbers, which any solver can restore.
    [[nodiscard]] virtual Archive archive() const = 0;
};

/// What every public `Solver` really is: the interface between a session and an engine. The session
/// validates all input first. A call that finds no memory throws `InputError` and changes nothing.
class FlowSolver : public Solver {
public:
    /// Changes the scene, and carries the flow over to any new grid.
    virtual void configure(const Scene& scene) = 0;
    // These come just before the `configure` that moves, inserts or removes an obstacle.
    virtual void begin_move(const Move& move) = 0;
    virtual void insert_body(std::size_t obstacle) = 0;
    virtual void remove_body(std::size_t obstacle) = 0;
    virtual void place(const Place& place) = 0;
    virtual void grab(const Grab& grab) = 0;
    virtual void stir(const Stir& stir) = 0;
    /// Adds the last of the scene's starts to the flow.
    virtual void pour() = 0;
    virtual void clear_ink() = 0;
    virtual void reset() = 0;
    virtual void load(Quantity quantity, FieldView values) = 0;

    /// Does the rest of the step, without allocating. Once `stop`, which may be null, is due, it
    /// throws `Interrupted`. The fields are then half written, and `restore` must come next.
    [[nodiscard]] virtual StepOutcome step(StepInterval interval, const Stop* stop) = 0;
    /// The same for the next stage, or for up to `iterations` of the pressure solve.
    [[nodiscard]] virtual StepOutcome advance(StepInterval interval, int iterations,
                                              const Stop* stop) = 0;
    [[nodiscard]] virtual Stage next_stage() const = 0;

    /// `spare` is null, or an earlier result whose memory may be used again.
    [[nodiscard]] virtual std::unique_ptr<SavedFlow>
    save(std::unique_ptr<SavedFlow> spare) const = 0;
    /// `scene` is the one under which the flow was saved.
    virtual void restore(const Scene& scene, const SavedFlow& saved) = 0;
    /// Makes a copy whose later steps give exactly the same results.
    [[nodiscard]] virtual std::unique_ptr<FlowSolver> clone() const = 0;

    /// Whether that row of `carried_scalars` is allocated. If not, its view is zero.
    [[nodiscard]] virtual bool has_scalar(std::size_t index) const = 0;
    [[nodiscard]] virtual FieldView view(Quantity quantity) = 0;
    /// A field averaged down to at most `max_size` cells, or null unless it is on a graphics card.
    [[nodiscard]] virtual std::shared_ptr<const FieldTexture>
    texture(Quantity quantity, glm::ivec2 max_size, bool with_values) = 0;
    /// As `Session::velocity_at`, for spans of equal size.
    virtual void velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities) = 0;
    /// As `Session::surface`, without the coefficients.
    [[nodiscard]] virtual std::vector<SurfacePoint> surface(std::size_t body) = 0;

    [[nodiscard]] virtual std::vector<Particle> particles(double max_density) = 0;

    /// The readouts that come from the state. The session adds the step and the times.
    [[nodiscard]] virtual Readouts measure() = 0;
    /// The same, but it need fill in only `bodies` and `probes`.
    [[nodiscard]] virtual Readouts measure_objects() = 0;
};

} // namespace whorl
