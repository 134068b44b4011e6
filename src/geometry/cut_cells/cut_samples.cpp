#include "geometry/cut_cells/cut_samples.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// No sample is cut whose first corner is further than this from a surface, in cells.
constexpr float max_cut_distance = 3;

/// The gradient of the signed distance, by central differences about a face's centre. `before` is
/// the index of the face before it along `Axis`.
template <int Axis, int Axes>
glm::vec3 normal_at(const CutCellView<Axes>& view, std::ptrdiff_t face, std::ptrdiff_t before) {
    glm::vec3 gradient(0);
    view.for_corners(0, Axis, [&](std::ptrdiff_t step, glm::ivec3 offset) {
        const float* const distances = view.distances + step;
        gradient += glm::vec3(2 * offset - view.span_of(Axis)) * distances[face];
        gradient[Axis] += (distances[face + view.pitch(Axis)] - distances[before]) / 4;
    });
    return gradient * (1 / std::max(glm::length(gradient), 1e-3F));
}

/// Lists the samples of the velocity's component `Axis`. Each stands for the fluid part of a face,
/// or on the collocated layout of a cell.
template <int Axes, int Axis, bool Staggered>
class VelocitySamples {
public:
    VelocitySamples(CutCellView<Axes> view, const CutCellGeometry& geometry,
                    const BodyCentres& bodies)
        : view_(view), geometry_(geometry), bodies_(bodies),
          has_edge_samples_(Staggered && !geometry.boundary()[Axis].periodic) {}

    WHORL_FLATTEN void list_row(CutSamples& cuts, Row row, Span xs) const {
        const NeighbourSteps steps(
            view_, geometry_.boundary(),
            geometry_.grid().counts() + (has_edge_samples_ ? 1 : 0) * step_along(Axis), row);
        for (int x = xs.begin; x < xs.end; ++x) {
            const Index at = view_.index(x, row);
            if (view_.distances[at] > max_cut_distance) continue;
            if (has_edge_samples_ && row.cell(x)[Axis] == 0) continue;
            const auto arm_of = [&](std::uint16_t body) {
                return bodies_.arm(body, Vec2(x, row.y) + Vec2(View::span_of(normal)) / 2.0);
            };
            if (open(at) == 0) {
                const std::uint16_t body = view_.body_at(at, normal);
                cuts.solid_samples.add({x, 0, body, lever_of(arm_of(body), Axis)});
                continue;
            }
            Neighbours around;
            PerSide weights = all_open;
            float least = 1;
            WHORL_UNROLL(6)
            for (int side = 0; side < View::sides; ++side) {
                around[side] = at + steps(x, side);
                least = std::min(least, weights[side] = face_weight(at, around[side], side));
            }
            if (least == 1) continue;
            CutSample& sample = cuts.samples.add();
            sample.x = x, sample.face_weights = weights, sample.open_fraction = open(at);
            sample.body = view_.body_at(at, normal);
            sample.surface_weight = surface_weight(sample, at, around);
            set_apertures(sample, at, around);
            set_levers(sample, at, around, arm_of(sample.body));
        }
    }

private:
    using View = CutCellView<Axes>;
    using Index = View::Index;
    using Neighbours = std::array<Index, View::sides>;
    static constexpr int normal = Staggered ? Axis : View::whole_cell;

    [[nodiscard]] float open(Index at) const {
        return Staggered ? view_.apertures[Axis][at] : view_.open_fraction(at);
    }

    /// The centroid of the fluid part, relative to the sample. It is known only for faces, and
    /// means nothing for a closed one.
    [[nodiscard]] glm::vec2 centroid(Index at) const {
        return Staggered ? view_.open_centroid(Axis, at) : glm::vec3(0);
    }

    /// The approximate distance from the surface to that centroid.
    [[nodiscard]] float wall_distance(Index at) const {
        float twice_sum = 0;
        view_.for_corners(at, normal, [&](Index corner, glm::ivec3) {
            twice_sum += view_.distances[corner] + std::abs(view_.distances[corner]);
        });
        return twice_sum / (Staggered ? 1 << Axes : 2 << Axes);
    }

    /// The weight is symmetric, so that what one sample loses its neighbour gains.
    [[nodiscard]] float face_weight(Index at, Index neighbour, int side) const {
        const float shared = std::min(open(at), open(neighbour));
        if (!Staggered) return std::min(shared, view_.side_aperture(at, side));
        if (side / 2 == Axis) return shared;
        // Two faces meet in a corner, or in 3D along an edge.
        const Index corner = at + side % 2 * view_.pitch(side / 2);
        const Index far_end = Axes == 2 ? corner : corner + view_.pitch(3 - Axis - side / 2);
        return shared *
               static_cast<float>(std::max(view_.distances[corner], view_.distances[far_end]) > 0);
    }

    /// The Laplacian of the signed distance, which is the sum of the surface's principal
    /// curvatures. It fades to zero where the distance has a kink, as in a thin wall, in a gap or
    /// at a sharp edge, which shows in a gradient whose length is not 1.
    [[nodiscard]] float curvature(Index at, const Neighbours& around) const {
        constexpr float max_gradient_error = 0.15F;
        const auto distance = [&](Index sample) {
            float sum = 0;
            view_.for_corners(sample, normal,
                              [&](Index corner, glm::ivec3) { sum += view_.distances[corner]; });
            return sum / (Staggered ? 1 << (Axes - 1) : 1 << Axes);
        };
        glm::vec3 gradient(0);
        const float own = distance(at);
        float laplacian = 0;
        WHORL_UNROLL(3)
        for (int axis = 0; axis < Axes; ++axis) {
            const int side = 2 * axis;

            const float low = distance(around[side]);
            const float high = distance(around[side + 1]);
            // At an edge of the box the difference is one-sided, and the curvature is unknown.
            const bool at_edge = around[side] == at || around[side + 1] == at;
            gradient[axis] = at_edge ? high - low : (high - low) / 2;
            if (!at_edge) laplacian += low + high - 2 * own;
        }
        return laplacian *
               std::max(1 - std::abs(1 - glm::length(gradient)) / max_gradient_error, 0.0F);
    }

    /// It is chosen so that a velocity in proportion to the wall distance has its true Laplacian.
    /// That puts the no-slip condition at the true surface, to second order. With a Laplacian of
    /// zero, a convex body would seem larger by about its curvature × h², and have too much drag.
    /// In a gap about a cell wide the wall distance says little, so the weight is at least half of
    /// what the face weights have lost.
    [[nodiscard]] float surface_weight(const CutSample& sample, Index at,
                                       const Neighbours& around) const {
        const float own = wall_distance(at);
        float difference = -sample.open_fraction * curvature(at, around);
        float lost = 0;
        WHORL_UNROLL(6)
        for (int side = 0; side < View::sides; ++side) {
            difference += sample.face_weights[side] * (wall_distance(around[side]) - own);
            lost += sample.open_fraction - sample.face_weights[side];
        }
        return std::max(difference / std::max(own, 1e-3F), lost / 2);
    }

    /// The value on a side is interpolated between the centroids of the two samples.
    void set_apertures(CutSample& sample, Index at, const Neighbours& around) const {
        WHORL_UNROLL(6)
        for (int side = 0; side < View::sides; ++side) {
            const float weight = sample.face_weights[side];
            const float both = sample.open_fraction + open(around[side]);
            // A staggered sample's control volume has half of each of two cells.
            const float open_part = (view_.side_aperture(at, side) +
                                     view_.side_aperture(Staggered ? around[2 * Axis] : at, side)) /
                                    2;
            const float aperture = std::min(open_part, both) * static_cast<float>(weight > 0);
            sample.apertures[side] = aperture;
            sample.swept_area[side / 2] += side % 2 == 0 ? aperture : -aperture;
            sample.swept_weights[side] = aperture * sample.open_fraction / both;
        }
    }

    /// The body's velocity is taken at a point that is chosen so that rigid rotation with the body
    /// has a zero Laplacian. It is close to the nearest point of the surface.
    void set_levers(CutSample& sample, Index at, const Neighbours& around, glm::vec2 arm) const {
        const auto h = static_cast<float>(bodies_.h);
        const glm::vec2 own = centroid(at);
        float moment = 0;
        WHORL_UNROLL(6)
        for (int side = 0; side < View::sides; ++side)
            moment += sample.face_weights[side] *
                      lever_of(glm::vec2(toward_side(side)) + centroid(around[side]) - own, Axis);
        sample.arm = arm + h * own;
        sample.lever = lever_of(sample.arm, Axis) -
                       h * std::clamp(moment / std::max(sample.surface_weight, 1e-6F), -2.0F, 2.0F);
        if (!bodies_.round[sample.body])
            sample.normal_lever =
                normal_lever_of(arm, normal_at<Axis>(view_, at, around[2 * Axis]), Axis);
    }

    View view_;
    const CutCellGeometry& geometry_;
    const BodyCentres& bodies_;
    bool has_edge_samples_;
};

/// Lists the cells of a row of a grid that is `scale` times finer, within the coarse cells `xs`.
/// The inside of a solid diffuses separately, so only the cells at its surface are listed.
template <int Axes>
void list_scalar_row(CutSamples& cuts, CutCellView<Axes> view, const CutCellGeometry& geometry,
                     int scale, Row fine, Span xs) {
    const Row row(fine.y / scale, fine.z / scale);
    const glm::ivec3 within = fine.cell(0) % scale;
    const NeighbourSteps steps(view, geometry.boundary(), geometry.grid().counts(), row);
    for (int x = xs.begin; x < xs.end; ++x) {
        const std::ptrdiff_t cell = view.index(x, row);
        const float open = view.open_fraction(cell);
        if (open == 1 || view.distances[cell] > max_cut_distance) continue;
        PerSide weights = all_open;
        WHORL_UNROLL(6)
        for (int side = 0; side < 2 * Axes; ++side) {
            if (side >= 2 && within[side / 2] != side % 2 * (scale - 1)) continue;
            weights[side] = view.side_aperture(cell, side);
            if (open == 0 && (steps(x, side) != 0 || geometry.boundary()[side / 2].periodic))
                weights[side] = static_cast<float>(view.is_solid(cell + steps(x, side)));
        }
        const float across = std::min({weights[2], weights[3], weights[4], weights[5]});
        for (int i = 0; i < scale; ++i) {
            const float left = i == 0 ? weights[0] : 1;
            const float right = i == scale - 1 ? weights[1] : 1;
            if (std::min({left, right, across}) == 1) continue;
            CutSample& sample = cuts.samples.add();
            sample.x = x * scale + i, sample.face_weights = weights;
            sample.face_weights[0] = left, sample.face_weights[1] = right;
        }
    }
}

void list_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale, bool anew) {
    const Grid& grid = geometry.grid();
    const Rows rows = rows_of({0, grid.rows * scale, 0, grid.layers * scale});
    cuts.samples.clear(rows);
    cuts.solid_samples.clear(rows);
    for (const Row fine : rows) {
        const Row row(fine.y / scale, fine.z / scale);
        const Span cells = anew ? geometry.narrow_band(row) : geometry.changed_in_band(row);
        const Span coarse = anew ? Span{0, grid.columns} : geometry.changed(row);
        const Span changed{coarse.begin * scale, coarse.end * scale};
        cuts.samples.begin_row(fine, changed);
        if (cells.begin < cells.end)
            geometry.with_view(
                [&](auto view) { list_scalar_row(cuts, view, geometry, scale, fine, cells); });
        cuts.samples.end_row(fine, changed);
        cuts.solid_samples.end_row();
    }
}

template <class Samples>
void list_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, const Samples& samples) {
    const Rows rows = rows_of(geometry.grid());
    cuts.samples.clear(rows);
    cuts.solid_samples.clear(rows);
    for (const Row row : rows) {
        const Span changed = geometry.changed(row);
        cuts.samples.begin_row(row, changed);
        cuts.solid_samples.begin_row(row, changed);
        if (const Span xs = geometry.changed_in_band(row); xs.begin < xs.end)
            samples.list_row(cuts, row, xs);
        cuts.samples.end_row(row, changed);
        cuts.solid_samples.end_row(row, changed);
    }
}

} // namespace

glm::vec3 surface_normal(const CutCellGeometry& geometry, glm::ivec3 cell, int axis) {
    const glm::ivec3 before = geometry.neighbour(cell, 2 * axis);
    glm::vec3 normal(0);
    geometry.with_view([&](auto view) {
        view.with_axis(axis, [&]<int Axis>(std::integral_constant<int, Axis>) {
            normal = normal_at<Axis>(view, view.index(cell.x, row_of(cell)),
                                     view.index(before.x, row_of(before)));
        });
    });
    return normal;
}

void update_velocity_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int axis,
                          bool staggered, const BodyCentres& bodies) {
    geometry.with_view([&]<int Axes>(CutCellView<Axes> view) {
        view.with_axis(axis, [&]<int Axis>(std::integral_constant<int, Axis>) {
            if (staggered)
                list_velocity_cuts(cuts, geometry,
                                   VelocitySamples<Axes, Axis, true>(view, geometry, bodies));
            else
                list_velocity_cuts(cuts, geometry,
                                   VelocitySamples<Axes, Axis, false>(view, geometry, bodies));
        });
    });
}

void find_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
    list_scalar_cuts(cuts, geometry, scale, true);
}

void update_scalar_cuts(CutSamples& cuts, const CutCellGeometry& geometry, int scale) {
    list_scalar_cuts(cuts, geometry, scale, false);
}

} // namespace whorl
