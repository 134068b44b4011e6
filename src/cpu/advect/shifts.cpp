#include "cpu/advect/shifts.h"

#include "cpu/advect/refine_cells.h"
#include "cpu/combine.h"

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
#define HWY_TARGET_INCLUDE "cpu/advect/shifts.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// The larger size of two, in the first `count` lanes.
struct Larger {
    int count;

    HWY_INLINE V operator()(V a, V b) const {
        return first(count, hn::Max(hn::Abs(a), hn::Abs(b)));
    }
};

/// Brings a row's w into what `steepest_in_row` finds. A cell is stretched along z on top of x or
/// y.
HWY_INLINE RowTotals with_depth(RowTotals flat, const Velocity& faces, Row row) {
    const Flow flow(faces, row);
    const auto next = [&](int axis, int along) {
        return faces[axis].row(
            faces[axis].boundary().inside(row.moved(along, 1), faces[axis].grid()));
    };
    const std::array ahead{next(0, 2), next(1, 2)};
    const float* const above = next(2, 1);
    const int past_wall = faces[2].boundary().x.wraps ? 0 : 1;
    const Stencil& w = flow.w;
    V speed = all(0);
    V stretch = all(0);
    V shear = all(0);
    for (int x = 0, columns = faces[0].columns(); x < columns; x += lanes) {
        const Larger larger{columns - x};
        const V own = w.ahead(x) - w.here(x);
        speed = hn::Max(speed, larger(w.here(x), w.ahead(x)));
        stretch = hn::Max(stretch, larger(own + (flow.u.right(x) - flow.u.here(x)),
                                          own + (flow.v.above(x) - flow.v.here(x))));
        shear = hn::Max(shear, larger(load(ahead[0] + x) - flow.u.here(x),
                                      load(ahead[1] + x) - flow.v.here(x)));
        shear = hn::Max(shear, larger(load(above + x) - w.here(x),
                                      first(columns - past_wall - x, w.right(x) - w.here(x))));
    }
    return {flat[0], std::max<double>(flat[1], max_of_lanes(stretch)),
            std::max<double>(flat[2], max_of_lanes(shear)), max_of_lanes(speed)};
}

/// The largest speed, difference along a component's own axis, difference across it, and speed
/// along z.
RowTotals steepest_in_row(const Velocity& faces, Row row) {
    const Stencil u(faces[0], row);
    const Stencil v(faces[1], row);
    // What lies past a wall is not carried, so it is no shear.
    const float* const above =
        faces[0].row(faces[0].boundary().inside(row.moved(1, 1), faces[0].grid()));
    const int past_wall = faces[1].boundary().x.wraps ? 0 : 1;
    V speed = all(0);
    V stretch = all(0);
    V shear = all(0);
    for (int x = 0, columns = faces[0].columns(); x < columns; x += lanes) {
        const Larger larger{columns - x};
        speed =
            hn::Max(speed, hn::Max(larger(u.here(x), v.here(x)), larger(u.right(x), v.above(x))));
        stretch = hn::Max(stretch, larger(u.right(x) - u.here(x), v.above(x) - v.here(x)));
        shear = hn::Max(shear, larger(load(above + x) - u.here(x),
                                      first(columns - past_wall - x, v.right(x) - v.here(x))));
    }
    const RowTotals flat{max_of_lanes(speed), max_of_lanes(stretch), max_of_lanes(shear)};
    return faces.size() > 2 ? with_depth(flat, faces, row) : flat;
}

/// Adding and subtracting 48 rounds to a multiple of 2^-18. Sums of such shifts are exact, so the
/// pieces that a cell is cut into add up to just the cell.
void blend_row(Blend blend, float reach, Field& shifts, Row row) {
    float* const cells = shifts.row(row);
    for (int x = 0, columns = shifts.columns(); x < columns; x += lanes) {
        V sum = all(0);
        for (size_t k = 0; k < blend.rows.size(); ++k)
            sum = hn::MulAdd(all(blend.weights[k]), load(blend.rows[k] + x), sum);
        sum = hn::Min(hn::Max(sum, all(-reach)), all(reach));
        store(first(columns - x, (sum + all(48)) - all(48)), cells + x);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(steepest_in_row);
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
Taps taps_for(const Axis& axis, int scale) {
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
Ghost image(const Axis& axis, int index, int cells) {
    if (axis.wraps || !axis.on_faces) return {index, axis.inside(index, cells), 1};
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
            Scratch& scratch) {
    const int scale = shifts.rows() / component.rows();
    const Boundary boundary = component.boundary();
    if (scale > 1) {
        const Taps taps = taps_for(boundary.x, scale);
        scratch.team.for_rows(widened.grid(), [&](Row row) {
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
    scratch.team.for_strips(shifts.grid(), [&](Strip strip) {
        for (const Row row : rows_in(shifts.grid(), strip.begin, strip.end)) {
            Blend blend{};
            for (int k = 0; k < 4; ++k) {
                const Ghost ghost = image(boundary.y, row.y / scale + k - 1, grid.rows);
                blend.rows[k] = at_depth(ghost.from, row.z, scratch.spare_row(strip, k));
                blend.weights[k] = cells_per_speed * ghost.sign * taps[row.y % scale][k];
            }
            HWY_DYNAMIC_DISPATCH(blend_row)(blend, static_cast<float>(reach), shifts, row);
            shifts.renew_ghosts(row);
        }
    });
}

RowTotals steepest(const Velocity& faces, Scratch& scratch) {
    const Grid& grid = faces[0].grid();
    scratch.team.for_rows(grid, [&](Row row) {
        scratch.total(row, grid) = HWY_DYNAMIC_DISPATCH(steepest_in_row)(faces, row);
    });
    return scratch.largest(grid);
}

/// From speeds on the same faces, which may be `shifts` itself. The last face is kept as it is
/// given.
void rescale(const Field& speeds, float cells_per_speed, int reach, Field& shifts,
             Scratch& scratch) {
    const auto longest = static_cast<float>(reach);
    const auto one_row = [&](Row at) {
        const float* const row = speeds.row(at);
        const float last = std::min(
            longest, std::max(-longest, cells_per_speed * row[shifts.columns()])); // No NaN passes.
        HWY_DYNAMIC_DISPATCH(blend_row)
        ({{row, row, row, row}, {cells_per_speed}}, longest, shifts, at);
        if (!shifts.boundary().x.on_faces) return;
        // The last lane of a sweep reads one face past its vector, and the memory may be borrowed.
        float* const cells = shifts.row(at);
        std::fill(cells + shifts.columns(), cells + round_up(shifts.columns(), max_lanes) + 1,
                  0.0F);
        cells[shifts.columns()] = (last + 48) - 48;
    };
    scratch.team.for_rows(shifts.grid(), one_row);
    Rows last = rows_of(shifts.grid());
    if (shifts.boundary().x.on_faces) return;
    Span& across = shifts.boundary().y.on_faces ? last.ys : last.zs;
    across = {across.end, across.end + 1};
    scratch.team.run(1, [&](int) {
        for (const Row row : last) one_row(row);
    });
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
Substeps find_shifts(const Transport& transport, RemapSpace& space, Scratch& scratch) {
    const bool by_cells = transport.cuts || transport.has_open_side();
    const bool refined = by_cells && space.shifts[0].rows() > transport.velocity[0].rows();
    if (refined) refine_cells(transport.velocity, space.shifts, scratch);
    const Velocity& faces = refined ? space.shifts : transport.velocity;
    const RowTotals coarse = steepest(transport.velocity, scratch);
    const RowTotals most = refined ? steepest(faces, scratch) : coarse;
    const Substeps substeps(most[0], most[1] / faces[0].grid().h,
                            coarse[2] / transport.velocity[0].grid().h, transport.dt,
                            space.shifts[0].grid().h, most[3]);
    const float per_substep = substeps.cells_per_speed;
    for (std::size_t k = 0; k < faces.size(); ++k) {
        const int reach = k == 2 ? substeps.deep_reach : substeps.reach;
        if (by_cells || (faces.size() > 2 && faces[k].grid() == space.shifts[k].grid()))
            rescale(faces[k], per_substep, reach, space.shifts[k], scratch);
        else
            refine(faces[k], per_substep, reach, space.shifts[k], space.widened, scratch);
    }
    return substeps;
}

} // namespace whorl::cpu
#endif
