#include "cpu/advection/remap_space.h"

namespace whorl::cpu {
namespace {

Grid prepared_rows(const Grid& grid, int threads) {
    return {grid.columns + 2 * RemapSpace::margin, RemapSpace::rows_per_thread * threads};
}

// A field that is not needed has one cell.
Grid widened_grid(const Grid& flow, const Grid& grid) {
    return grid == flow ? Grid{1, 1} : Grid{grid.columns, flow.rows, 0, flow.layers};
}

} // namespace

RemapSpace::RemapSpace(const Grid& flow, const Grid& grid, Velocity face_fields, int threads)
    : widened(widened_grid(flow, grid)), shifts(std::move(face_fields)),
      prepared(prepared_rows(grid, threads)) {}

} // namespace whorl::cpu
