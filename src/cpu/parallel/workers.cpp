#include "cpu/parallel/workers.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

void update_maxima(RowTotals& result, const RowTotals& others) {
    for (std::size_t k = 0; k < result.size(); ++k) result[k] = std::max(result[k], others[k]);
}

} // namespace

Workers::Workers(int threads, const Grid& finest)
    : team(threads, finest), rows_({finest.columns, rows_per_thread * team.size()}),
      totals_(row_count(finest)) {}

RowTotals Workers::sum_totals(const Grid& grid) const {
    RowTotals sums{};
    for (int y = 0; y < row_count(grid); ++y)
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += totals_[y][k];
    return sums;
}

RowTotals Workers::maxima(int count) const {
    RowTotals result{};
    for (int y = 0; y < count; ++y) update_maxima(result, totals_[y]);
    return result;
}

RowTotals Workers::max_over_blocks(const Grid& grid, int cells,
                                   FunctionRef<RowTotals(Rows, Strip)> work) {
    team.for_strips(cells, slab_count(grid), [&](Strip strip) {
        RowTotals result{};
        for_blocks(grid, strip.begin, strip.end,
                   [&](Rows block) { update_maxima(result, work(block, strip)); });
        totals_[strip.index] = result;
    });
    return maxima(team.strips_for(cells, slab_count(grid)));
}

} // namespace whorl::cpu
