#pragma once

#include "whorl/command.h"
#include "whorl/error.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"
#include "whorl/scene.h"
#include "whorl/solver.h"

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace whorl {

struct SessionCore;

/// A running simulation: a scene, a solver and the time.
///
/// Use it from one thread at a time, which need not be the one that made it. That holds for `view`,
/// `velocity_at`, `readouts`, `hash` and `fork` too, which write to its memory. Sessions share
/// nothing that changes, so each, a fork too, may run on a thread of its own. A call returns when
/// all its work is done, and leaves the thread's floating-point mode as it was.
class Session {
public:
    /// Throws `InputError` if the scene is invalid or too large.
    Session(Scene scene, std::unique_ptr<Solver> solver);
    /// A session that has been moved from may only be assigned to, or destroyed.
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    /// Returns a second simulation in the same state. Throws `InputError` if memory is short.
    [[nodiscard]] Session fork() const;

    /// Carries out a command at once, or throws `InputError` and changes nothing. A pressure solve
    /// that is under way starts again if the command changes anything that it reads.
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
    /// atomic flag or a clock. It must not throw. A fork has a copy of it, and an empty one turns
    /// interruption off. Meanwhile the session keeps a copy of the fields; with no memory for one,
    /// steps run to their end.
    void interrupt_when(std::function<bool()> stop);

    /// What `advance` does next: `forces` between two steps. With no viscosity, never `diffuse`.
    [[nodiscard]] Stage next_stage() const;

    /// The scene, with all the changes that commands have made.
    [[nodiscard]] const Scene& scene() const;
    /// Steps done since time zero, and the simulated seconds that they covered.
    [[nodiscard]] std::int64_t steps() const;
    [[nodiscard]] double time() const;

    /// How often `Undo` and `Redo` can be applied. The oldest checkpoints go past 256 MB.
    [[nodiscard]] std::size_t undo_depth() const;
    [[nodiscard]] std::size_t redo_depth() const;
    /// Whether the scene or a command has brought any heat. If not, the temperature is zero.
    [[nodiscard]] bool has_heat() const { return has(Quantity::temperature); }
    /// The same for any quantity. Those of the third axis are only in 3D, and the statistics need
    /// `measure.from`.
    [[nodiscard]] bool has(Quantity quantity) const;

    /// Gives read access to a field, until the next `apply`, `step` or `advance`. Other views,
    /// `readouts`, `hash` and `fork` leave it valid. The first view of a derived quantity allocates
    /// a field for it. In 2D, a quantity of the third axis throws `InputError`.
    [[nodiscard]] FieldView view(Quantity quantity);

    /// The velocity at a point, in length/s. It is interpolated as at a probe: by cubics, or
    /// linearly within two cells of an edge, where it meets the boundary condition. Inside an
    /// obstacle it is that of the obstacle's point. A point outside the box is wrapped through
    /// periodic boundaries, and otherwise moved to the nearest edge. If a coordinate is NaN or
    /// infinite, every component is NaN. In 2D, z is ignored and w is zero. Views stay valid.
    [[nodiscard]] Vec3 velocity_at(Vec3 point);
    /// The same in 2D. In 3D it throws `InputError`.
    [[nodiscard]] Vec2 velocity_at(Vec2 point);
    /// The same for many points, which is faster. The two spans may be the same one. Throws
    /// `InputError` if their sizes differ.
    void velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities);

    /// Measures the flow, with one pass over the fields.
    [[nodiscard]] Readouts readouts();
    /// Fills in only `step`, `time`, `bodies` and `probes`, which need no pass over the fields.
    [[nodiscard]] Readouts object_readouts();
    /// The pressure and the wall shear round an obstacle, at points about a cell apart and at those
    /// of separation and attachment. Throws `InputError` if there is no such obstacle.
    [[nodiscard]] std::vector<SurfacePoint> surface(std::size_t obstacle);

    /// The particles of a liquid, in no lasting order. Only those whose cell has a density of at
    /// most `max_density` are listed, so a value below ½ gives the spray.
    [[nodiscard]] std::vector<Particle>
    particles(double max_density = std::numeric_limits<double>::infinity());

    /// Hashes all the fields but the dark ink and the absorbance, so `show.style` does not change
    /// the result. On one instruction set, the thread count does not either.
    [[nodiscard]] std::uint64_t hash();

    /// Whether `step` would throw `BlowUp` at once.
    [[nodiscard]] bool blown_up() const;

private:
    friend struct SessionCore;

    explicit Session(std::unique_ptr<SessionCore> core);

    std::unique_ptr<SessionCore> core_;
};

} // namespace whorl
