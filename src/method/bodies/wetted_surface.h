#pragma once

#include "geometry/cut_cells/fluid_regions.h"

#include <span>
#include <vector>

namespace whorl {

/// A cell that contains both fluid and a piece of a body's surface.
struct CutCell {
    int x;
    PerSide apertures;
    std::uint16_t body;
    /// The moment of the surface's area vector about the cell's centre, in cells.
    float moment = 0;
    /// In a narrow gap, the body across it, and its share in the surface's velocity.
    std::uint16_t other = 0;
    float share = 0;
    /// In a narrow gap at a wall of the box, the part of each component of that velocity that acts.
    glm::vec3 acting{1};
};

/// One term of the matrix J that joins the pressure to the bodies. The body draws the volume
/// (area · velocity + moment × spin) × a face's area out of the cell each second, and the cell's
/// pressure p gives it the force p × area and the torque p × moment, times a face's area.
struct SurfacePiece {
    glm::ivec3 cell;
    std::uint16_t body;
    glm::vec3 area; ///< The difference between the apertures of opposite faces.
    float moment;   ///< About the body's centre, as a length.
    float flux = 0; ///< area · velocity + moment × spin.
};

/// The surfaces of the bodies, as the projection sees them.
///
/// Where two surfaces close on each other, the exact flow leaves the gap at a speed that grows
/// without bound, and the grid cannot resolve the viscous film that would hold them apart. In a gap
/// of under 2½ cells both surfaces are therefore taken to move at their mean velocity, more so as
/// it narrows, and the fluid in it is lost and not squeezed out.
class WettedSurface {
public:
    struct BodyInfo {
        bool round;
        bool free;
        bool displaces;
    };

    /// It must follow each update of the geometry.
    void update(const CutCellGeometry& geometry, const FluidRegions& regions,
                const std::array<bool, max_sides>& open_sides, std::span<const BodyInfo> bodies,
                const BodyCentres& centres);

    ByRow<CutCell> cells;
    std::vector<SurfacePiece> pieces;

private:
    /// The pieces of one free body in one sealed region, or in all of the others.
    struct Group {
        int region;
        int next; ///< The body's next group, or −1.
        glm::dvec3 area{0};
        double moment = 0;
        double weight = 0;
    };

    template <int Axes>
    void list_cells(CutCellView<Axes> view, const CutCellGeometry& geometry,
                    const std::array<bool, max_sides>& open_sides,
                    std::span<const BodyInfo> bodies);
    void close_free_surfaces(const CutCellGeometry& geometry, const FluidRegions& regions,
                             std::span<const BodyInfo> bodies);

    std::vector<Group> groups_;
    std::vector<int> first_groups_;                  ///< By body.
    std::vector<std::pair<int, float>> memberships_; ///< Each piece's group and weight.
};

} // namespace whorl
