#pragma once

#include "cpu/layout.h"
#include "cpu/solids/body.h"
#include "whorl/readouts.h"
#include "whorl/solver.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

struct StepReport {
    double residual = 0;
    int iterations = 0;
    int substeps = 0;
    bool converged = true;
    bool lagging = false;
    bool squeezed = false;
    /// In the thickest fluids the viscosity and all forces are scaled by this, and so is the
    /// state's pressure.
    double force_scale = 1;
};

/// How far a pressure solve has got. Sums are over the grid, in the equation's units.
struct Solve {
    bool posed = false;
    bool finished = false;
    /// x is too large for float32 to hold what is still missing, so it must be committed first.
    bool spent = false;
    /// Some of the solution is already in the velocity and the pressure.
    bool committed = false;
    /// It has corrected the velocity. Its residual and its pressure, which no later step needs, are
    /// left until they are asked for.
    bool unaccounted = false;
    int iterations = 0;
    int setbacks = 0;      ///< Iterations that gained nothing.
    int stalls = 0;        ///< Iterations since `best`.
    double best = 0;       ///< The least Σ residual² since the last commit.
    double right_side = 0; ///< Σ b², as first posed.
    double rounding = 0;   ///< The Σ b² that the velocity's rounding alone could make.
    double opening = 0;    ///< Σ residual² after the last commit.
    double residual = 0;   ///< Σ residual² now.
    double level = 0;      ///< Σ x, of all that has been committed.
};

/// How far a step has got, in seconds.
struct Progress {
    double left = 0;
    double substep = 0;   ///< The one under way, or the last.
    double unemitted = 0; ///< The end of the step, for which the emitters have yet to act.
    double unsampled = 0; ///< Since the bodies' forces were last sampled for their frequency.
    double ink_behind = 0;
    double heat_behind = 0; ///< Negative while the heat is ahead of the flow.
    int substeps = 0;
    int ink_carries = 0;
    int heat_carries = 0;
};

/// Everything of a state but its fields.
struct Records {
    StepReport last_step;
    Ledger ledger; ///< `numerical` is found on request.
    std::int64_t unconverged = 0;
    double fastest_given = 0;  ///< The largest speed that was loaded, or that a source has had.
    double negative_given = 0; ///< The ink below zero that was loaded.
    Stage next = Stage::forces;
    Solve solve;
    bool equation_holds = false; ///< The scratch's equation is still that of the latest solve.
    bool as_loaded = false;      ///< The velocity may not yet obey the edges.
    double time = 0;             ///< At which the bodies stand.
    Progress progress;
    std::vector<Body> bodies;
    double heat_given = 0; ///< A bound on the temperature, were there no flow.
    bool inked = false;    ///< There may be some ink.
    bool swelling = false; ///< `swell` is not all zero.
    bool jolted = true;    ///< Something has changed the velocity at a stroke since its projection.
    bool has_jolt = false; ///< `jolt` is of this step, or of the last one if none is under way.
    bool primed = false;   ///< The pressure is that of the present forces and obstacles.
};

/// What is carried from one step to the next.
struct State : Records {
    explicit State(const Layout& layout);

    [[nodiscard]] static std::size_t bytes(const Layout& layout);

    /// Still, empty fluid at time zero.
    void clear();
    /// Adds a constant to the temperature.
    void warm_by(double difference);
    /// Takes over the flow of a state on other grids.
    void resample(State& source);
    /// The pressure, with its mean taken out.
    Field& level_pressure();
    /// Ends `as_loaded`.
    void obey_edges();
    /// For when the velocity or the settings change: a solve that is under way starts again.
    void drop_solve();
    /// The same, for when the scratch's equation is that of another state.
    void drop_equation() { equation_holds = false, drop_solve(); }

    Velocity velocity;
    Field pressure;
    float pressure_mean = 0; ///< Not yet taken out: that is a pass which most steps can do without.
    Ink ink;
    TemperatureScale temperature_scale; ///< The layout's.
    std::optional<Field> temperature;   ///< From the origin of that scale.
    std::optional<Field>
        swell; ///< The share by which the fluid in each cell is to grow in this step.
    /// With `flux` advection: the pressure that answers jolts, as its mean over the step. It is
    /// kept apart, as it says nothing of the next substep's.
    std::optional<Field> jolt;
};

} // namespace whorl::cpu
