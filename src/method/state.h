#pragma once

#include "base/quantities.h"
#include "method/bodies/body.h"
#include "method/discretization.h"
#include "method/flow_solver.h"
#include "method/liquid/liquid_state.h"
#include "method/poisson/convergence.h"

#include <optional>
#include <vector>

namespace whorl {

/// What the readouts say of the last step.
struct StepReport {
    double residual = 0;
    int iterations = 0;
    int substeps = 0;
    bool converged = true;
    bool lagging = false;  ///< It needed more substeps than it may take.
    bool squeezed = false; ///< A body pressed on sealed fluid.
    /// The factor by which the Runge-Kutta step has scaled the viscosity, the forces and so the
    /// stored pressure. It is 1 except in creeping flow.
    double force_scale = 1;
};

/// How far the present step has got. The times are in seconds.
struct StepProgress {
    double remaining = 0;
    double substep = 0;   ///< The length of the substep that is under way, or of the last one.
    double unemitted = 0; ///< The last part of the step, for which the emitters have yet to act.
    double unsampled = 0; ///< Since the forces on the bodies were last sampled for their frequency.
    int substeps = 0;
};

/// The numbers that go with a carried scalar.
struct ScalarRecords {
    Ledger ledger;           ///< Its `numerical` entry is computed when it is read.
    bool has_ledger = false; ///< Otherwise `start` has yet to be measured.
    /// Where the bodies were at its last transport, which decides the fluid that each cell holds.
    std::vector<Pose> poses;
    bool bodies_have_moved = false;
    /// Bounds on what sources and loads have put in, by which a blow-up is recognised: the integral
    /// of the negative part, and the magnitude.
    double negative_given = 0;
    double magnitude_given = 0;
    bool nonzero = false; ///< Something has been added to it, so it has to be transported.
    double lag = 0;       ///< The seconds by which it is behind the velocity, within a step.
    int transports = 0;   ///< Counts its transports, which alternate the order of the axes.
};

/// Counters of the changes that the Runge-Kutta step has to respond to. Whatever makes such a
/// change adds one, and the step compares them with the values that it saw last.
struct Revisions {
    /// Impulsive changes of the velocity, such as a stroke, an emitter or a body that has moved.
    std::int64_t velocity = 0;
    /// Changes of the forces or the obstacles, which put the stored pressure out of balance.
    std::int64_t forces = 0;
};

/// The part of a state that is not fields. It is cheap to copy, and always on the host.
struct Records {
    double time = 0; ///< The end of the present step, or the last.
    Stage next = Stage::forces;
    StepProgress progress;
    PressureSolve solve;
    StepReport last_step;
    std::int64_t unconverged = 0;
    std::vector<Body> bodies;
    PerScalar<ScalarRecords> scalar_records{};
    Ledger liquid_ledger;   ///< Of the volume of a liquid.
    double averaged = 0;    ///< The seconds that the statistics of the fields cover.
    double speed_given = 0; ///< The largest speed that a source has had, or that was loaded.
    Revisions revisions{1, 1};
    Revisions handled; ///< Only the Runge-Kutta step writes it.
    /// The velocity was loaded and is kept exactly so, though it may not obey the edges.
    bool velocity_as_loaded = false;
    // Whether these fields hold values of the present step. Otherwise they count as zero.
    bool has_divergence_source = false;
    bool has_impulsive_pressure = false;
};

/// The fields of a carried scalar. They hold its difference from `offset.origin`.
struct Scalar : ScalarSetup {
    explicit Scalar(const ScalarSetup& setup);

    /// The integral of the mean of the channels, from their sum over all cells.
    [[nodiscard]] double integral(double sum) const {
        return grid.integral(sum / static_cast<double>(channels.size()));
    }
    void add(double constant);

    std::vector<Field> channels;
};

/// The running mean and variance of a field at the cell centres, weighted by time.
struct FieldStatistics {
    const Statistic* row; ///< In `statistics`.
    Field mean;           ///< Less the origin, for a scalar that has one.
    Field variance;
};

/// All that one step hands to the next.
struct State : Records {
    explicit State(const Discretization& setup);

    /// Makes it still, empty fluid at time zero.
    void clear();
    /// Takes over the flow of a state on other grids.
    void resample(State& source);
    /// Subtracts `pressure_mean` from the pressure, and returns that field.
    Field& pressure_without_mean();
    [[nodiscard]] bool is_solving() const { return next == Stage::solve || next == Stage::correct; }
    /// The time at the middle of the substep that is under way.
    [[nodiscard]] double middle_of_substep() const {
        return time - progress.remaining + progress.substep / 2;
    }
    /// Starts a pressure solve that is under way again, because its input has changed.
    void restart_solve();
    /// The same, and it also marks the equation of a finished solve as stale.
    void discard_solve() { solve.assembled = false, restart_solve(); }

    /// The scalar with that row in `carried_scalars`, or null if it is not allocated.
    [[nodiscard]] Scalar* find_scalar(std::size_t index);
    [[nodiscard]] Scalar* find_scalar(const CarriedScalar& spec) {
        return find_scalar(scalar_index(spec));
    }
    [[nodiscard]] ScalarRecords& records_of(const Scalar& scalar) {
        return scalar_records[scalar.index];
    }

    Velocity velocity;
    Field pressure;
    /// The mean that `pressure` still has. Removing it takes a pass that most steps can do without.
    float pressure_mean = 0;
    std::vector<Scalar> scalars;
    /// The fraction by which the fluid in each cell is to expand in this step: the key "swell".
    std::optional<Field> divergence_source;
    /// In the Runge-Kutta step, the pressure that projects impulsive changes of the velocity, as
    /// its mean over the step. It is kept apart because it says nothing of the next substep's.
    std::optional<Field> impulsive_pressure;
    std::vector<FieldStatistics> field_statistics; ///< Only with the key "measure.from".
    std::optional<liquid::LiquidState> liquid;

private:
    void begin_other_phase();
    /// What turns the values that the particles of `source` store into those of this state.
    [[nodiscard]] PerScalar<float> shifts_of_scalars(State& source) const;
};

} // namespace whorl
