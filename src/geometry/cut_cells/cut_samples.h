#pragma once

#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"

#include <algorithm>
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
    glm::vec2 arm{0};       ///< From the body's centre to the sample, as a length.
    float lever = 0;        ///< The component's velocity at the surface for each unit of the spin.
    float normal_lever = 0; ///< See `normal_lever_of`.
    /// The body's velocity at the sample itself, as if the body reached that far.
    glm::vec3 rigid_velocity{0};
    float spin_speed = 0; ///< The part of that which comes from the spin, along the component.
    /// The open part of each side of the control volume, through which momentum is advected. It is
    /// more than the face weight, so the fluxes agree with those that the projection balances.
    PerSide apertures = all_open;
    glm::vec3 swept_area{0}; ///< The low side's aperture less the high side's, along each axis.
    /// The neighbour's weight in the flux that the body's own motion carries through a side.
    PerSide swept_weights{};

    [[nodiscard]] float total_face_weight(int sides) const {
        return std::accumulate(face_weights.begin(), face_weights.begin() + sides, 0.0F);
    }
    /// The sample's volume, increased in a small cut cell so that diffusion is no stiffer there
    /// than in open fluid.
    [[nodiscard]] float stable_mass(int sides) const {
        return std::max(open_fraction, (surface_weight + 2 * total_face_weight(sides)) * 0.5F /
                                           static_cast<float>(sides));
    }
};

/// A sample of the velocity inside a solid, which takes the body's velocity.
struct SolidSample {
    int x;
    float speed;
    std::uint16_t body = 0;
    float lever = 0;
};

/// A component of the velocity, for each unit of spin, at `arm` from the centre of rotation. It is
/// also the torque of a unit force along that axis.
[[nodiscard]] inline float lever_of(glm::vec2 arm, int axis) {
    return axis == 0 ? -arm.y : axis == 1 ? arm.x : 0;
}

/// The unit normal, into the fluid, of the surface that is nearest to the low face of a cell.
[[nodiscard]] glm::vec3 surface_normal(const CutCellGeometry& geometry, glm::ivec3 cell, int axis);

/// The torque of the part of a unit force along `axis` that is along a surface's normal. Without
/// friction, only that part can turn a body.
[[nodiscard]] inline float normal_lever_of(glm::vec2 arm, glm::vec3 normal, int axis) {
    return normal[axis] * (arm.x * normal.y - arm.y * normal.x);
}

/// The samples of one field that need a correction after the kernels, which ignore solids.
struct CutSamples {
    ByRow<CutSample> samples;
    ByRow<SolidSample> solid_samples;

    void impose_body_velocity(Field& field, Row row) const {
        for (const SolidSample& solid : solid_samples.row(row))
            field.row(row)[solid.x] = solid.speed;
    }
};

/// Finds the stencils of one velocity component, with a no-slip condition on the solids, wherever
/// the geometry's last update has changed them. Their speeds are still to be set.
void update_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int axis,
                          bool staggered, const BodyCentres& bodies);

/// Finds those of a scalar on a grid `scale` times finer, with no flux into the solids (Neumann).
void find_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale);
/// The same, only where the last update has changed them.
void update_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale);

} // namespace whorl
