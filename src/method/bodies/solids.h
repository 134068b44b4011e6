#pragma once

#include "geometry/cut_cells/barriers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"
#include "geometry/cut_cells/solid_extrapolation.h"
#include "method/bodies/body.h"

#include <optional>

namespace whorl {

/// A face that a solid covers in part or whole. Its face flux is aperture × u + solid_flux.
struct CutFace {
    int x;
    float aperture;
    float solid_flux; ///< (1 − aperture) × the body's velocity normal to the face.
};

/// A cell that contains both fluid and a piece of a body's surface.
struct CutCell {
    int x;
    PerSide apertures;
    std::uint16_t body;
};

/// The obstacles, discretised on the grid by a cut-cell method. All of it is derived from their
/// signed distances and their motions, and is rebuilt when those change.
class Solids {
public:
    struct Setup {
        Grid grid;
        Boundary pressure_boundary;
        std::array<bool, max_sides> open_sides;
        bool staggered;
        bool needs_barriers;
        int fine_scale;          ///< How many times finer the fine grid is.
        bool has_coarse_scalars; ///< Some scalar is on the pressure's grid.
    };
    explicit Solids(const Setup& setup);

    void set_shapes(std::span<const Obstacle> obstacles);
    /// Whether a body's pose or velocity has changed since the last `update`.
    [[nodiscard]] bool is_stale(std::span<const Body> bodies) const;
    void update(std::span<const Body> bodies, FluidRegions& regions);

    /// For a scalar on `grid`, which is the fine grid or the pressure's.
    [[nodiscard]] const CutSamples& scalar_cuts(const Grid& grid) const {
        return grid == setup_.grid ? coarse_scalar_cuts_ : fine_scalar_cuts_;
    }
    [[nodiscard]] const Barriers* barriers_if_any() const {
        return barriers ? &*barriers : nullptr;
    }

    CutCellGeometry geometry;
    std::array<ByRow<CutFace>, 3> faces; ///< By axis. The box's walls are left out.
    ByRow<CutCell> cells;
    std::array<CutSamples, 3> velocity; ///< The no-slip condition, for each component.
    SolidExtrapolation extrapolation;   ///< Empty unless a body is `displacing`.
    std::optional<Barriers> barriers;   ///< Only for schemes with a backtrace.
    double max_speed = 0;               ///< The largest |u| + |v| + |w| of any body.
    bool displacing = false;            ///< Some body pushes fluid aside.
    bool inflow_blocked = false;
    std::uint64_t revision = 0; ///< Counts the calls of `update`.

private:
    /// The body's motion without the parts that have no effect: a circle's angle, and z in 2D.
    [[nodiscard]] Motion motion_of(const Body& body, std::size_t index) const;
    [[nodiscard]] bool displaces(std::uint16_t body) const;
    [[nodiscard]] Vec3 velocity_at(std::uint16_t body, Vec3 at, bool with_spin) const;
    void close_blocked_inflows(const FluidRegions& regions);
    void list_faces(int axis);
    void list_cells();

    Setup setup_;
    CutSamples fine_scalar_cuts_;
    CutSamples coarse_scalar_cuts_;
    std::vector<SignedDistance> sdfs_;
    std::vector<double> thicknesses_;
    std::vector<Motion> motions_; ///< As of the last `update`; empty after new shapes.
};

} // namespace whorl
