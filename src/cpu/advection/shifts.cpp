#include "cpu/advection/shifts.h"

#include "cpu/advection/refine_cells.h"
#include "cpu/fields/combine.h"

#include <algorithm>
#include <cmath>

#ifndef WHORL_CPU_ADVECT_SHIFTS_TAPS
#define WHORL_CPU_ADVECT_SHIFTS_TAPS
namespace whorl::cpu {

/// Four neighbouring rows, to be weighted and added.
struct Blend {
    std::array<const float*, 4> rows;
    std::array<float, 4> weights;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/shifts.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

namespace {

/// The larger size of two, in the first `count` lanes.
HWY_INLINE V larger(int count, V a, V b) {
    return first(count, hn::Max(hn::Abs(a), hn::Abs(b)));
}

/// A cell is stretched along z on top of x or y.
template <bool Deep>
HWY_INLINE RowTotals steepest_in(const Velocity& faces, Rows rows) {
    const Grid& grid = faces[0].grid();
    const Boundary boundary = faces[0].boundary();
    const int past_wall = boundary.x.periodic ? 0 : 1; // What lies there is not carried: no shear.
    V speed = all(0), stretch = all(0), shear = all(0), deep_speed = all(0);
    for (const Row row : rows) {
        const Flow flow(faces, row, true, Deep);
        const std::ptrdiff_t up = (boundary.y.inside(row.y + 1, grid.rows) - row.y) * flow.u.stride;
        const std::ptrdiff_t on =
            Deep ? (boundary.z.inside(row.z + 1, grid.layers) - row.z) * flow.u.layer : 0;
        along_vectors(grid.columns, [&](std::ptrdiff_t x, int left) WHORL_INLINED {
            const V u = flow.u.here(x), next_u = flow.u.right(x);
            const V v = flow.v.here(x), next_v = flow.v.above(x);
            const auto sideways = [&](V change)
                                      WHORL_INLINED { return first(left - past_wall, change); };
            V longer = larger(left, next_u - u, next_v - v);
            V aslant = larger(left, flow.u.here(x + up) - u, sideways(flow.v.right(x) - v));
            if constexpr (Deep) {
                const V w = flow.w.here(x), next_w = flow.w.ahead(x);
                deep_speed = hn::Max(deep_speed, larger(left, w, next_w));
                longer = hn::Max(
                    longer, larger(left, (next_w - w) + (next_u - u), (next_w - w) + (next_v - v)));
                aslant = hn::Max(
                    hn::Max(aslant, larger(left, flow.u.here(x + on) - u, flow.v.here(x + on) - v)),
                    larger(left, flow.w.here(x + up) - w, sideways(flow.w.right(x) - w)));
            }
            speed = hn::Max(speed, hn::Max(larger(left, u, v), larger(left, next_u, next_v)));
            stretch = hn::Max(stretch, longer);
            shear = hn::Max(shear, aslant);
        });
    }
    return {max_of_lanes(speed), max_of_lanes(stretch), max_of_lanes(shear),
            max_of_lanes(deep_speed)};
}

/// Adding and subtracting 48 rounds to a multiple of 2^-18. Sums of such shifts are exact, so the
/// pieces that a cell is cut into add up to just the cell. No NaN passes.
HWY_INLINE V as_shift(V cells, float reach) {
    return (hn::Min(hn::Max(cells, all(-reach)), all(reach)) + all(48)) - all(48);
}

} // namespace

/// The largest speed, difference along a component's own axis, difference across it, and speed
/// along z.
HWY_FLATTEN RowTotals steepest_in_rows(const Velocity& faces, Rows rows) {
    return faces.size() > 2 ? steepest_in<true>(faces, rows) : steepest_in<false>(faces, rows);
}

void blend_row(Blend blend, float reach, Field& shifts, Row row) {
    float* const cells = shifts.row(row);
    for (int x = 0, columns = shifts.columns(); x < columns; x += lanes) {
        V sum = all(0);
        for (size_t k = 0; k < blend.rows.size(); ++k)
            sum = hn::MulAdd(all(blend.weights[k]), load(blend.rows[k] + x), sum);
        store(first(columns - x, as_shift(sum, reach)), cells + x);
    }
}

/// With the last face along x, if there is one. The last lane of a sweep reads one face past its
/// vector, and the memory may be borrowed, so that is set too.
HWY_FLATTEN void scale_rows(const Field& speeds, float cells_per_speed, float reach, Field& shifts,
                            Rows rows) {
    const float* const from = speeds.row(rows.first());
    float* const to = shifts.row(rows.first());
    const int columns = shifts.columns();
    const bool along_x = shifts.boundary().x.on_faces;
    const std::ptrdiff_t past = round_up(columns, lanes);
    for_rows(shifts.block(rows), [&](std::ptrdiff_t row) WHORL_INLINED {
        const V last = all(cells_per_speed * from[row + columns]);
        along_vectors(columns, [&](std::ptrdiff_t x, int left) WHORL_INLINED {
            store(first(left, as_shift(all(cells_per_speed) * load(from + row + x), reach)),
                  to + row + x);
        });
        if (along_x) to[row + past] = 0, to[row + columns] = hn::GetLane(as_shift(last, reach));
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(steepest_in_rows);
HWY_EXPORT(scale_rows);
HWY_EXPORT(blend_row);

namespace {

constexpr int most_scale = 8;
/// In a substep, a cell's width changes by at most this share, and it shears by at most twice that.
constexpr double most_stretch = 0.75;

/// For each fine sample of a coarse cell i, the weights of the coarse samples i − 1 to i + 2.
using Taps = std::array<std::array<float, 4>, most_scale>;

/// The integral of the unit hat function up to `t`.
double hat_area(double t) {
    t = std::clamp(t, -1.0, 1.0);
    return 0.5 + t - t * std::abs(t) / 2;
}

/// A face's weight is the quadratic B-spline, which is the hat averaged over a coarse cell. A
/// centre's is the hat averaged over the fine cell.
Taps taps_for(const AxisBoundary& axis, int scale) {
    if (scale == 1) return {{{0, 1, 0, 0}}};
    Taps taps{};
    for (int fine = 0; fine < scale; ++fine) {
        for (int k = 0; k < 4; ++k) {
            const double t = 1.0 * fine / scale - (k - 1) - 0.5;
            const double width = axis.on_faces ? 1 : 1.0 / scale;
            taps[fine][k] = static_cast<float>((hat_area(t + width) - hat_area(t)) / width);
        }
    }
    return taps;
}

/// What stands at any index: past a wall, the mirror image.
Ghost image(const AxisBoundary& axis, int index, int cells) {
    if (axis.periodic || !axis.on_faces) return {index, axis.inside(index, cells), 1};
    const int mirrored = index < 0 ? -index : index > cells ? 2 * cells - index : index;
    return {index, mirrored % cells, mirrored == index ? 1.0F : -1.0F}; // Both walls hold zero.
}

void widen_row(const Field& component, const Taps& taps, float* wide, int scale, Row row) {
    const float* const cells = component.row(row);
    const auto at = [&](int x) {
        const Ghost ghost = image(component.boundary().x, x, component.columns());
        return ghost.sign * cells[ghost.from];
    };
    std::array<float, 4> near{0, at(-1), at(0), at(1)};
    for (int x = 0; x < component.columns(); ++x) {
        near = {near[1], near[2], near[3], x + 2 < component.columns() ? cells[x + 2] : at(x + 2)};
        for (int fine = 0; fine < scale; ++fine) {
            const auto& w = taps[fine];
            *wide++ = (w[0] * near[0] + w[1] * near[1]) + (w[2] * near[2] + w[3] * near[3]);
        }
    }
}

void refine(const Field& component, float cells_per_speed, int reach, Field& shifts, Field& widened,
            Workers& workers) {
    const int scale = shifts.rows() / component.rows();
    const Boundary boundary = component.boundary();
    if (scale > 1) {
        const Taps taps = taps_for(boundary.x, scale);
        workers.team.for_rows(widened.grid(), [&](Row row) {
            widen_row(component, taps, widened.row(row), scale, row);
        });
    }
    const Field& rows = scale > 1 ? widened : component;
    const Taps taps = taps_for(boundary.y, scale);
    const Taps deep_taps = taps_for(boundary.z, scale);
    const Grid& grid = component.grid();
    // Coarse row y at the depth of the fine layer z. `between` has room for it.
    const auto at_depth = [&](int y, int z, float* between) -> const float* {
        if (!grid.is_3d()) return rows.row(y);
        std::array<Term, 4> terms{};
        for (int k = 0; k < 4; ++k) {
            const Ghost ghost = image(boundary.z, z / scale + k - 1, grid.layers);
            terms[k] = {rows.row({y, ghost.from}), ghost.sign * deep_taps[z % scale][k]};
        }
        combine_row(between, terms, 0, shifts.columns());
        return between;
    };
    workers.team.for_strips(shifts.grid(), [&](Strip strip) {
        for (const Row row : rows_in(shifts.grid(), strip.begin, strip.end)) {
            Blend blend{};
            for (int k = 0; k < 4; ++k) {
                const Ghost ghost = image(boundary.y, row.y / scale + k - 1, grid.rows);
                blend.rows[k] = at_depth(ghost.from, row.z, workers.spare_row(strip, k));
                blend.weights[k] = cells_per_speed * ghost.sign * taps[row.y % scale][k];
            }
            HWY_DYNAMIC_DISPATCH(blend_row)(blend, static_cast<float>(reach), shifts, row);
            shifts.fill_ghosts(row);
        }
    });
    // A sweep reads the ghost cell after a row as one more lane. Beside a sliding wall it holds
    // twice that wall's speed, which as a shift could be far out of reach.
    if (boundary.x.on_faces) return;
    for (const Row row : face_rows(shifts.grid(), boundary.y.on_faces ? 1 : 2))
        shifts.row(row)[shifts.columns()] = 0;
}

RowTotals steepest(const Velocity& faces, Workers& workers) {
    const Grid& grid = faces[0].grid();
    return workers.largest_in_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
        return HWY_DYNAMIC_DISPATCH(steepest_in_rows)(faces, rows);
    });
}

/// From speeds on the same faces, which may be `shifts` itself.
void rescale(const Field& speeds, float cells_per_speed, int reach, Field& shifts,
             Workers& workers) {
    const auto scale = [&](Rows rows) {
        HWY_DYNAMIC_DISPATCH(scale_rows)
        (speeds, cells_per_speed, static_cast<float>(reach), shifts, rows);
    };
    workers.team.for_blocks(shifts.grid(), scale);
    if (shifts.boundary().x.on_faces) return;
    Rows last = rows_of(shifts.grid());
    Span& across = shifts.boundary().y.on_faces ? last.ys : last.zs;
    across = {across.end, across.end + 1};
    workers.team.run(1, [&](int) { scale(last); });
}

} // namespace

Substeps::Substeps(double speed, double stretch, double shear, double dt, double h,
                   double deep_speed) {
    const double needed =
        std::ceil(std::max({std::max(speed, deep_speed / (1 - most_stretch)) * (dt / h) /
                                (RemapSpace::longest_shift - 0.1),
                            stretch * dt / most_stretch, shear * dt / (2 * most_stretch), 1.0}));
    count = static_cast<int>(std::fmin(needed, most));
    reach =
        static_cast<int>(std::fmin(speed * (dt / h) / needed + 1.05, RemapSpace::longest_shift));
    const double thinnest = 1 - stretch * dt / needed;
    deep_reach = static_cast<int>(
        std::fmin(deep_speed * (dt / h) / needed / thinnest + 1.05, RemapSpace::longest_shift));
    lagging = needed > most;
    cells_per_speed = static_cast<float>(dt / h / needed);
}

// The interpolation's weights are positive, so the coarse grid's bounds hold on the fine one too.
Substeps find_shifts(const Transport& transport, RemapSpace& space, Workers& workers) {
    const bool by_cells = transport.cuts || transport.has_open_side();
    const bool refined = by_cells && space.shifts[0].rows() > transport.velocity[0].rows();
    if (refined) refine_cells(transport.velocity, space.shifts, workers);
    const Velocity& faces = refined ? space.shifts : transport.velocity;
    const RowTotals coarse = steepest(transport.velocity, workers);
    const RowTotals most = refined ? steepest(faces, workers) : coarse;
    const Substeps substeps(most[0], most[1] / faces[0].grid().h,
                            coarse[2] / transport.velocity[0].grid().h, transport.dt,
                            space.shifts[0].grid().h, most[3]);
    const float per_substep = substeps.cells_per_speed;
    for (std::size_t k = 0; k < faces.size(); ++k) {
        const int reach = k == 2 ? substeps.deep_reach : substeps.reach;
        if (by_cells || (faces.size() > 2 && faces[k].grid() == space.shifts[k].grid()))
            rescale(faces[k], per_substep, reach, space.shifts[k], workers);
        else
            refine(faces[k], per_substep, reach, space.shifts[k], space.widened, workers);
    }
    return substeps;
}

} // namespace whorl::cpu
#endif
