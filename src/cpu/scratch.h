#pragma once

#include "cpu/advect/remap_space.h"
#include "cpu/advect/upwind_stencils.h"
#include "cpu/diffusion/systems.h"
#include "cpu/kept_views.h"
#include "cpu/layout.h"
#include "cpu/pressure/conjugate_gradients.h"
#include "cpu/pressure/multigrid.h"
#include "cpu/solids/solids.h"
#include "cpu/team.h"
#include "cpu/world/eddies.h"
#include "cpu/world/outflow.h"
#include "cpu/world/outside_pressure.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::cpu {

/// One row's part of a few totals. Rows are added up in order, whichever thread made them.
using RowTotals = std::array<double, 4>;

/// What the temperature is carried and diffused in.
struct HeatSpace {
    std::array<Field, 2> spare;
    std::optional<RemapSpace> remap; ///< Unless the ink's will do.
};

/// Working space, for just the methods in use. Only the pressure's outlives a stage, and what
/// follows from the scene and the bodies.
struct Scratch {
    Scratch(const Layout& layout, int threads);

    [[nodiscard]] static std::size_t bytes(const Layout& layout, int threads);

    /// Brings the solids, and the pressure's operator, to where the bodies are.
    void place(std::span<const Body> bodies);

    /// Null if there are none.
    [[nodiscard]] const Barriers* barriers() const {
        return solids && solids->barriers ? &*solids->barriers : nullptr;
    }

    /// One of the spare rows of the thread that works on `strip`.
    [[nodiscard]] float* spare_row(Strip strip, int which) {
        return rows.row(strip.index * rows_per_thread + which);
    }
    /// The sum of the entries [begin, end) of `totals`.
    [[nodiscard]] RowTotals add_up(int begin, int end) const;
    /// Their largest.
    [[nodiscard]] RowTotals largest(int begin, int end) const;
    /// The same, of the rows of `grid`.
    [[nodiscard]] RowTotals add_up(const Grid& grid) const { return add_up(0, row_count(grid)); }
    [[nodiscard]] RowTotals largest(const Grid& grid) const { return largest(0, row_count(grid)); }
    /// The largest of what `work(rows, strip)` returns for blocks that cover `grid`, where the work
    /// is as much as `cells` cells in each tier.
    [[nodiscard]] RowTotals largest_in_blocks(const Grid& grid, int cells,
                                              FunctionRef<RowTotals(Rows, Strip)> work);
    [[nodiscard]] RowTotals& total(Row row, const Grid& grid) {
        return totals[index_of(row, grid)];
    }

    Team team;
    Velocity velocity;
    Ink ink;
    Field shown;       ///< For a quantity that is being derived.
    Equation equation; ///< The pressure's. Viscosity borrows its x and b.
    std::optional<CheckerField> sweep_space;
    std::optional<ConjugateGradients> conjugate_gradients;
    std::optional<Multigrid> multigrid;
    std::optional<Velocity> predicted_velocity; ///< MacCormack's first guesses, or a stage.
    std::optional<Ink> predicted_ink;
    std::optional<RemapSpace> remap;
    std::optional<LinearSystem> ink_system;
    std::optional<HeatSpace> heat;
    std::optional<Velocity> passage; ///< What passes each face, where that is not the velocity.
    std::optional<Velocity> push;    ///< The acceleration that a substep's stages share.
    std::optional<Field> load;       ///< What gravity pulls on.
    std::optional<OutflowExcess> outflow_excess; ///< With substeps.
    std::optional<OutsidePressure> outside_pressure;
    std::optional<UpwindSpace> upwind;
    std::optional<Eddies> eddies;
    std::optional<Solids> solids;
    Regions regions;
    DiffusionSystems diffusion;
    KeptViews views;
    /// The step under way will run to its end, and nothing asked for the last one's pressure.
    bool unwatched = false;
    bool staged_viscosity; ///< As in the layout.
    Field rows;            ///< `rows_per_thread` rows as wide as the ink, for each thread.
    std::vector<RowTotals> totals;

    static constexpr int rows_per_thread = 13;
};

} // namespace whorl::cpu
