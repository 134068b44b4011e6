#pragma once

#include "base/function_ref.h"
#include "geometry/cut_cells/fluid_regions.h"
#include "method/bodies/surface_piece.h"

#include <limits>
#include <span>
#include <vector>

namespace whorl {

/// Closes the wetted surfaces of the free bodies.
///
/// Where a body is in or near contact, a part of its surface is dry, so a constant pressure would
/// push it, and that constant is arbitrary. The dry part is therefore given a pressure. Between two
/// free bodies that is the mean pressure at the mouths of their gap, which acts on both and so
/// conserves momentum. Against anything else it is the mean pressure on the body's wetted part.
class SurfaceClosure {
public:
    void close(std::vector<SurfacePiece>& pieces, const ByRow<CutCell>& cells,
               const CutCellGeometry& geometry, const FluidRegions& regions,
               std::span<const SurfaceBody> bodies, const BodyCentres& centres);

    /// A free body's velocity and spin, and its area in cells.
    struct FreeMotion {
        Vec3 velocity;
        double spin;
        double cells;
    };
    /// The largest flux that a free body would push into a sealed region if its pieces did not
    /// cancel it, as a piston does. Pockets that are smaller than the body count as dry surface.
    [[nodiscard]] double max_sealed_flux(const FluidRegions& regions,
                                         FunctionRef<FreeMotion(std::size_t)> motion_of) const;

    /// Larger sealed regions count as one with the open ones, so a body between them is a piston.
    /// That suits a liquid, whose pressure has no arbitrary constant.
    double max_closed_cells = std::numeric_limits<double>::infinity();

private:
    [[nodiscard]] int sealed_region_at(const FluidRegions& regions, glm::ivec3 cell) const;

    /// The surface of one free body in one sealed region, or in all of the other regions.
    struct Part {
        int region;
        int next; ///< The body's next part, or −1.
        std::uint16_t body;
        glm::dvec3 area{0};
        double moment = 0;
        double weight = 0;
        bool grounded = false;  ///< It is near a wall or a body that is not free.
        glm::dvec3 unclosed{0}; ///< The area, with that of the gaps added.
        int first_gap = -1;
        int parent_gap = -1; ///< In a spanning tree of the gaps.
        bool reached = false;
    };
    /// The gap between two parts.
    struct Gap {
        std::array<int, 2> parts;
        std::array<int, 2> next; ///< The next gap of each part, or −1.
        glm::dvec3 dry_area{0};  ///< Of the first part. That of the second is its opposite.
        double weight = 0;
    };
    struct Share {
        int index;
        float weight;
        glm::ivec3 cell;
    };

    [[nodiscard]] int part_of(std::uint16_t body, int region);
    [[nodiscard]] int gap_between(int one, int other);
    void find_gaps(const ByRow<CutCell>& cells, const CutCellGeometry& geometry,
                   const FluidRegions& regions, std::span<const SurfaceBody> bodies);
    void sum_parts(std::span<const SurfacePiece> pieces, const CutCellGeometry& geometry,
                   const FluidRegions& regions, std::span<const SurfaceBody> bodies);
    void pass_dry_area_to_roots();

    std::vector<Part> parts_;
    std::vector<int> first_parts_; ///< By body.
    std::vector<Gap> gaps_;
    std::vector<Share> mouths_; ///< The cells of each gap.
    std::vector<Share> wetted_; ///< The part of each piece, or −1.
    std::vector<int> order_;
};

} // namespace whorl
