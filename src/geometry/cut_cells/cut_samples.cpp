#include "geometry/cut_cells/cut_samples.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// The geometry of one component's samples. Each stands for the fluid part of a face or a cell.
class SampleGeometry {
public:
    SampleGeometry(const CutCellGeometry& geometry, int axis, bool staggered)
        : geometry_(geometry), axis_(axis), staggered_(staggered),
          span_(staggered ? geometry.span_of_face(axis) : cell_diagonal(geometry.grid())) {}

    [[nodiscard]] int sides() const { return 2 * geometry_.grid().axes(); }
    /// The step from a sample's first corner to its last.
    [[nodiscard]] glm::ivec3 span() const { return span_; }

    [[nodiscard]] float open(glm::ivec3 at) const {
        return staggered_ ? geometry_.aperture(axis_, at) : geometry_.open_fraction(at);
    }

    /// The centroid of the fluid part, relative to the sample. It is known only for faces.
    [[nodiscard]] Vec3 centroid(glm::ivec3 at) const {
        return staggered_ && open(at) > 0 && open(at) < 1 ? geometry_.open_centroid(axis_, at)
                                                          : Vec3(0);
    }

    /// The approximate distance from the surface to that centroid.
    [[nodiscard]] float wall_distance(glm::ivec3 at) const {
        const glm::ivec3 step = cell_diagonal(geometry_.grid());
        float sum = 0;
        for_cells(glm::ivec3(0), step, [&](glm::ivec3 corner) {
            sum += std::max(geometry_.signed_distance(at + corner * span_), 0.0F);
        });
        return sum / (step.z == 0 ? 4.0F : 8.0F);
    }

    [[nodiscard]] glm::ivec3 neighbour(glm::ivec3 at, int side) const {
        const int along = side / 2;
        const AxisBoundary& axis = geometry_.boundary()[along];
        const int cells = geometry_.grid().counts()[along];
        at += toward_side(side);
        at[along] =
            axis.wrap_or_clamp(at[along], cells + (span_[along] == 0 && !axis.periodic ? 1 : 0));
        return at;
    }

    /// The weight is symmetric, so that what one sample loses its neighbour gains.
    [[nodiscard]] float face_weight(glm::ivec3 at, int side) const {
        const float shared = std::min(open(at), open(neighbour(at, side)));
        if (!staggered_) return std::min(shared, geometry_.side_aperture(at, side));
        const glm::ivec3 corner = at + glm::max(toward_side(side), 0);
        if (side / 2 == axis_) return shared;
        // Two faces meet in a corner, or in 3D along an edge.
        const glm::ivec3 far_end = corner + span_ - step_along(side / 2);
        const auto is_solid = [&](glm::ivec3 end) { return geometry_.signed_distance(end) <= 0; };
        return is_solid(corner) && is_solid(far_end) ? 0 : shared;
    }

    /// The open fraction of a side of the sample's control volume.
    [[nodiscard]] float side_aperture(glm::ivec3 at, int side) const {
        const float own = geometry_.side_aperture(at, side);
        if (!staggered_) return own;
        return (own + geometry_.side_aperture(geometry_.neighbour(at, 2 * axis_), side)) / 2;
    }

    [[nodiscard]] bool is_cut(glm::ivec3 at) const {
        for (int side = 0; side < sides(); ++side)
            if (face_weight(at, side) != 1) return true;
        return false;
    }

private:
    const CutCellGeometry& geometry_;
    int axis_;
    bool staggered_;
    glm::ivec3 span_;
};

/// The surface weight is chosen so that a linear shear profile has a zero Laplacian. That puts the
/// no-slip condition at the true surface, to second order. In a gap about a cell wide the wall
/// distance says little, so the weight is at least half of what the face weights have lost.
CutSample cut_sample(const SampleGeometry& samples, glm::ivec3 at) {
    CutSample sample{.x = at.x, .open_fraction = samples.open(at)};
    const float wall_distance = samples.wall_distance(at);
    float difference = 0;
    float lost = 0;
    for (int side = 0; side < samples.sides(); ++side) {
        const float weight = sample.face_weights[side] = samples.face_weight(at, side);
        difference += weight * (samples.wall_distance(samples.neighbour(at, side)) - wall_distance);
        lost += sample.open_fraction - weight;
        if (weight == 0) continue;
        // The value on the side is interpolated between the centroids of the two samples.
        const float both = sample.open_fraction + samples.open(samples.neighbour(at, side));
        const float aperture = std::min(samples.side_aperture(at, side), both);
        sample.swept_area[side / 2] += side % 2 == 0 ? aperture : -aperture;
        sample.swept_weights[side] = aperture * sample.open_fraction / both - weight / 2;
    }
    sample.surface_weight = std::max(difference / std::max(wall_distance, 1e-3F), lost / 2);
    return sample;
}

/// The point, relative to the sample, at which the body's velocity is taken. It is chosen so that
/// rigid rotation with the body has a zero Laplacian, and is close to the nearest surface point.
Vec3 surface_point(const SampleGeometry& samples, glm::ivec3 at, const CutSample& sample) {
    const Vec3 own = samples.centroid(at);
    Vec3 moment(0);
    for (int side = 0; side < samples.sides(); ++side)
        moment += double{sample.face_weights[side]} *
                  (Vec3(toward_side(side)) + samples.centroid(samples.neighbour(at, side)) - own);
    return own - glm::clamp(moment / std::max<double>(sample.surface_weight, 1e-6), -2.0, 2.0);
}

// The inside of a solid diffuses separately, so only the cells at its surface are listed.
void list_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale, bool anew) {
    const Grid& grid = geometry.grid();
    const auto face_weight = [&](glm::ivec3 cell, int side) {
        const float aperture = geometry.side_aperture(cell, side);
        if (aperture > 0 || !geometry.is_solid(cell)) return aperture;
        const glm::ivec3 next = geometry.neighbour(cell, side);
        const bool at_edge = next == cell && !geometry.boundary()[side / 2].periodic;
        return !at_edge && geometry.is_solid(next) ? 1.0F : 0.0F;
    };
    const Rows rows = rows_of({0, grid.rows * scale, 0, grid.layers * scale});
    cuts.samples.clear(rows);
    cuts.solid_samples.clear(rows);
    for (const Row fine : rows) {
        const Row row(fine.y / scale, fine.z / scale);
        const glm::ivec3 within = fine.cell(0) % scale;
        const Span cells = anew ? geometry.narrow_band(row) : geometry.changed_in_band(row);
        const Span coarse = anew ? Span{0, grid.columns} : geometry.changed(row);
        const Span changed{coarse.begin * scale, coarse.end * scale};
        cuts.samples.begin_row(fine, changed);
        for (int x = cells.begin; x < cells.end; ++x) {
            if (geometry.signed_distance(row.cell(x)) > 3) continue;
            PerSide weights = all_open;
            for (int side = 0; side < 2 * grid.axes(); ++side)
                if (side < 2 || within[side / 2] == side % 2 * (scale - 1))
                    weights[side] = face_weight(row.cell(x), side);
            for (int i = 0; i < scale && weights != all_open; ++i) {
                PerSide own = weights;
                if (i > 0) own[0] = 1;
                if (i < scale - 1) own[1] = 1;
                if (own != all_open) cuts.samples.add({x * scale + i, own});
            }
        }
        cuts.samples.end_row(fine, changed);
        cuts.solid_samples.end_row();
    }
}

} // namespace

// It is the gradient of the signed distance, by central differences about the face's centre.
glm::vec3 surface_normal(const CutCellGeometry& geometry, glm::ivec3 cell, int axis) {
    const glm::ivec3 span = geometry.span_of_face(axis);
    const glm::ivec3 before = geometry.neighbour(cell, 2 * axis);
    glm::vec3 gradient(0);
    for_cells(glm::ivec3(0), span, [&](glm::ivec3 corner) {
        gradient += glm::vec3(2 * corner - span) * geometry.signed_distance(cell + corner);
        gradient[axis] += (geometry.signed_distance(cell + corner + step_along(axis)) -
                           geometry.signed_distance(before + corner)) /
                          4;
    });
    return gradient / std::max(glm::length(gradient), 1e-3F);
}

void update_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int axis,
                          bool staggered, FunctionRef<Vec2(std::uint16_t, Vec2)> arm) {
    const SampleGeometry samples(geometry, axis, staggered);
    const Rows rows = rows_of(geometry.grid());
    cuts.samples.clear(rows);
    cuts.solid_samples.clear(rows);
    for (const Row row : rows) {
        const Span changed = geometry.changed(row);
        cuts.samples.begin_row(row, changed);
        cuts.solid_samples.begin_row(row, changed);
        for (auto [x, end] = geometry.changed_in_band(row); x < end; ++x) {
            const glm::ivec3 at = row.cell(x);
            if (geometry.signed_distance(at) > 3) continue;
            if (staggered && at[axis] == 0 && !geometry.boundary()[axis].periodic) continue;
            const bool solid = samples.open(at) == 0;
            if (!solid && !samples.is_cut(at)) continue;
            const std::uint16_t body = geometry.body_at(at, at + samples.span());
            const Vec2 own = arm(body, Vec3(at) + Vec3(samples.span()) / 2.0);
            if (solid) {
                cuts.solid_samples.add({x, 0, body, lever_of(own, axis)});
                continue;
            }
            CutSample sample = cut_sample(samples, at);
            const double h = geometry.grid().h;
            sample.body = body;
            sample.arm = own + h * Vec2(samples.centroid(at));
            sample.lever = lever_of(own + h * Vec2(surface_point(samples, at, sample)), axis);
            const glm::vec3 normal = surface_normal(geometry, at, axis);
            sample.normal_lever = normal_lever_of(own, normal, axis);
            // The centroid of a partly open sample follows the surface at half its speed.
            sample.distance_change = (sample.open_fraction < 1 ? -0.5F : -1) * normal /
                                     std::max(samples.wall_distance(at), 1e-3F);
            cuts.samples.add(sample);
        }
        cuts.samples.end_row(row, changed);
        cuts.solid_samples.end_row(row, changed);
    }
}

void find_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
    list_scalar_cuts(cuts, geometry, scale, true);
}

void update_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
    list_scalar_cuts(cuts, geometry, scale, false);
}

} // namespace whorl
