#pragma once

#include "cpu/parallel/team.h"
#include "grid/field.h"

#include <array>
#include <vector>

namespace whorl::cpu {

/// One row's contribution to up to four reductions.
using RowTotals = std::array<double, 4>;

/// The threads that run a kernel, with a few temporary rows for each, and an entry for each row's
/// part of a reduction. Rows are added up in order, so totals do not depend on the thread count.
class Workers {
public:
    /// For fields on `finest` or any coarser grid.
    Workers(int threads, const Grid& finest);

    /// One of the temporary rows of the thread that works on `strip`.
    [[nodiscard]] float* spare_row(Strip strip, int which) {
        return rows_.row(strip.index * rows_per_thread + which);
    }
    [[nodiscard]] RowTotals& total(Row row, const Grid& grid) {
        return totals_[index_of(row, grid)];
    }
    /// The sums, and the maxima, of the totals of the rows of `grid`.
    [[nodiscard]] RowTotals sum_totals(const Grid& grid) const;
    [[nodiscard]] RowTotals maxima(const Grid& grid) const { return maxima(row_count(grid)); }
    /// Sets each row's totals to what `work(row)` returns, and adds them up.
    template <class Work>
    [[nodiscard]] RowTotals sum_over_rows(const Grid& grid, const Work& work) {
        team.for_rows(grid, [&](Row row) { total(row, grid) = work(row); });
        return sum_totals(grid);
    }
    /// The maxima of what `work(rows, strip)` returns for blocks that cover `grid`. `cells` is the
    /// cost of a slab, in cells, which decides how many threads are used.
    [[nodiscard]] RowTotals max_over_blocks(const Grid& grid, int cells,
                                            FunctionRef<RowTotals(Rows, Strip)> work);

    Team team;

private:
    static constexpr int rows_per_thread = 13;

    [[nodiscard]] RowTotals maxima(int count) const;

    Field rows_;
    std::vector<RowTotals> totals_;
};

} // namespace whorl::cpu
