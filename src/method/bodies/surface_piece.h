#pragma once

#include "geometry/cut_cells/cut_cell_view.h"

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
    bool near_other = false;
    float share = 0;
    /// In a narrow gap at a wall of the box, the part of each component of that velocity that acts.
    glm::vec3 acting{1};

    /// The area vector of the surface, as far as it acts.
    [[nodiscard]] glm::vec3 area() const {
        return acting * glm::vec3(apertures[0] - apertures[1], apertures[2] - apertures[3],
                                  apertures[4] - apertures[5]);
    }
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

/// What the projection needs to know of a body.
struct SurfaceBody {
    bool round;
    bool free;
    bool displaces;
};

} // namespace whorl
