#include "method/transport/dirichlet_surfaces.h"

#include "method/simulation.h"

#include <algorithm>
#include <utility>

namespace whorl {
namespace {

/// A surface counts as at least this many cells from a centre, which bounds the stiffness.
constexpr float min_surface_distance = 0.02F;

} // namespace

DirichletSurfaces::Cell DirichletSurfaces::cell_at(const CutCellGeometry& geometry,
                                                   glm::ivec3 at) const {
    const glm::ivec3 last = at + cell_diagonal(geometry.grid());
    float sum = 0;
    for_cells(at, last, [&](glm::ivec3 corner) { sum += geometry.signed_distance(corner); });
    const float distance = sum / (geometry.grid().is_3d() ? 8.0F : 4.0F);
    const std::uint16_t body = geometry.body_at(at, last);
    return {distance, body, geometry.is_solid(at), distance < 3 && values_[body].has_value()};
}

void DirichletSurfaces::add_stencil(const CutCellGeometry& geometry, glm::ivec3 at) {
    const Cell own = cell_at(geometry, at);
    if (own.is_inside()) return stencils_.solid_samples.add({at.x, *values_[own.body], own.body});
    CutSample sample{.x = at.x};
    const auto link = [&](std::uint16_t body, float distance) {
        const float weight = 1 / std::max(distance, min_surface_distance);
        sample.surface_weight += weight;
        sample.speed += (*values_[body] - sample.speed) * (weight / sample.surface_weight);
        links_.push_back({at, body, weight});
    };
    for (int side = 0; side < 2 * geometry.grid().axes(); ++side) {
        const Cell other = cell_at(geometry, geometry.neighbour(at, side));
        const float aperture = geometry.side_aperture(at, side);
        float& weight = sample.face_weights[side];
        if (own.is_solid) { // The inside of an insulated body diffuses by itself.
            weight = static_cast<float>(other.is_solid && !other.is_inside());
        } else if (other.is_inside() && (own.is_fixed || aperture > 0)) {
            weight = 0;
            link(other.body, own.is_fixed && other.distance <= 0
                                 ? own.distance / (own.distance - other.distance)
                                 : 0.5F);
        } else if (own.is_fixed &&
                   aperture == 0) { // A wall thinner than a cell lies along the face.
            weight = 0;
            link(own.body, 0.5F);
        } else {
            weight = own.is_fixed && other.is_fixed ? 1 : aperture;
        }
    }
    if (sample.face_weights != all_open) stencils_.samples.add(sample);
}

void DirichletSurfaces::update(const Solids& solids, std::size_t obstacles,
                               FunctionRef<std::optional<float>(std::size_t)> value_of) {
    bool changed =
        std::exchange(geometry_revision_, solids.geometry_revision) != solids.geometry_revision;
    values_.resize(obstacles);
    for (std::size_t k = 0; k < obstacles; ++k)
        changed |= std::exchange(values_[k], value_of(k)) != value_of(k);
    if (!changed) return;
    ++revision_;
    const Rows rows = rows_of(solids.geometry.grid());
    stencils_.samples.clear(rows), stencils_.solid_samples.clear(rows), links_.clear();
    for (const Row row : rows) {
        for (auto [x, end] = solids.geometry.narrow_band(row); x < end; ++x)
            add_stencil(solids.geometry, row.cell(x));
        stencils_.samples.end_row(), stencils_.solid_samples.end_row();
    }
}

void DirichletSurfaces::integrate_gradient(const Field& field,
                                           FunctionRef<void(std::size_t, double)> add) const {
    const Grid& grid = field.grid();
    const double area_over_h = grid.integral(1) / (grid.h * grid.h);
    const int sides = 2 * grid.axes();
    for (const auto& [cell, body, weight] : links_) {
        const CutSample& sample = *stencils_.samples.find(cell);
        double laplacian = sample.surface_weight * (sample.speed - field[cell]);
        for (int side = 0; side < sides; ++side)
            laplacian +=
                sample.face_weights[side] * (field[cell + toward_side(side)] - field[cell]);
        // Diffusion gives a stiff cell more mass. What that mass takes up does not reach the fluid.
        const double withheld = (1 - 1 / sample.stable_mass(sides)) * laplacian;
        add(body, area_over_h * weight *
                      (*values_[body] - field[cell] - withheld / sample.surface_weight));
    }
}

const DirichletSurfaces& dirichlet_surfaces_of(const Simulation& sim, const Scalar& scalar) {
    std::optional<DirichletSurfaces>& surfaces = sim.derived.dirichlet_surfaces;
    if (!surfaces) surfaces.emplace();
    surfaces->update(*sim.derived.solids, sim.scene.obstacles.size(), [&](std::size_t k) {
        const std::optional<double> value = scalar.spec().value_at(sim.scene.obstacles[k]);
        return value ? std::optional(scalar.offset.stored(*value)) : std::nullopt;
    });
    return *surfaces;
}

} // namespace whorl
