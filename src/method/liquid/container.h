#pragma once

#include "method/bodies/solids.h"
#include "method/discretization.h"

#include <array>

namespace whorl::liquid {

/// The space that the edges of the box and the solids leave to a liquid, as fields.
struct Container {
    explicit Container(const Discretization& setup);

    /// Follows the cut cells, if they have changed. Returns whether they had.
    bool update(const Solids& solids);

    /// Of the faces through which the pressure acts. A wall and an inflow have none.
    std::array<Field, 2> apertures;
    /// The open share of the space around each cell's centre, with the weights of the particles'
    /// density. It is zero exactly in the solid cells.
    Field open;

private:
    void close_edges();

    Boundary pressure_boundary_;
    std::uint64_t geometry_revision_ = 0;
};

/// The signed distance to the solids, in cells, interpolated between the corners of the grid.
[[nodiscard]] float solid_distance(const CutCellGeometry& geometry, glm::vec2 at);

/// The share of a site of the particles' lattice that is open, at a signed `distance` in cells.
[[nodiscard]] inline float open_share_of_site(float distance) {
    return std::clamp(0.5F + 2 * distance, 0.0F, 1.0F);
}

/// The share of a cell that no solid covers.
[[nodiscard]] float open_volume(const std::optional<Solids>& solids, glm::ivec2 cell);

/// The weights with which four sites in a row count for the centre of the cell between them.
inline constexpr std::array site_weights{0.125F, 0.375F, 0.375F, 0.125F};

/// The site with these indices, mirrored or wrapped into the box.
[[nodiscard]] inline glm::ivec2 site_in_box(const Field& field, glm::ivec2 site) {
    return {field.boundary().x.wrap_or_clamp(site.x, 2 * field.columns()),
            field.boundary().y.wrap_or_clamp(site.y, 2 * field.rows())};
}

} // namespace whorl::liquid
