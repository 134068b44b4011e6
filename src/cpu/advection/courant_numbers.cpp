// Chooses the substeps of conservative advection, and computes the Courant numbers of its faces.
#include "cpu/advection/conservative.h"
#include "cpu/fields/combine.h"

#include <algorithm>
#include <cmath>

#define HWY_TARGET_INCLUDE "cpu/advection/courant_numbers.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// max(|a|, |b|) in the first `count` lanes, and zero in the others.
HWY_INLINE V max_abs(int count, V a, V b) {
    return first(count, hn::Max(hn::Abs(a), hn::Abs(b)));
}

/// The sweep along z stretches a cell that the first sweep has stretched, so their rates add.
template <bool Is3d>
HWY_INLINE RowTotals max_rates_in(const Velocity& faces, Rows rows) {
    const Grid& grid = faces[0].grid();
    const Boundary boundary = faces[0].boundary();
    const int past_wall = boundary.x.periodic ? 0 : 1; // A wall's ghost cell adds no shear.
    V speed = all(0), stretch = all(0), shear = all(0), speed_z = all(0);
    for (const Row row : rows) {
        const VelocityStencil flow(faces, row, true, Is3d);
        const std::ptrdiff_t next_y =
            (boundary.y.wrap_or_clamp(row.y + 1, grid.rows) - row.y) * flow.u.stride;
        const std::ptrdiff_t next_z =
            Is3d ? (boundary.z.wrap_or_clamp(row.z + 1, grid.layers) - row.z) * flow.u.layer : 0;
        along_vectors(grid.columns, [&](std::ptrdiff_t x, int valid) WHORL_INLINED {
            const V u = flow.u.here(x), next_u = flow.u.right(x);
            const V v = flow.v.here(x), next_v = flow.v.above(x);
            const auto inner = [&](V change)
                                   WHORL_INLINED { return first(valid - past_wall, change); };
            V own_stretch = max_abs(valid, next_u - u, next_v - v);
            V own_shear = max_abs(valid, flow.u.here(x + next_y) - u, inner(flow.v.right(x) - v));
            if constexpr (Is3d) {
                const V w = flow.w.here(x), next_w = flow.w.ahead(x);
                speed_z = hn::Max(speed_z, max_abs(valid, w, next_w));
                own_stretch = hn::Max(own_stretch, max_abs(valid, (next_w - w) + (next_u - u),
                                                           (next_w - w) + (next_v - v)));
                own_shear = hn::Max(
                    hn::Max(own_shear, max_abs(valid, flow.u.here(x + next_z) - u,
                                               flow.v.here(x + next_z) - v)),
                    max_abs(valid, flow.w.here(x + next_y) - w, inner(flow.w.right(x) - w)));
            }
            speed = hn::Max(speed, hn::Max(max_abs(valid, u, v), max_abs(valid, next_u, next_v)));
            stretch = hn::Max(stretch, own_stretch);
            shear = hn::Max(shear, own_shear);
        });
    }
    return {max_of_lanes(speed), max_of_lanes(stretch), max_of_lanes(shear), max_of_lanes(speed_z)};
}

/// Clamps to ±reach, which also removes a NaN, and rounds to a multiple of 2^-18 by adding and
/// subtracting 48. Sums of such numbers are exact, so the pieces of a cell add up to the cell.
HWY_INLINE V quantise(V cells, float reach) {
    return (hn::Min(hn::Max(cells, all(-reach)), all(reach)) + all(48)) - all(48);
}

} // namespace

/// The maxima of |u| and |v|, of the differences along and across a component's axis, and of |w|.
HWY_FLATTEN RowTotals max_rates_in_rows(const Velocity& faces, Rows rows) {
    return faces.size() > 2 ? max_rates_in<true>(faces, rows) : max_rates_in<false>(faces, rows);
}

void weighted_courant_row(std::array<Term, 4> terms, float reach, Field& courant, Row row) {
    float* const cells = courant.row(row);
    for (int x = 0, columns = courant.columns(); x < columns; x += lanes) {
        V sum = all(0);
        for (const Term& term : terms) sum = hn::MulAdd(all(term.weight), load(term.row + x), sum);
        store(first(columns - x, quantise(sum, reach)), cells + x);
    }
}

/// Converts speeds to Courant numbers, with the last face along x if there is one. A sweep reads
/// one face past its last vector, where borrowed memory may hold anything, so that is zeroed.
HWY_FLATTEN void courant_rows(const Field& speeds, float cells_per_speed, float reach,
                              Field& courant, Rows rows) {
    const float* const from = speeds.row(rows.first());
    float* const to = courant.row(rows.first());
    const int columns = courant.columns();
    const bool along_x = courant.boundary().x.on_faces;
    const std::ptrdiff_t past = round_up(columns, lanes);
    for_rows(courant.block(rows), [&](std::ptrdiff_t row) WHORL_INLINED {
        const V last = all(cells_per_speed * from[row + columns]);
        along_vectors(columns, [&](std::ptrdiff_t x, int valid) WHORL_INLINED {
            store(first(valid, quantise(all(cells_per_speed) * load(from + row + x), reach)),
                  to + row + x);
        });
        if (along_x) to[row + past] = 0, to[row + columns] = hn::GetLane(quantise(last, reach));
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

namespace {

/// A substep changes a cell's width by at most this fraction, and shears it by at most twice that.
constexpr double max_cell_stretch = 0.75;

/// For each fine sample of a coarse cell i, the weights of the coarse samples i − 1 to i + 2.
using SplineWeights = std::array<std::array<float, 4>, max_refinement>;

/// The integral of the unit hat function up to `t`.
double hat_area(double t) {
    t = std::clamp(t, -1.0, 1.0);
    return 0.5 + t - t * std::abs(t) / 2;
}

/// For samples on faces the weight is the quadratic B-spline, which is the hat function averaged
/// over a coarse cell. For samples at centres it is the hat function averaged over the fine cell.
SplineWeights spline_weights(const AxisBoundary& axis, int scale) {
    if (scale == 1) return {{{0, 1, 0, 0}}};
    SplineWeights weights{};
    for (int fine = 0; fine < scale; ++fine) {
        for (int k = 0; k < 4; ++k) {
            const double t = 1.0 * fine / scale - (k - 1) - 0.5;
            const double width = axis.on_faces ? 1 : 1.0 / scale;
            weights[fine][k] = static_cast<float>((hat_area(t + width) - hat_area(t)) / width);
        }
    }
    return weights;
}

/// The sample that stands for any index. Past a wall, the normal velocity is an odd function.
Ghost mirrored_sample(const AxisBoundary& axis, int index, int cells) {
    if (axis.periodic || !axis.on_faces) return {index, axis.wrap_or_clamp(index, cells), 1};
    const int mirrored = index < 0 ? -index : index > cells ? 2 * cells - index : index;
    return {index, mirrored % cells, mirrored == index ? 1.0F : -1.0F}; // Both walls hold zero.
}

void spline_along_x(const Field& component, const SplineWeights& weights, float* to, int scale,
                    Row row) {
    const float* const cells = component.row(row);
    const auto at = [&](int x) {
        const Ghost ghost = mirrored_sample(component.boundary().x, x, component.columns());
        return ghost.sign * cells[ghost.from];
    };
    std::array<std::array<float, max_refinement>, 4> w{};
    for (int fine = 0; fine < scale; ++fine)
        for (int k = 0; k < 4; ++k) w[k][fine] = weights[fine][k];
    std::array<float, 4> coarse{0, at(-1), at(0), at(1)};
    for (int x = 0; x < component.columns(); ++x) {
        coarse = {coarse[1], coarse[2], coarse[3],
                  x + 2 < component.columns() ? cells[x + 2] : at(x + 2)};
        const auto sample = [&](int fine) {
            return (w[0][fine] * coarse[0] + w[1][fine] * coarse[1]) +
                   (w[2][fine] * coarse[2] + w[3][fine] * coarse[3]);
        };
        int fine = 0;
        for (; fine + 4 <= scale; fine += 4) // The compiler makes one vector of each four.
            for (int k = fine; k < fine + 4; ++k) to[k] = sample(k);
        for (; fine < scale; ++fine) to[fine] = sample(fine);
        to += scale;
    }
}

void courant_by_splines(const Field& component, float cells_per_speed, int reach, Field& courant,
                        Field& refined_x, Workers& workers) {
    const int scale = courant.rows() / component.rows();
    const Boundary boundary = component.boundary();
    if (scale > 1) {
        const SplineWeights weights = spline_weights(boundary.x, scale);
        workers.team.for_rows(refined_x.grid(), [&](Row row) {
            spline_along_x(component, weights, refined_x.row(row), scale, row);
        });
    }
    const Field& rows = scale > 1 ? refined_x : component;
    const SplineWeights weights = spline_weights(boundary.y, scale);
    const SplineWeights z_weights = spline_weights(boundary.z, scale);
    const Grid& grid = component.grid();
    // Coarse row y at the depth of the fine layer z. `between` has room for it.
    const auto at_depth = [&](int y, int z, float* between) -> const float* {
        if (!grid.is_3d()) return rows.row(y);
        std::array<Term, 4> terms{};
        for (int k = 0; k < 4; ++k) {
            const Ghost ghost = mirrored_sample(boundary.z, z / scale + k - 1, grid.layers);
            terms[k] = {rows.row({y, ghost.from}), ghost.sign * z_weights[z % scale][k]};
        }
        combine_row(between, terms, 0, courant.columns());
        return between;
    };
    workers.team.for_strips(courant.grid(), [&](Strip strip) {
        for (const Row row : rows_in(courant.grid(), strip.begin, strip.end)) {
            std::array<Term, 4> terms{};
            for (int k = 0; k < 4; ++k) {
                const Ghost ghost = mirrored_sample(boundary.y, row.y / scale + k - 1, grid.rows);
                terms[k].row = at_depth(ghost.from, row.z, workers.spare_row(strip, k));
                terms[k].weight = cells_per_speed * ghost.sign * weights[row.y % scale][k];
            }
            WHORL_DISPATCH(weighted_courant_row)(terms, static_cast<float>(reach), courant, row);
            courant.fill_ghosts(row);
        }
    });
    // A sweep reads the ghost cell after a row as one more lane. Beside a moving wall it holds
    // twice that wall's speed, which as a Courant number could be far beyond the reach.
    if (boundary.x.on_faces) return;
    for (const Row row : face_rows(courant.grid(), boundary.y.on_faces ? 1 : 2))
        courant.row(row)[courant.columns()] = 0;
}

RowTotals max_rates(const Velocity& faces, Workers& workers) {
    const Grid& grid = faces[0].grid();
    return workers.max_over_blocks(grid, cells_in_slab(grid), [&](Rows rows, Strip) {
        return WHORL_DISPATCH(max_rates_in_rows)(faces, rows);
    });
}

/// `speeds` is on the same faces as `courant`, and may be the same field.
void courant_from_speeds(const Field& speeds, float cells_per_speed, int reach, Field& courant,
                         Workers& workers) {
    const auto convert = [&](Rows rows) {
        WHORL_DISPATCH(courant_rows)
        (speeds, cells_per_speed, static_cast<float>(reach), courant, rows);
    };
    workers.team.for_blocks(courant.grid(), convert);
    if (courant.boundary().x.on_faces) return;
    Rows last = rows_of(courant.grid());
    Span& across = courant.boundary().y.on_faces ? last.ys : last.zs;
    across = {across.end, across.end + 1};
    workers.team.run(1, [&](int) { convert(last); });
}

} // namespace

RemapSubsteps::RemapSubsteps(double speed, double stretch, double shear, double dt, double h,
                             double speed_z) {
    const double needed = std::ceil(
        std::max({std::max(speed, speed_z / (1 - max_cell_stretch)) * (dt / h) /
                      (RemapBuffers::max_courant - 0.1),
                  stretch * dt / max_cell_stretch, shear * dt / (2 * max_cell_stretch), 1.0}));
    count = static_cast<int>(std::fmin(needed, max_count));
    reach =
        static_cast<int>(std::fmin(speed * (dt / h) / needed + 1.05, RemapBuffers::max_courant));
    const double min_width = 1 - stretch * dt / needed;
    reach_z = static_cast<int>(
        std::fmin(speed_z * (dt / h) / needed / min_width + 1.05, RemapBuffers::max_courant));
    lagging = needed > max_count;
    cells_per_speed = static_cast<float>(dt / h / needed);
}

// The interpolation's weights are positive, so the coarse grid's bounds hold on the fine one too.
RemapSubsteps plan_remap(const Transport& transport, RemapBuffers& buffers, Workers& workers) {
    const bool per_cell = transport.cuts || transport.has_open_side();
    const bool refined = per_cell && buffers.courant[0].rows() > transport.velocity[0].rows();
    if (refined) prolong_face_flux(transport.velocity, buffers.courant, workers);
    const Velocity& faces = refined ? buffers.courant : transport.velocity;
    const RowTotals coarse = max_rates(transport.velocity, workers);
    const RowTotals rates = refined ? max_rates(faces, workers) : coarse;
    const RemapSubsteps substeps(rates[0], rates[1] / faces[0].grid().h,
                                 coarse[2] / transport.velocity[0].grid().h, transport.dt,
                                 buffers.courant[0].grid().h, rates[3]);
    const float per_substep = substeps.cells_per_speed;
    for (std::size_t k = 0; k < faces.size(); ++k) {
        const int reach = k == 2 ? substeps.reach_z : substeps.reach;
        if (per_cell || (faces.size() > 2 && faces[k].grid() == buffers.courant[k].grid()))
            courant_from_speeds(faces[k], per_substep, reach, buffers.courant[k], workers);
        else
            courant_by_splines(faces[k], per_substep, reach, buffers.courant[k], buffers.refined_x,
                               workers);
    }
    return substeps;
}

} // namespace whorl::cpu
#endif
