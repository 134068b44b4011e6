#pragma once

#include "geometry/cut_cells/barriers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"
#include "geometry/cut_cells/solid_extrapolation.h"
#include "method/bodies/body.h"

#include <optional>

namespace whorl {

/// A face that is not all open. What passes it is aperture × the fluid's speed + drift.
struct CutFace {
    int x;
    float aperture;
    float drift; ///< What the body's own motion carries through the rest of it.
};

/// A cell that holds fluid and a piece of a surface.
struct CutCell {
    int x;
    Sides apertures;
    std::uint16_t body;
};

/// All that the stages need to know of the obstacles. It follows from their figures and motions.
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

    /// Returns whether they differ from those that it had.
    bool set_shapes(std::span<const Obstacle> obstacles);
    /// Whether `bodies` are not, or do not move, as in the last `update`.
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
    std::array<ByRow<CutFace>, 3> faces; ///< The last face too; none of the box's walls.
    ByRow<CutCell> cells;
    std::array<CutSamples, 3> velocity;
    SolidExtrapolation extrapolation; ///< Empty unless a body is `displacing`.
    std::optional<Barriers> barriers; ///< If a scheme traces back. A body that moves is none.
    double max_speed = 0;             ///< The largest speed in a body.
    bool displacing = false;          ///< Some body pushes fluid aside.
    bool inflow_blocked = false;
    std::uint64_t revision = 0; ///< Counts the calls of `update`.

private:
    /// Without what changes nothing: the turn of a round body, and z in 2D.
    [[nodiscard]] Motion motion_of(const Body& body, std::size_t index) const;
    [[nodiscard]] bool displaces(std::uint16_t body) const;
    [[nodiscard]] Vec3 speed_at(std::uint16_t body, Vec3 at, bool with_spin) const;
    void shut_blocked_inflows(const FluidRegions& regions);
    void list_faces(int axis);
    void list_cells();

    Setup setup_;
    CutSamples fine_scalar_cuts_;
    CutSamples coarse_scalar_cuts_;
    std::vector<SignedDistance> sdfs_;
    std::vector<double> thicknesses_;
    std::vector<Motion> motions_; ///< Empty if the figures have not been placed.
};

} // namespace whorl
