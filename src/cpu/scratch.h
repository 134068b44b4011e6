#pragma once

#include "cpu/layout.h"
#include "cpu/pressure/conjugate_gradients.h"
#include "cpu/pressure/multigrid.h"
#include "cpu/team.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::cpu {

/// One row's part of a few totals. Rows are added up in order, whichever thread made them.
using RowTotals = std::array<double, 4>;

/// What conservative advection works in.
struct RemapSpace {
    RemapSpace(const Layout& layout, int threads);

    [[nodiscard]] static std::size_t bytes(const Layout& layout, int threads);

    static constexpr int longest_shift = 15; ///< Cells in one substep.
    /// A prepared row is three values, three slopes and a shift for each cell, with margins.
    static constexpr int parts = 7;
    static constexpr int margin = 32;
    static constexpr int rows_per_thread = parts * (2 * longest_shift + 3);

    Velocity faces;  ///< A collocated velocity, averaged to the faces.
    Field widened;   ///< One component on the ink's columns and the flow's rows.
    Velocity shifts; ///< How many of the ink's cells pass each of its faces in a substep.
    Field prepared;
};

/// Working space, for just the methods in use. Only the pressure's outlives a stage.
struct Scratch {
    Scratch(const Layout& layout, int threads);

    [[nodiscard]] static std::size_t bytes(const Layout& layout, int threads);

    /// One of the spare rows of the thread that works on `strip`.
    [[nodiscard]] float* spare_row(Strip strip, int which) {
        return rows.row(strip.index * rows_per_thread + which);
    }
    /// The sum of the entries [begin, end) of `totals`.
    [[nodiscard]] RowTotals add_up(int begin, int end) const;
    /// Their largest.
    [[nodiscard]] RowTotals largest(int begin, int end) const;

    Team team;
    Velocity velocity;
    Ink ink;
    Field shown;       ///< For a derived quantity.
    Equation equation; ///< The pressure's. Viscosity borrows its x and b.
    std::optional<CheckerField> sweep_space;
    std::optional<ConjugateGradients> conjugate_gradients;
    std::optional<Multigrid> multigrid;
    std::optional<Velocity> predicted_velocity; ///< MacCormack's first guesses.
    std::optional<Ink> predicted_ink;
    std::optional<RemapSpace> remap;
    std::optional<LinearSystem> ink_system;
    Field rows; ///< `rows_per_thread` rows as wide as the ink, for each thread.
    std::vector<RowTotals> totals;

    static constexpr int rows_per_thread = 7;
};

} // namespace whorl::cpu
