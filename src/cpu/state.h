#pragma once

#include "cpu/checker_field.h"
#include "cpu/field.h"
#include "cpu/team.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::cpu {

using Velocity = std::array<Field, 2>;
using Ink = std::array<Field, 3>;

/// The sizes of everything that a scene needs allocated.
struct Layout {
    explicit Layout(const Scene& scene);

    [[nodiscard]] std::size_t bytes(int threads) const;
    bool operator==(const Layout&) const = default;

    Grid flow;
    Grid ink;
    bool ink_diffuses;
};

struct StepReport {
    double residual = 0;
    int iterations = 0;
    int substeps = 0;
    bool sound = true; ///< False once the flow has blown up.
};

/// What is carried from one step to the next.
struct State {
    explicit State(const Layout& layout);

    /// Takes over the flow of a state on other grids.
    void resample(State& source);
    /// The pressure, with its mean taken out.
    Field& level_pressure();

    Velocity velocity;
    Field pressure;
    float pressure_mean = 0; ///< Not yet taken out: that is a pass which most steps can do without.
    Ink ink;
    StepReport last_step;
};

/// The unknowns and the right-hand side of a five-point system.
struct LinearSystem {
    explicit LinearSystem(const Grid& grid) : x(grid), b(grid) {}

    CheckerField x;
    CheckerField b;
};

/// One row's part of a few totals. Rows are added up in order, whichever thread made them.
using RowTotals = std::array<double, 4>;

/// Working space. Nothing in it outlives a stage.
struct Scratch {
    Scratch(const Layout& layout, int threads);

    /// One of the spare rows of the thread that works on `strip`.
    [[nodiscard]] float* spare_row(Strip strip, int which) {
        return rows.row(strip.index * rows_per_thread + which);
    }
    /// The sum of the first `count` entries of `totals`.
    [[nodiscard]] RowTotals add_up(int count) const;

    Team team;
    Velocity velocity;
    Ink ink;
    LinearSystem system;
    std::optional<LinearSystem> ink_system;
    Field rows; ///< `rows_per_thread` rows as wide as the ink, for each thread.
    std::vector<RowTotals> totals;

    static constexpr int rows_per_thread = 6;
};

} // namespace whorl::cpu
