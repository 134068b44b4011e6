#include "cpu/advect/remap_space.h"

namespace whorl::cpu {
namespace {

Grid prepared_rows(const Grid& grid, int threads) {
    return {grid.columns + 2 * RemapSpace::margin, RemapSpace::rows_per_thread * threads};
}

// A field that the layout does not need has one cell.
Grid widened_grid(const Layout& layout, const Grid& grid) {
    return grid == layout.flow ? Grid{1, 1}
                               : Grid{grid.columns, layout.flow.rows, 0, layout.flow.layers};
}

bool borrows_shifts(const Layout& layout, const Grid& grid) {
    return grid.is_3d() && layout.staggered && grid == layout.flow;
}

} // namespace

RemapSpace::RemapSpace(const Layout& layout, const Grid& grid, int threads)
    : widened(widened_grid(layout, grid)),
      shifts(borrows_shifts(layout, grid) ? Velocity() : layout.make_face_velocity(grid)),
      prepared(prepared_rows(grid, threads)) {}

std::size_t RemapSpace::bytes(const Layout& layout, const Grid& grid, int threads) {
    return Field::bytes(widened_grid(layout, grid)) +
           (borrows_shifts(layout, grid) ? 0 : grid.axes()) * Field::bytes(grid) +
           Field::bytes(prepared_rows(grid, threads));
}

} // namespace whorl::cpu
