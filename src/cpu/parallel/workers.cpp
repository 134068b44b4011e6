#include "cpu/parallel/workers.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

void keep_larger(RowTotals& maxima, const RowTotals& others) {
    for (std::size_t k = 0; k < maxima.size(); ++k) maxima[k] = std::max(maxima[k], others[k]);
}

} // namespace

Workers::Workers(int threads, const Grid& finest)
    : team(threads, finest), rows_({finest.columns, rows_per_thread * team.size()}),
      totals_(row_count(finest)) {}

RowTotals Workers::add_up(const Grid& grid) const {
    RowTotals sums{};
    for (int y = 0; y < row_count(grid); ++y)
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += totals_[y][k];
    return sums;
}

RowTotals Workers::largest(int count) const {
    RowTotals maxima{};
    for (int y = 0; y < count; ++y) keep_larger(maxima, totals_[y]);
    return maxima;
}

RowTotals Workers::largest_in_blocks(const Grid& grid, int cells,
                                     FunctionRef<RowTotals(Rows, Strip)> work) {
    team.for_strips(cells, slab_count(grid), [&](Strip strip) {
        RowTotals maxima{};
        for_blocks(grid, strip.begin, strip.end,
                   [&](Rows block) { keep_larger(maxima, work(block, strip)); });
        totals_[strip.index] = maxima;
    });
    return largest(team.strips_for(cells, slab_count(grid)));
}

} // namespace whorl::cpu
