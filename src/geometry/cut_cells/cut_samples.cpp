#include "geometry/cut_cells/cut_samples.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace whorl {
namespace {

/// The samples of a component: each stands for the fluid part of a face or of a cell.
class Samples {
public:
    Samples(const CutCellGeometry& geometry, int axis, bool staggered)
        : outline_(geometry), axis_(axis), staggered_(staggered),
          span_(staggered ? geometry.span_of_face(axis) : diagonal_of(geometry.grid())) {}

    [[nodiscard]] int sides() const { return 2 * outline_.grid().axes(); }
    /// From a sample's first corner to its last.
    [[nodiscard]] glm::ivec3 span() const { return span_; }

    [[nodiscard]] float open(glm::ivec3 at) const {
        if (staggered_) return outline_.aperture(axis_, at);
        return outline_.openness(at);
    }

    /// From the sample to the middle of its fluid part, as far as that is known.
    [[nodiscard]] Vec3 offset(glm::ivec3 at) const {
        return staggered_ && open(at) > 0 ? outline_.open_offset(axis_, at) : Vec3(0);
    }

    /// From the surface to the middle of the fluid part.
    [[nodiscard]] float depth(glm::ivec3 at) const {
        const glm::ivec3 step = diagonal_of(outline_.grid());
        float sum = 0;
        for_cells(glm::ivec3(0), step, [&](glm::ivec3 corner) {
            sum += std::max(outline_.distance(at + corner * span_), 0.0F);
        });
        return sum / (step.z == 0 ? 4.0F : 8.0F);
    }

    [[nodiscard]] glm::ivec3 neighbour(glm::ivec3 at, int side) const {
        const int along = side / 2;
        const AxisBoundary& axis = outline_.boundary()[along];
        const int cells = outline_.grid().counts()[along];
        at += toward_side(side);
        at[along] = axis.inside(at[along], cells + (span_[along] == 0 && !axis.periodic ? 1 : 0));
        return at;
    }

    /// The same from either side, so that what one sample loses the other gains.
    [[nodiscard]] float link(glm::ivec3 at, int side) const {
        const float shared = std::min(open(at), open(neighbour(at, side)));
        if (!staggered_) return std::min(shared, outline_.side(at, side));
        const glm::ivec3 corner = at + glm::max(toward_side(side), 0);
        if (side / 2 == axis_) return shared;
        // Two faces meet in a corner, or in 3D along an edge.
        const glm::ivec3 far_end = corner + span_ - step_along(side / 2);
        return outline_.distance(corner) <= 0 && outline_.distance(far_end) <= 0 ? 0 : shared;
    }

private:
    const CutCellGeometry& outline_;
    int axis_;
    bool staggered_;
    glm::ivec3 span_;
};

/// The wall gets the weight at which a speed that grows in proportion to the depth feels no force.
/// That puts the surface in its true place, to second order. In a gap about a cell wide the depth
/// says little, and the weight is kept above half of what the links have lost.
CutSample cut_sample(const Samples& samples, glm::ivec3 at) {
    CutSample sample{.x = at.x, .open = samples.open(at)};
    const float depth = samples.depth(at);
    float rise = 0;
    float lost = 0;
    for (int side = 0; side < samples.sides(); ++side) {
        const float link = sample.links[side] = samples.link(at, side);
        rise += link * (samples.depth(samples.neighbour(at, side)) - depth);
        lost += sample.open - link;
    }
    sample.wall = std::max(rise / std::max(depth, 1e-3F), lost / 2);
    return sample;
}

/// Where, from the sample, the wall's speed is to be taken: so that fluid which turns with the body
/// feels no force. That is about the nearest point of the surface.
Vec3 foot_of(const Samples& samples, glm::ivec3 at, const CutSample& sample) {
    const Vec3 own = samples.offset(at);
    Vec3 pull(0);
    for (int side = 0; side < samples.sides(); ++side)
        pull += double{sample.links[side]} *
                (Vec3(toward_side(side)) + samples.offset(samples.neighbour(at, side)) - own);
    return own - glm::clamp(pull / std::max<double>(sample.wall, 1e-6), -2.0, 2.0);
}

} // namespace

void cut_velocity(CutSamples& cuts, const CutCellGeometry& geometry, int axis, bool staggered,
                  BodySpeed speed, FunctionRef<bool(std::uint16_t)> displaces) {
    const Samples samples(geometry, axis, staggered);
    const Rows rows = rows_of(geometry.grid());
    cuts.samples.clear(rows);
    cuts.pins.clear(rows);
    for (const Row row : rows) {
        for (int x = geometry.near(row).begin; x < geometry.near(row).end; ++x) {
            const glm::ivec3 at = row.cell(x);
            if (staggered && at[axis] == 0 && !geometry.boundary()[axis].periodic) continue;
            if (geometry.distance(at) > 3) continue;
            const std::uint16_t body = geometry.body_at(at, at + samples.span());
            const Vec3 place = Vec3(at) + Vec3(samples.span()) / 2.0;
            if (samples.open(at) == 0) {
                cuts.pins.add({x, static_cast<float>(speed(body, place)[axis])});
            } else if (CutSample sample = cut_sample(samples, at); sample.links != all_open) {
                sample.speed =
                    static_cast<float>(speed(body, place + foot_of(samples, at, sample))[axis]);
                sample.body = body;
                const float lost = static_cast<float>(samples.sides()) * sample.open -
                                   std::accumulate(sample.links.begin(),
                                                   sample.links.begin() + samples.sides(), 0.0F);
                if (displaces(body))
                    sample.churn = std::abs(sample.speed) * std::min(lost, sample.open) / 2;
                cuts.samples.add(sample);
            }
        }
        cuts.samples.end_row();
        cuts.pins.end_row();
    }
}

// The inside of a solid is left to diffuse by itself, so only the cells at its surface are listed.
void cut_scalar(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
    const Grid& grid = geometry.grid();
    const auto link = [&](glm::ivec3 cell, int side) {
        const float aperture = geometry.side(cell, side);
        if (aperture > 0 || !geometry.is_solid(cell)) return aperture;
        const glm::ivec3 next = geometry.neighbour(cell, side);
        const bool at_edge = next == cell && !geometry.boundary()[side / 2].periodic;
        return !at_edge && geometry.is_solid(next) ? 1.0F : 0.0F;
    };
    const Rows rows = rows_of({0, grid.rows * scale, 0, grid.layers * scale});
    cuts.samples.clear(rows);
    cuts.pins.clear(rows);
    for (const Row fine : rows) {
        const Row row(fine.y / scale, fine.z / scale);
        const glm::ivec3 within = fine.cell(0) % scale;
        for (int x = geometry.near(row).begin; x < geometry.near(row).end; ++x) {
            if (geometry.distance(row.cell(x)) > 3) continue;
            Sides links = all_open;
            for (int side = 0; side < 2 * grid.axes(); ++side)
                if (side < 2 || within[side / 2] == side % 2 * (scale - 1))
                    links[side] = link(row.cell(x), side);
            for (int i = 0; i < scale && links != all_open; ++i) {
                Sides own = links;
                if (i > 0) own[0] = 1;
                if (i < scale - 1) own[1] = 1;
                if (own != all_open) cuts.samples.add({x * scale + i, own});
            }
        }
        cuts.samples.end_row();
        cuts.pins.end_row();
    }
}

} // namespace whorl
