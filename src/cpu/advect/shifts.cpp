#include "cpu/advect/shifts.h"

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

void average_to_faces(const Velocity& centred, Velocity& faces, int y) {
    const Stencil u(centred[0], y);
    const Stencil v(centred[1], y);
    float* const to_u = faces[0].row(y);
    float* const to_v = faces[1].row(y);
    for (int x = 0, columns = faces[0].columns(); x < columns; x += lanes) {
        store(all(0.5F) * (u.left(x) + u.here(x)), to_u + x);
        store(all(0.5F) * (v.below(x) + v.here(x)), to_v + x);
    }
    for (Field& component : faces) component.renew_ghosts(y);
}

/// The largest speed, difference along a component's own axis, and difference across it.
RowTotals steepest_in_row(const Velocity& faces, int y) {
    const Stencil u(faces[0], y);
    const Stencil v(faces[1], y);
    V speed = all(0);
    V stretch = all(0);
    V shear = all(0);
    for (int x = 0, columns = faces[0].columns(); x < columns; x += lanes) {
        const auto larger = [&](V a, V b) HWY_ATTR {
            return first(columns - x, hn::Max(hn::Abs(a), hn::Abs(b)));
        };
        speed = hn::Max(speed, larger(u.here(x), v.here(x)));
        stretch = hn::Max(stretch, larger(u.right(x) - u.here(x), v.above(x) - v.here(x)));
        shear = hn::Max(shear, larger(u.above(x) - u.here(x), v.right(x) - v.here(x)));
    }
    return {max_of_lanes(speed), max_of_lanes(stretch), max_of_lanes(shear)};
}

/// Adding and subtracting 48 rounds to a multiple of 2^-18. Sums of such shifts are exact, so the
/// pieces that a cell is cut into add up to just the cell.
void blend_row(Blend blend, float reach, Field& shifts, int y) {
    float* const cells = shifts.row(y);
    for (int x = 0, columns = shifts.columns(); x < columns; x += lanes) {
        V sum = all(0);
        for (size_t k = 0; k < blend.rows.size(); ++k)
            sum = hn::MulAdd(all(blend.weights[k]), load(blend.rows[k] + x), sum);
        sum = hn::Min(hn::Max(sum, all(-reach)), all(reach));
        store(first(columns - x, (sum + all(48)) - all(48)), cells + x);
    }
    shifts.renew_ghosts(y);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(average_to_faces);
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
Taps taps_for(Axis axis, int scale) {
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
Ghost image(Axis axis, int index, int cells) {
    if (axis.wraps || !axis.on_faces) return {index, axis.inside(index, cells), 1};
    const int mirrored = index < 0 ? -index : index > cells ? 2 * cells - index : index;
    return {index, mirrored % cells, mirrored == index ? 1.0F : -1.0F}; // Both walls hold zero.
}

void widen_row(const Field& component, const Taps& taps, float* wide, int scale, int y) {
    const float* const cells = component.row(y);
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

void refine(const Field& component, float cells_per_speed, int reach, Field& shifts,
            Scratch& scratch) {
    const int scale = shifts.rows() / component.rows();
    const Boundary boundary = component.boundary();
    Field& widened = scratch.remap->widened;
    if (scale > 1) {
        const Taps taps = taps_for(boundary.x, scale);
        scratch.team.for_rows(widened.grid(),
                              [&](int y) { widen_row(component, taps, widened.row(y), scale, y); });
    }
    const Field& rows = scale > 1 ? widened : component;
    const Taps taps = taps_for(boundary.y, scale);
    scratch.team.for_rows(shifts.grid(), [&](int y) {
        Blend blend{};
        for (int k = 0; k < 4; ++k) {
            const Ghost ghost = image(boundary.y, y / scale + k - 1, component.rows());
            blend.rows[k] = rows.row(ghost.from);
            blend.weights[k] = cells_per_speed * ghost.sign * taps[y % scale][k];
        }
        HWY_DYNAMIC_DISPATCH(blend_row)(blend, static_cast<float>(reach), shifts, y);
    });
}

} // namespace

// The interpolation's weights are positive, so the coarse grid's bounds hold on the fine one too.
Substeps find_shifts(const Velocity& velocity, double dt, Scratch& scratch) {
    RemapSpace& space = *scratch.remap;
    const Grid& grid = velocity[0].grid();
    if (!is_staggered(velocity))
        scratch.team.for_rows(grid, [&](int y) {
            HWY_DYNAMIC_DISPATCH(average_to_faces)(velocity, space.faces, y);
        });
    const Velocity& faces = is_staggered(velocity) ? velocity : space.faces;
    scratch.team.for_rows(
        grid, [&](int y) { scratch.totals[y] = HWY_DYNAMIC_DISPATCH(steepest_in_row)(faces, y); });
    const RowTotals most = scratch.largest(0, grid.rows);

    const double cells_per_speed = dt / space.shifts[0].grid().h;
    const double needed = std::ceil(std::max(
        {most[0] * cells_per_speed / (RemapSpace::longest_shift - 0.1),
         most[1] * dt / grid.h / most_stretch, most[2] * dt / grid.h / (2 * most_stretch), 1.0}));
    const Substeps substeps{static_cast<int>(std::min<double>(needed, Substeps::most)),
                            static_cast<int>(std::fmin(most[0] * cells_per_speed / needed + 1.05,
                                                       RemapSpace::longest_shift))};
    for (std::size_t k = 0; k < faces.size(); ++k)
        refine(faces[k], static_cast<float>(cells_per_speed / needed), substeps.reach,
               space.shifts[k], scratch);
    return substeps;
}

} // namespace whorl::cpu
#endif
