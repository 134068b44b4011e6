#include "cpu/advection/refine_cells.h"

#include "cpu/fields/combine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/refine_cells.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/carrier-inl.h"
#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The change along a face, from its neighbours `pitch` apart. It never reverses the flow.
HWY_INLINE V slope_at(const float* faces, std::ptrdiff_t pitch) {
    const V own = load(faces);
    const V back = own - load(faces - pitch);
    const V ahead = load(faces + pitch) - own;
    const V low = hn::Max(hn::Min(hn::Max(back, ahead), all(0)), hn::Neg(hn::Abs(own)));
    const V high = hn::Min(hn::Max(hn::Min(back, ahead), all(0)), hn::Abs(own));
    return all(2) * hn::Min(hn::Max(all(0.25F) * (back + ahead), low), high);
}

/// v or w of one coarse row, on the fine columns. With t the share of the way along its own axis,
/// and r how far off the middle along the other, it is (1 − t) (low + r low_lean) + t (high + r
/// high_lean) + t (1 − t) bulge.
struct Crosswise {
    float* low;
    float* high;
    float* bulge;
    float* low_lean;
    float* high_lean;
};

/// One coarse row on the fine columns: u = middle + Σ tilt × how far off the middle along y and z.
struct Widened {
    float* middle;
    std::array<float*, 2> tilt;
    std::array<Crosswise, 2> across;
};

/// Each vector of fine cells lies within one vector of coarse ones.
void widen(const Velocity& coarse, Row row, int scale, const Widened& wide) {
    const Flow flow(coarse, row);
    const int axes = flow.deep ? 3 : 2;
    const int columns = coarse[0].columns();
    const V side = all(1 / static_cast<float>(scale));
    for (int x = 0; x < columns; x += lanes) {
        // Along `axis`, on the low (0) or the high (1) face of a component.
        const auto slope = [&](int component, int end, int axis) HWY_ATTR {
            return slope_at(flow.component(component).row + x + end * flow.u.pitch(component),
                            flow.u.pitch(axis));
        };
        const auto bend = [&](int axis) HWY_ATTR {
            const int one = axis == 0 ? 1 : 0;
            const int other = 3 - axis - one;
            const V flat = slope(one, 1, axis) - slope(one, 0, axis);
            return flow.deep ? flat + (slope(other, 1, axis) - slope(other, 0, axis)) : flat;
        };
        for (int i = 0, at = x * scale; i < scale * lanes && at < columns * scale;
             i += lanes, at += lanes) {
            const V cell = hn::Floor((counting_from(i) + all(0.5F)) * side);
            const auto from = hn::IndicesFromVec(floats, to_index(cell));
            const auto spread = [&](V value) HWY_ATTR { return hn::TableLookupLanes(value, from); };
            const V s =
                hn::NegMulAdd(cell, all(static_cast<float>(scale)), counting_from(i)) * side;
            const V aside = hn::MulAdd(all(0.5F), side - all(1), s);
            const V arch = all(0.5F) * s * (all(1) - s);
            store(hn::MulAdd(arch, spread(bend(0)),
                             lerp(spread(flow.u.here(x)), spread(flow.u.right(x)), s)),
                  wide.middle + at);
            for (int axis = 1; axis < axes; ++axis) {
                const Crosswise& own = wide.across[axis - 1];
                const float* const low = flow.component(axis).row + x;
                store(lerp(spread(slope(0, 0, axis)), spread(slope(0, 1, axis)), s),
                      wide.tilt[axis - 1] + at);
                store(hn::MulAdd(aside, spread(slope(axis, 0, 0)), spread(load(low))),
                      own.low + at);
                store(hn::MulAdd(aside, spread(slope(axis, 1, 0)),
                                 spread(load(low + flow.u.pitch(axis)))),
                      own.high + at);
                store(all(0.5F) * spread(bend(axis)), own.bulge + at);
                if (!flow.deep) continue;
                store(spread(slope(axis, 0, 3 - axis)), own.low_lean + at);
                store(spread(slope(axis, 1, 3 - axis)), own.high_lean + at);
            }
        }
    }
    const std::ptrdiff_t last = std::ptrdiff_t{columns} * scale;
    wide.middle[last] = flow.u.row[columns];
    for (int axis = 1; axis < axes; ++axis)
        wide.tilt[axis - 1][last] = hn::GetLane(slope_at(flow.u.row + columns, flow.u.pitch(axis)));
}

/// The fine row that lies `within` the coarse row `row`. Past its end there are only the last
/// faces.
void fill_row(const Widened& wide, Row row, Row within, int scale, Velocity& fine) {
    const Row to(row.y * scale + within.y, row.z * scale + within.z);
    const int columns = fine[0].columns();
    const bool deep = fine.size() > 2;
    const glm::vec3 t = glm::vec3(within.cell(0)) / static_cast<float>(scale);
    const glm::vec3 aside = t + (1 / static_cast<float>(scale) - 1) / 2;
    for (int axis = 1; axis < std::ssize(fine); ++axis) {
        if (t[3 - axis] == 1) continue;
        const auto& [low, high, bulge, low_lean, high_lean] = wide.across[axis - 1];
        const float own = t[axis];
        const std::array terms{Term{low, 1 - own}, Term{high, own}, Term{bulge, own * (1 - own)},
                               Term{low_lean, (1 - own) * aside[3 - axis]},
                               Term{high_lean, own * aside[3 - axis]}};
        combine_row(fine[axis].row(to), std::span(terms).first(deep ? 5 : 3), 0, columns);
    }
    if (t.y == 1 || t.z == 1) return;
    float* const u = fine[0].row(to);
    const std::array terms{Term{wide.middle, 1}, Term{wide.tilt[0], aside.y},
                           Term{wide.tilt[1], aside.z}};
    combine_row(u, std::span(terms).first(fine.size()), 0, columns);
    u[columns] = 0;
    for (const Term& term : std::span(terms).first(fine.size()))
        u[columns] += term.weight * term.row[columns];
    if (fine[0].boundary().x.periodic) u[columns] = u[0];
}

} // namespace

void refine_strip(const Velocity& coarse, Velocity& fine, Workers& workers, Strip strip) {
    const Grid& grid = coarse[0].grid();
    const int scale = fine[0].rows() / grid.rows;
    const auto spare = [&](int which) { return workers.spare_row(strip, which); };
    const Widened wide{spare(0),
                       {spare(1), spare(2)},
                       {{{spare(3), spare(4), spare(5), spare(6), spare(7)},
                         {spare(8), spare(9), spare(10), spare(11), spare(12)}}}};
    for (const Row row : rows_in(grid, strip.begin, strip.end)) {
        widen(coarse, row, scale, wide);
        const int layers = !grid.is_3d() ? 1 : scale + (row.z == grid.layers - 1 ? 1 : 0);
        for (const Row within : Rows{{0, scale + (row.y == grid.rows - 1 ? 1 : 0)}, {0, layers}})
            fill_row(wide, row, within, scale, fine);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(refine_strip);

void refine_cells(const Velocity& coarse, Velocity& fine, Workers& workers) {
    const int scale = fine[0].rows() / coarse[0].rows();
    workers.team.for_strips(cells_in_slab(fine[0].grid()) * scale, slab_count(coarse[0].grid()),
                            [&](Strip strip) {
                                HWY_DYNAMIC_DISPATCH(refine_strip)(coarse, fine, workers, strip);
                            });
}

} // namespace whorl::cpu
#endif
