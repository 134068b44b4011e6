#pragma once

#include "geometry/cut_cells/cut_cell_geometry.h"
#include "geometry/polyline.h"

#include <vector>

namespace whorl {

/// The outlines of one body in one layer of corners, in cells, with the solid on their right. One
/// that neither the box nor another body cuts off is closed, and begins at its leftmost point.
[[nodiscard]] std::vector<Polyline> outlines_of(const CutCellGeometry& geometry, std::size_t body,
                                                int layer);

} // namespace whorl
