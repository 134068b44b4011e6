#include "cpu/pressure/coarse_level.h"

namespace whorl::cpu {
namespace {

/// One axis of a fine grid and of its coarse one. Lengths are in whole fine cells.
struct Ruler {
    int cells;
    double last;

    [[nodiscard]] int coarse_cells() const { return (cells + 1) / 2; }
    [[nodiscard]] double width(int i) const { return i < cells - 1 ? 1 : i < cells ? last : 0; }
    [[nodiscard]] double coarse_width(int i) const { return width(2 * i) + width(2 * i + 1); }
    /// Between the centres on either side of the low face of a cell, around the seam if need be.
    [[nodiscard]] double gap(int i) const {
        return (width((i + cells - 1) % cells) + width(i)) / 2;
    }
    [[nodiscard]] double coarse_gap(int i) const {
        const int count = coarse_cells();
        return (coarse_width((i + count - 1) % count) + coarse_width(i % count)) / 2;
    }
    [[nodiscard]] float reach(int i) const {
        return static_cast<float>(width(i ^ 1) / 2 / coarse_gap(i / 2 + i % 2));
    }
};

/// A coarse face is as open as its two fine faces together, across a wider gap.
Poisson coarsen(const Poisson& fine, Ruler across, Ruler up) {
    const Grid grid = CoarseLevel::grid_for(fine.grid());
    if (fine.is_open() && CoarseLevel::stays_open(fine.grid())) return {grid, fine.boundary()};
    return {grid, fine.boundary(), [&](int axis, int x, int y) {
                double sum = fine.weight(axis, 2 * x, 2 * y);
                const int next_x = 2 * x + axis;
                const int next_y = 2 * y + 1 - axis;
                if (next_x < across.cells && next_y < up.cells)
                    sum += fine.weight(axis, next_x, next_y);
                return static_cast<float>(axis == 0 ? sum * across.gap(2 * x) / across.coarse_gap(x)
                                                    : sum * up.gap(2 * y) / up.coarse_gap(y));
            }};
}

} // namespace

CoarseLevel::CoarseLevel(const Poisson& fine, Vec2 fine_last)
    : equation(coarsen(fine, {fine.grid().columns, fine_last.x}, {fine.grid().rows, fine_last.y})),
      column_reach({equation.x.columns(), 2}) {
    const Ruler across{fine.grid().columns, fine_last.x};
    const Ruler up{fine.grid().rows, fine_last.y};
    last = Vec2(across.coarse_width(across.coarse_cells() - 1),
                up.coarse_width(up.coarse_cells() - 1)) /
           2.0;
    for (int x = 0; x < across.cells; ++x) column_reach(x / 2, x % 2) = across.reach(x);
    for (int y = 0; y < up.cells; ++y) row_reach.push_back(up.reach(y));
}

Grid CoarseLevel::grid_for(const Grid& fine) {
    return {(fine.columns + 1) / 2, (fine.rows + 1) / 2, 2 * fine.h};
}

bool CoarseLevel::stays_open(const Grid& fine) {
    return fine.columns % 2 == 0 && fine.rows % 2 == 0;
}

} // namespace whorl::cpu
