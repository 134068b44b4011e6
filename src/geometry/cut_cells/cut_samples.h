#pragma once

#include "base/function_ref.h"
#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"

#include <numeric>

namespace whorl {

/// The stencil of a sample beside a solid. Its discrete Laplacian, times h², is
///
///     Σ face_weight × (neighbour − own) + surface_weight × (speed − own).
///
/// The last term is the no-slip (Dirichlet) condition. The defaults are those of open fluid.
struct CutSample {
    int x = 0;
    PerSide face_weights = all_open;
    float open_fraction = 1;
    float surface_weight = 0;
    float speed = 0; ///< The body's velocity component at the surface.
    std::uint16_t body = 0;
    /// Beside a moving surface, central fluxes could gain energy. The sample is therefore damped
    /// toward the body's velocity at the rate upwind_speed / h, as upwinding would.
    float upwind_speed = 0;

    [[nodiscard]] float total_face_weight(int sides) const {
        return std::accumulate(face_weights.begin(), face_weights.begin() + sides, 0.0F);
    }
};

/// A sample of the velocity inside a solid, which takes the body's velocity.
struct SolidSample {
    int x;
    float speed;
};

/// The samples of one field that need a correction after the kernels, which ignore solids.
struct CutSamples {
    ByRow<CutSample> samples;
    ByRow<SolidSample> solid_samples;

    void impose_body_velocity(Field& field, Row row) const {
        for (const auto& [x, speed] : solid_samples.row(row)) field.row(row)[x] = speed;
    }
};

/// Finds the stencils of one velocity component, with a no-slip condition on the solids.
/// `speed` gives a body's velocity at a position in cells.
void find_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int axis, bool staggered,
                        FunctionRef<Vec3(std::uint16_t, Vec3)> speed,
                        FunctionRef<bool(std::uint16_t)> displaces);

/// Finds those of a scalar on a grid `scale` times finer, with no flux into the solids (Neumann).
void find_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale);

} // namespace whorl
