// Prolongs the face fluxes to the finer grid of a scalar, for conservative advection.
#include "cpu/advection/conservative.h"
#include "cpu/fields/combine.h"

#define HWY_TARGET_INCLUDE "cpu/advection/flux_prolongation.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The slope over a face, from its neighbours `pitch` floats away, by the monotonised central
/// limiter. It is limited further so that the flux has one sign over the whole face.
HWY_INLINE V face_slope(const float* faces, std::ptrdiff_t pitch) {
    const V own = load(faces);
    const V back = own - load(faces - pitch);
    const V ahead = load(faces + pitch) - own;
    const V low = hn::Max(hn::Min(hn::Max(back, ahead), all(0)), hn::Neg(hn::Abs(own)));
    const V high = hn::Min(hn::Max(hn::Min(back, ahead), all(0)), hn::Abs(own));
    return all(2) * hn::Min(hn::Max(all(0.25F) * (back + ahead), low), high);
}

/// v or w in one coarse row, on the fine columns. With t the fraction of the way along its own
/// axis, and r the offset from the centre along the other, it is
///     (1 − t) (low + r low_slope) + t (high + r high_slope) + t (1 − t) quadratic
struct TransverseTerms {
    float* low;
    float* high;
    float* quadratic;
    float* low_slope;
    float* high_slope;
};

/// One coarse row on the fine columns. u = middle + slopes · (y, z offset from the centre).
struct ProlongedRow {
    float* middle;
    std::array<float*, 2> slopes;
    std::array<TransverseTerms, 2> transverse;
};

/// Each vector of fine cells lies within one vector of coarse ones, so `expand` permutes lanes.
void prolong_along_x(const Velocity& coarse, Row row, int scale, const ProlongedRow& along_x) {
    const VelocityStencil flow(coarse, row);
    const int axes = flow.is_3d ? 3 : 2;
    const int columns = coarse[0].columns();
    const V width = all(1 / static_cast<float>(scale));
    for (int x = 0; x < columns; x += lanes) {
        // The slope along `axis`, on the low (0) or the high (1) face of a component.
        const auto slope = [&](int component, int end, int axis) HWY_ATTR {
            return face_slope(flow.component(component).row + x + end * flow.u.pitch(component),
                              flow.u.pitch(axis));
        };
        const auto curvature = [&](int axis) HWY_ATTR {
            const int one = axis == 0 ? 1 : 0;
            const int other = 3 - axis - one;
            const V in_plane = slope(one, 1, axis) - slope(one, 0, axis);
            return flow.is_3d ? in_plane + (slope(other, 1, axis) - slope(other, 0, axis))
                              : in_plane;
        };
        for (int i = 0, at = x * scale; i < scale * lanes && at < columns * scale;
             i += lanes, at += lanes) {
            const V cell = hn::Floor((counting_from(i) + all(0.5F)) * width);
            const auto from = hn::IndicesFromVec(floats, to_index(cell));
            const auto expand = [&](V value) HWY_ATTR { return hn::TableLookupLanes(value, from); };
            const V s =
                hn::NegMulAdd(cell, all(static_cast<float>(scale)), counting_from(i)) * width;
            const V off_centre = hn::MulAdd(all(0.5F), width - all(1), s);
            const V parabola = all(0.5F) * s * (all(1) - s);
            store(hn::MulAdd(parabola, expand(curvature(0)),
                             lerp(expand(flow.u.here(x)), expand(flow.u.right(x)), s)),
                  along_x.middle + at);
            for (int axis = 1; axis < axes; ++axis) {
                const TransverseTerms& own = along_x.transverse[axis - 1];
                const float* const low = flow.component(axis).row + x;
                store(lerp(expand(slope(0, 0, axis)), expand(slope(0, 1, axis)), s),
                      along_x.slopes[axis - 1] + at);
                store(hn::MulAdd(off_centre, expand(slope(axis, 0, 0)), expand(load(low))),
                      own.low + at);
                store(hn::MulAdd(off_centre, expand(slope(axis, 1, 0)),
                                 expand(load(low + flow.u.pitch(axis)))),
                      own.high + at);
                store(all(0.5F) * expand(curvature(axis)), own.quadratic + at);
                if (!flow.is_3d) continue;
                store(expand(slope(axis, 0, 3 - axis)), own.low_slope + at);
                store(expand(slope(axis, 1, 3 - axis)), own.high_slope + at);
            }
        }
    }
    const std::ptrdiff_t last = std::ptrdiff_t{columns} * scale;
    along_x.middle[last] = flow.u.row[columns];
    for (int axis = 1; axis < axes; ++axis)
        along_x.slopes[axis - 1][last] =
            hn::GetLane(face_slope(flow.u.row + columns, flow.u.pitch(axis)));
}

/// Fills the fine row `within` the coarse `row`. An index of `scale` stands for the last faces.
void fill_fine_row(const ProlongedRow& along_x, Row row, Row within, int scale, Velocity& fine) {
    const Row to(row.y * scale + within.y, row.z * scale + within.z);
    const int columns = fine[0].columns();
    const bool is_3d = fine.size() > 2;
    const glm::vec3 t = glm::vec3(within.cell(0)) / static_cast<float>(scale);
    const glm::vec3 off_centre = t + (1 / static_cast<float>(scale) - 1) / 2;
    for (int axis = 1; axis < std::ssize(fine); ++axis) {
        if (t[3 - axis] == 1) continue;
        const auto& [low, high, quadratic, low_slope, high_slope] = along_x.transverse[axis - 1];
        const float own = t[axis];
        const std::array terms{Term{low, 1 - own}, Term{high, own},
                               Term{quadratic, own * (1 - own)},
                               Term{low_slope, (1 - own) * off_centre[3 - axis]},
                               Term{high_slope, own * off_centre[3 - axis]}};
        combine_row(fine[axis].row(to), std::span(terms).first(is_3d ? 5 : 3), 0, columns);
    }
    if (t.y == 1 || t.z == 1) return;
    float* const u = fine[0].row(to);
    const std::array terms{Term{along_x.middle, 1}, Term{along_x.slopes[0], off_centre.y},
                           Term{along_x.slopes[1], off_centre.z}};
    combine_row(u, std::span(terms).first(fine.size()), 0, columns);
    u[columns] = 0;
    for (const Term& term : std::span(terms).first(fine.size()))
        u[columns] += term.weight * term.row[columns];
    if (fine[0].boundary().x.periodic) u[columns] = u[0];
}

} // namespace

void prolong_flux_strip(const Velocity& coarse, Velocity& fine, Workers& workers, Strip strip) {
    const Grid& grid = coarse[0].grid();
    const int scale = fine[0].rows() / grid.rows;
    const auto spare = [&](int which) { return workers.spare_row(strip, which); };
    const ProlongedRow along_x{spare(0),
                               {spare(1), spare(2)},
                               {{{spare(3), spare(4), spare(5), spare(6), spare(7)},
                                 {spare(8), spare(9), spare(10), spare(11), spare(12)}}}};
    for (const Row row : rows_in(grid, strip.begin, strip.end)) {
        prolong_along_x(coarse, row, scale, along_x);
        const int layers = !grid.is_3d() ? 1 : scale + (row.z == grid.layers - 1 ? 1 : 0);
        for (const Row within : Rows{{0, scale + (row.y == grid.rows - 1 ? 1 : 0)}, {0, layers}})
            fill_fine_row(along_x, row, within, scale, fine);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void prolong_face_flux(const Velocity& coarse, Velocity& fine, Workers& workers) {
    const int scale = fine[0].rows() / coarse[0].rows();
    workers.team.for_strips(
        cells_in_slab(fine[0].grid()) * scale, slab_count(coarse[0].grid()),
        [&](Strip strip) { WHORL_DISPATCH(prolong_flux_strip)(coarse, fine, workers, strip); });
}

} // namespace whorl::cpu
#endif
