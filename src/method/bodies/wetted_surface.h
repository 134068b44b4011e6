#pragma once

#include "method/bodies/surface_closure.h"

#include <span>
#include <vector>

namespace whorl {

/// The surfaces of the bodies, as the projection sees them.
///
/// Where two surfaces close on each other, the exact flow leaves the gap at a speed that grows
/// without bound, and the grid cannot resolve the viscous film that would hold them apart. In a gap
/// of under 2½ cells both surfaces are therefore taken to move at their mean velocity, more so as
/// it narrows, and the fluid in it is lost and not squeezed out.
class WettedSurface {
public:
    /// It must follow each update of the geometry.
    void update(const CutCellGeometry& geometry, const FluidRegions& regions,
                const std::array<bool, max_sides>& open_sides, std::span<const SurfaceBody> bodies,
                const BodyCentres& centres);

    ByRow<CutCell> cells;
    std::vector<SurfacePiece> pieces;
    SurfaceClosure closure;

private:
    template <int Axes>
    void list_cells(CutCellView<Axes> view, const CutCellGeometry& geometry,
                    const std::array<bool, max_sides>& open_sides,
                    std::span<const SurfaceBody> bodies);
};

} // namespace whorl
