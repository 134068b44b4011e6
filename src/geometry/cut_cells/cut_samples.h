#pragma once

#include "base/function_ref.h"
#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"

namespace whorl {

/// A sample of a field that a solid is near. Diffusion gives it
/// Σ link × (neighbour − own) + wall × (speed − own), where an ordinary sample has links of 1.
struct CutSample {
    int x = 0;
    Sides links = all_open;
    float open = 1; ///< The share of it that is fluid.
    float wall = 0;
    float speed = 0; ///< The body's.
    std::uint16_t body = 0;
    /// A speed. Where a surface moves, central fluxes could feed on that. They are held to the
    /// body's speed at the rate churn / h, as upwinding would.
    float churn = 0;
};

/// A sample of the velocity inside a solid, and so the body's.
struct SolidSample {
    int x;
    float speed;
};

/// The samples of one field that the kernels, which know no solids, get wrong.
struct CutSamples {
    ByRow<CutSample> samples;
    ByRow<SolidSample> pins;

    void pin_row(Field& field, Row row) const {
        for (const SolidSample& pin : pins.row(row)) field.row(row)[pin.x] = pin.speed;
    }
};

/// A body's velocity at a point that is given in cells.
using BodySpeed = FunctionRef<Vec3(std::uint16_t, Vec3)>;

/// For a component of the velocity, which sticks to the solids.
void cut_velocity(CutSamples& cuts, const CutCellGeometry& geometry, int axis, bool staggered,
                  BodySpeed speed, FunctionRef<bool(std::uint16_t)> displaces);

/// For ink or heat, on a grid `scale` times finer. None passes a solid's surface.
void cut_scalar(CutSamples& cuts, const CutCellGeometry& geometry, int scale);

} // namespace whorl
