#pragma once

#include "cpu/layout.h"
#include "whorl/readouts.h"
#include "whorl/solver.h"

namespace whorl::cpu {

struct StepReport {
    double residual = 0;
    int iterations = 0;
    int substeps = 0;
    bool converged = true;
};

/// How far a pressure solve has got. Sums are over the grid, in the equation's units.
struct Solve {
    bool posed = false;
    bool finished = false;
    /// x is too large for float32 to hold what is still missing, so it must be committed first.
    bool spent = false;
    /// Some of the solution is already in the velocity and the pressure.
    bool committed = false;
    int iterations = 0;
    int setbacks = 0;      ///< Iterations that gained nothing.
    double right_side = 0; ///< Σ b², as first posed.
    double rounding = 0;   ///< The Σ b² that the velocity's rounding alone could make.
    double opening = 0;    ///< Σ residual² after the last commit.
    double residual = 0;   ///< Σ residual² now.
    double level = 0;      ///< Σ x, of all that has been committed.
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
};

/// What is carried from one step to the next.
struct State : Records {
    explicit State(const Layout& layout);

    [[nodiscard]] static std::size_t bytes(const Layout& layout);

    /// Takes over the flow of a state on other grids.
    void resample(State& source);
    /// The pressure, with its mean taken out.
    Field& level_pressure();
    /// Ends `as_loaded`.
    void obey_edges();
    /// For when the velocity or the settings change: a solve that is under way starts again.
    void drop_solve();

    Velocity velocity;
    Field pressure;
    float pressure_mean = 0; ///< Not yet taken out: that is a pass which most steps can do without.
    Ink ink;
};

} // namespace whorl::cpu
