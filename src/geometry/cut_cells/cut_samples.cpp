#include "geometry/cut_cells/cut_samples.h"

#include <glm/common.hpp>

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
        return staggered_ && open(at) > 0 ? geometry_.open_centroid(axis_, at) : Vec3(0);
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

} // namespace

void find_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int axis, bool staggered,
                        FunctionRef<Vec3(std::uint16_t, Vec3)> speed,
                        FunctionRef<bool(std::uint16_t)> displaces) {
    const SampleGeometry samples(geometry, axis, staggered);
    const Rows rows = rows_of(geometry.grid());
    cuts.samples.clear(rows);
    cuts.solid_samples.clear(rows);
    for (const Row row : rows) {
        for (int x = geometry.narrow_band(row).begin; x < geometry.narrow_band(row).end; ++x) {
            const glm::ivec3 at = row.cell(x);
            if (staggered && at[axis] == 0 && !geometry.boundary()[axis].periodic) continue;
            if (geometry.signed_distance(at) > 3) continue;
            const std::uint16_t body = geometry.body_at(at, at + samples.span());
            const Vec3 position = Vec3(at) + Vec3(samples.span()) / 2.0;
            if (samples.open(at) == 0) {
                cuts.solid_samples.add({x, static_cast<float>(speed(body, position)[axis])});
            } else if (CutSample sample = cut_sample(samples, at);
                       sample.face_weights != all_open) {
                sample.speed = static_cast<float>(
                    speed(body, position + surface_point(samples, at, sample))[axis]);
                sample.body = body;
                const float lost = static_cast<float>(samples.sides()) * sample.open_fraction -
                                   sample.total_face_weight(samples.sides());
                if (displaces(body))
                    sample.upwind_speed =
                        std::abs(sample.speed) * std::min(lost, sample.open_fraction) / 2;
                cuts.samples.add(sample);
            }
        }
        cuts.samples.end_row();
        cuts.solid_samples.end_row();
    }
}

// The inside of a solid diffuses separately, so only the cells at its surface are listed.
void find_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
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
        for (int x = geometry.narrow_band(row).begin; x < geometry.narrow_band(row).end; ++x) {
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
        cuts.samples.end_row();
        cuts.solid_samples.end_row();
    }
}

} // namespace whorl
