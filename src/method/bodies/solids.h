#pragma once

#include "geometry/cut_cells/barriers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"
#include "method/bodies/body.h"
#include "method/bodies/wetted_surface.h"

#include <glm/vec4.hpp>

#include <optional>

namespace whorl {

/// A face that a solid covers in part or whole. Its face flux is aperture × u + solid_flux.
struct CutFace {
    int x;
    float aperture;
    float solid_flux; ///< (1 − aperture) × the body's velocity normal to the face.
    std::uint16_t body = 0;
    float lever = 0; ///< At the centroid of the covered part.
};

/// The obstacles, discretised on the grid by a cut-cell method. All of it is derived from their
/// signed distances and their motions. Only the cells around the bodies that move are cut again.
class Solids {
public:
    struct Setup {
        Grid grid;
        Boundary pressure_boundary;
        std::array<bool, max_sides> open_sides;
        std::array<bool, max_sides> far_sides;
        bool staggered;
        bool needs_barriers;
        int fine_scale;          ///< How many times finer the grid of a diffusing scalar is.
        bool has_coarse_scalars; ///< Some scalar diffuses on the pressure's grid.
        bool in_liquid;          ///< Thin bodies at rest then get their `margin` too.
    };
    explicit Solids(const Setup& setup);

    void set_shapes(std::span<const Obstacle> obstacles);
    /// Whether the cells must be cut again for these bodies.
    [[nodiscard]] bool has_moved(std::span<const Body> bodies) const;
    /// Brings everything up to date with the bodies. Returns whether anything has changed.
    bool update(std::span<const Body> bodies, FluidRegions& regions);

    [[nodiscard]] const SignedDistance& shape(std::size_t body) const { return bodies_[body].sdf; }
    [[nodiscard]] bool is_round(std::size_t body) const { return bodies_[body].round; }
    /// Whether a body pushes fluid aside, or may do so at any time because it is free.
    [[nodiscard]] bool displaces(std::size_t body) const { return bodies_[body].displaces; }
    /// The length by which a thin body is thickened while it `displaces` fluid. Its apertures then
    /// vary continuously, where those of a stepped outline would jump by whole faces.
    [[nodiscard]] double margin(std::size_t body) const {
        return displaces(body) || setup_.in_liquid ? bodies_[body].margin : 0;
    }
    /// Whether a body that displaces fluid, and that is round or too small to divide the box, is
    /// within `cells` of a corner.
    [[nodiscard]] bool is_near_compact_moving_body(glm::ivec3 corner, float cells) const;
    /// A bound of |u| + |v| + |w| on the part of a body that is in the box, were it to move so.
    [[nodiscard]] double speed_bound(std::size_t body, const Motion& motion) const;
    /// The vector from a body's centre, or its nearest periodic image, to a position in cells.
    [[nodiscard]] Vec2 arm(std::size_t body, Vec2 at) const { return centres_.arm(body, at); }

    /// For a scalar that diffuses on `grid`, which is the fine grid or the pressure's.
    [[nodiscard]] const CutSamples& scalar_cuts(const Grid& grid) const {
        return grid == setup_.grid ? coarse_scalar_cuts_ : fine_scalar_cuts_;
    }
    [[nodiscard]] const Barriers* barriers_if_any() const {
        return barriers ? &*barriers : nullptr;
    }

    CutCellGeometry geometry;
    std::array<ByRow<CutFace>, 3> faces; ///< By axis. The box's walls are left out.
    WettedSurface surface;
    std::array<CutSamples, 3> velocity; ///< The no-slip condition, for each component.
    std::optional<Barriers> barriers;   ///< Only for schemes with a backtrace.
    double max_speed = 0;               ///< The largest `speed_bound` of any body.
    bool displacing = false;            ///< Some body `displaces` fluid.
    bool inflow_blocked = false;
    std::uint64_t revision = 0;          ///< Counts the updates that changed anything.
    std::uint64_t geometry_revision = 0; ///< Counts those that cut the cells again.

private:
    struct GridBody {
        SignedDistance sdf;
        bool round;
        bool free;
        bool has_formula;
        double margin;
        bool compact; ///< It is round, or too small to divide the box.
        // These are as of the last update.
        Motion motion{};
        bool displaces = false;
        double reach = 0; ///< The longest arm of any of its cut samples.
    };

    /// The body's motion without the parts that have no effect: a circle's angle, and z in 2D.
    [[nodiscard]] Motion motion_of(const Body& body, std::size_t index) const;
    [[nodiscard]] bool would_displace(const Body& body, std::size_t index) const;
    void add_bodies(bool those_that_displace);
    void cut_cells(bool keeps_background, FluidRegions& regions);
    void find_barriers();
    void close_blocked_inflows(const FluidRegions& regions);
    [[nodiscard]] bool is_on_wall(int axis, glm::ivec3 face) const;
    template <int Axes, int Axis>
    void list_faces(CutCellView<Axes> view, std::integral_constant<int, Axis> axis);
    template <int Axis>
    void set_component_speeds();
    void set_speeds();

    Setup setup_;
    CutSamples fine_scalar_cuts_;
    CutSamples coarse_scalar_cuts_;
    std::vector<GridBody> bodies_;
    BodyCentres centres_;
    std::vector<glm::vec4> velocities_; ///< Each body's u, v, w and spin.
    std::vector<SurfaceBody> surface_bodies_;
    bool is_cut_ = false; ///< The cells have been cut for the present shapes.
};

} // namespace whorl
