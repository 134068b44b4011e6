#include "method/liquid/container.h"

#include "method/liquid/particles.h"
#include "method/liquid/samples.h"

#include <utility>

namespace whorl::liquid {
namespace {

float open_share_around(const CutCellGeometry& geometry, const Field& field, glm::ivec2 cell) {
    float sum = 0;
    for (int j = 0; j < 4; ++j)
        for (int i = 0; i < 4; ++i) {
            const glm::vec2 site = site_in_box(field, 2 * cell + glm::ivec2(i - 1, j - 1));
            sum += site_weights[i] * site_weights[j] *
                   open_share_of_site(solid_distance(geometry, (site + 0.5F) * site_spacing));
        }
    return sum;
}

} // namespace

float solid_distance(const CutCellGeometry& geometry, glm::vec2 at) {
    const glm::ivec2 cell =
        glm::clamp(glm::ivec2(at), glm::ivec2(0), glm::ivec2(geometry.grid().counts()) - 1);
    const glm::vec2 fraction = at - glm::vec2(cell);
    const auto along = [&](int y) {
        return glm::mix(geometry.signed_distance({cell.x, y, 0}),
                        geometry.signed_distance({cell.x + 1, y, 0}), fraction.x);
    };
    return glm::mix(along(cell.y), along(cell.y + 1), fraction.y);
}

float open_volume(const std::optional<Solids>& solids, glm::ivec2 cell) {
    if (!solids || solids->geometry.signed_distance({cell, 0}) > 1.5F) return 1;
    float sum = 0;
    for (const float y : {0.25F, 0.75F})
        for (const float x : {0.25F, 0.75F})
            sum += open_share_of_site(
                solid_distance(solids->geometry, glm::vec2(cell) + glm::vec2(x, y)));
    return site_volume * sum;
}

Container::Container(const Discretization& setup)
    : apertures{Field(setup.flow, setup.neumann_boundary()),
                Field(setup.flow, setup.neumann_boundary())},
      open(apertures[0]), pressure_boundary_(setup.pressure_boundary) {
    apertures[0].add(1), apertures[1].add(1), open.add(1);
    close_edges();
}

bool Container::update(const Solids& solids) {
    if (std::exchange(geometry_revision_, solids.geometry_revision) == solids.geometry_revision)
        return false;
    constexpr float beyond = 2.2F; // From a cell's first corner, beyond all of its sites.
    constexpr float min_open = 0.02F;
    const CutCellGeometry& geometry = solids.geometry;
    const int columns = open.columns();
    for (int y = 0; y <= open.rows(); ++y) {
        for (int x = 0; x < columns; ++x) apertures[1].row(y)[x] = geometry.aperture(1, x, y);
        if (y == open.rows()) break;
        for (int x = 0; x <= columns; ++x) apertures[0].row(y)[x] = geometry.aperture(0, x, y);
        std::fill_n(open.row(y), columns, 1.0F);
        for (auto [x, end] = geometry.narrow_band(y); x < end; ++x) {
            if (geometry.signed_distance({x, y, 0}) > beyond) continue;
            open.row(y)[x] = geometry.is_solid({x, y, 0})
                                 ? 0
                                 : std::max(open_share_around(geometry, open, {x, y}), min_open);
        }
    }
    open.fill_ghosts();
    close_edges();
    return true;
}

void Container::close_edges() {
    for (int side = 0; side < 4; ++side) {
        Field& faces = apertures.at(side / 2);
        if (!pressure_boundary_[side / 2].periodic && !pressure_boundary_.is_dirichlet(side))
            for_faces_on(side, faces.grid(), [&](glm::ivec3 face) { faces[face] = 0; });
    }
    wrap_ghosts(apertures[0]), wrap_ghosts(apertures[1]);
}

} // namespace whorl::liquid
