// Conservative advection, ∂q/∂t + ∇·(q u) = 0, by a remap that is split by axis. In each cell q is
// a straight line with a limited slope (MUSCL), so no part of it is negative. In a substep each
// face moves by its Courant number c = u dt / h, which may be many cells. There are two sweeps, as
// in the Eulerian-Lagrangian splitting of Scardovelli and Zaleski (2003):
//
//     Eulerian:    cell i takes the integral of q over [i − c(i), i + 1 − c(i + 1)].
//     Lagrangian:  cell i moves to [i + c(i), i + 1 + c(i + 1)], and adds to the cells it overlaps.
//
// If ∇·u = 0, the second sweep dilutes a cell by just the factor by which the first concentrated
// it, so a uniform field stays uniform. In 3D an Eulerian sweep along z comes between the two. It
// takes each cell to be as wide as the volume that the first sweep left in it. A uniform field then
// still stays uniform, and a flow with no w gives the same result as in 2D.
//
// The axes alternate, so a substep's Lagrangian sweep and the next one's Eulerian sweep are along
// the same axis. They are made as one, from the moved cells to the traced intervals. That takes
// n + 1 sweeps for n substeps in 2D, and each sweep that is saved would also have blurred the
// field.
#include "cpu/advection/conservative.h"

#include <algorithm>

#define HWY_TARGET_INCLUDE "cpu/advection/conservative.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/advect_strip-inl.h"
#include "cpu/advection/remap_integral-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int max_remap_reach = RemapBuffers::max_reach;
static_assert(max_remap_reach + lanes + 1 <= RemapBuffers::margin);

template <int Count, class AnyField>
HWY_INLINE auto rows_in_fields(std::span<AnyField> fields, Row row) {
    std::array<decltype(fields[0].row(row)), Count> rows;
    for (int k = 0; k < Count; ++k) rows[k] = fields[k].row(row);
    return rows;
}

/// The Courant numbers of the low and the high faces of a row's cells.
struct FaceCourants {
    const float* low;
    const float* high;

    [[nodiscard]] HWY_INLINE V moved_width(int x) const {
        return all(1) + load(high + x) - load(low + x);
    }
};

HWY_INLINE FaceCourants faces_of(const Velocity& courant, int axis, Row row) {
    const float* const low = courant[axis].row(row);
    return {low, low + courant[axis].pitch(axis)};
}

/// Stores each cell's content over its width. The Lagrangian sweep instead divides an intensive
/// scalar by the volume that the earlier sweeps put into the cell, which is the same if ∇·u = 0.
template <int Count, SweepKind Kind>
HWY_INLINE void reconstruct_values(Reconstruction row, const RemapSweep& sweep, Row at,
                                   FaceCourants faces) {
    constexpr bool lagrangian = Kind == SweepKind::lagrangian;
    const auto cells = rows_in_fields<Count>(sweep.from, at);
    const bool intensive = lagrangian && Count == 1 && sweep.transport.intensive;
    const Velocity& courant = sweep.buffers.courant;
    const FaceCourants first_faces = faces_of(courant, sweep.first_axis, at);
    const FaceCourants z_faces = faces_of(courant, static_cast<int>(courant.size()) - 1, at);
    const bool is_3d = courant.size() > 2;
    for (int x = 0, columns = courant[0].columns(); x < columns; x += lanes) {
        const auto first_width = [&]() HWY_ATTR {
            return all(1) + load(first_faces.low + x) - load(first_faces.high + x);
        };
        // The lanes search for their sources together, so a width past the row's end must be 1.
        const V width = Kind == SweepKind::eulerian_z
                            ? all(1) + first(columns - x, first_width() - all(1))
                            : all(1);
        const V dilution = lagrangian ? all(1) / faces.moved_width(x) : all(1) / width;
        for (int k = 0; k < Count; ++k)
            store(Kind == SweepKind::eulerian ? load(cells[k] + x) : dilution * load(cells[k] + x),
                  row.value(k) + x);
        if (intensive)
            store(load(cells[0] + x) /
                      (is_3d ? first_width() + (load(z_faces.low + x) - load(z_faces.high + x))
                             : first_width()),
                  row.value(0) + x);
        if constexpr (Kind != SweepKind::eulerian)
            store(lagrangian ? load(faces.low + x) : width, row.courant() + x);
    }
}

/// Van Leer's monotonised central (MC) limiter. It stores half the slope, and limits that slightly
/// more than is needed, so that rounding cannot take the line below zero.
template <int Count, SweepKind Kind>
HWY_INLINE void limit_slopes(Reconstruction row, std::ptrdiff_t to_before, std::ptrdiff_t to_after,
                             int begin, int end) {
    constexpr float safety = 0.999F;
    const FaceCourants faces{row.courant(), row.courant() + to_after};
    for (int x = begin; x < end; x += lanes) {
        const V scale = Kind == SweepKind::lagrangian   ? all(safety) / faces.moved_width(x)
                        : Kind == SweepKind::eulerian_z ? all(safety) / load(row.courant() + x)
                                                        : all(safety);
        for (int k = 0; k < Count; ++k) {
            const float* const value = row.value(k) + x;
            const V back = load(value) - load(value + to_before);
            const V ahead = load(value + to_after) - load(value);
            const V central = all(0.25F / safety) * (back + ahead);
            const V max = hn::Max(hn::Min(back, ahead), all(0));
            const V min = hn::Min(hn::Max(back, ahead), all(0));
            store(scale * hn::Min(hn::Max(central, min), max), row.slope(k) + x);
        }
    }
}

/// The offset in floats of the reconstructed cell that is k cells on, for each k within the reach.
using SourceOffsets = std::array<std::ptrdiff_t, 2 * max_remap_reach + 3>;

template <size_t Count>
HWY_INLINE void prefetch_next_rows(const std::array<const float*, Count>& sources,
                                   const std::array<float*, Count>& cells, int x, int ahead,
                                   std::ptrdiff_t stride) {
    for (size_t k = 0; k < Count; ++k)
        prefetch(sources[k] + x, ahead * stride), prefetch(cells[k] + x, stride);
}

template <int Count, SweepKind Kind>
HWY_NOINLINE HWY_FLATTEN double remap_row(const RemapSweep& sweep, Row own, Reconstruction row,
                                          const SourceOffsets& offsets, FaceCourants faces) {
    FadingStore out(sweep.retained);
    const auto cells = rows_in_fields<Count>(sweep.to, own);
    const int reach = sweep.reach;
    const int ahead = sweep.axis == 0 ? 1 : reach + 2;
    const std::ptrdiff_t stride = sweep.to[0].pitch(std::max(sweep.axis, 1));
    const auto sources = rows_in_fields<Count>(sweep.from, own);
    const V trace_sign = all(sweep.traces_back ? -1 : 0);
    const int columns = sweep.to[0].columns();
    std::ptrdiff_t last_first_source = 0;
    const auto remap = [&](auto width, int x, int valid) WHORL_INLINED {
        prefetch_next_rows(sources, cells, x, ahead, stride);
        prefetch(faces.low + x, (Kind == SweepKind::lagrangian ? ahead + 1 : 2) * stride);
        RemapGroup<Count, Kind, width> group{{row.start + x, row.pitch},
                                             offsets.data() + max_remap_reach + 1,
                                             last_first_source,
                                             all(0),
                                             {},
                                             {},
                                             {}};
        std::array<std::array<V, width>, Count> sums;
        group.each([&](std::ptrdiff_t j) WHORL_INLINED {
            group.low[j] = trace_sign * load(faces.low + x + j * lanes);
            group.high[j] =
                hn::MulAdd(trace_sign, load(faces.high + x + j * lanes),
                           Kind == SweepKind::eulerian_z ? group.courant(0, j) : all(1));
            for (auto& sum : sums) sum[j] = all(0);
        });
        group.find_first_source(reach);
        last_first_source = group.k;
        group.integrate(reach, sums);
        group.each([&](std::ptrdiff_t j) WHORL_INLINED {
            for (int k = 0; k < Count; ++k) out.write(sums[k][j], cells[k] + x + j * lanes, valid);
        });
    };
    int x = 0;
    for (; x + 2 * lanes <= columns; x += 2 * lanes)
        remap(std::integral_constant<int, 2>(), x, lanes);
    for (; x < columns; x += lanes) remap(std::integral_constant<int, 1>(), x, columns - x);
    for (Field& channel : sweep.to) channel.fill_ghosts(own);
    return out.sum();
}

/// What a sweep moves out through an open side, at the low (0) or the high (1) end of its axis. `x`
/// is the column of the cell beside it, and `courant` the Courant number on the side.
double outflow_at_end(const RemapSweep& sweep, Reconstruction row, const SourceOffsets& offsets,
                      int x, int end, float courant) {
    if (!sweep.transport.incoming[2 * sweep.axis + end] || (end == 0 ? courant >= 0 : courant <= 0))
        return 0;
    const std::ptrdiff_t* const offset = offsets.data() + max_remap_reach + 1;
    const bool lagrangian = sweep.kind == SweepKind::lagrangian;
    const auto face = [&](int k) {
        if (sweep.kind != SweepKind::eulerian_z)
            return static_cast<float>(k) + (lagrangian ? row.courant()[offset[k] + x] : 0);
        float sum = 0;
        for (int j = std::min(k, 0); j < std::max(k, 0); ++j) sum += row.courant()[offset[j] + x];
        return k < 0 ? -sum : sum;
    };
    const float limit =
        (lagrangian ? static_cast<float>(end) : face(end)) - (sweep.traces_back ? courant : 0);
    const int cells = sweep.to[0].grid().counts()[sweep.axis];
    double sum = 0;
    for (int depth = 0; depth < std::min(sweep.reach + 1, cells); ++depth) {
        const int k = end == 0 ? depth : -depth;
        const float from = end == 0 ? face(k) : std::max(face(k), limit);
        const float until = end == 0 ? std::min(face(k + 1), limit) : face(k + 1);
        if (until <= from) break;
        const float off_centre = (from - face(k)) + (until - face(k + 1));
        for (int channel = 0; channel < std::ssize(sweep.to); ++channel)
            sum += double{until - from} * (row.value(channel)[offset[k] + x] +
                                           off_centre * row.slope(channel)[offset[k] + x]);
    }
    return sum;
}

/// The value past one end: the incoming one where fluid enters, and otherwise the last cell's.
float ghost_value(const RemapSweep& sweep, int end, float courant, float last) {
    return (end == 0 ? courant > 0 : courant < 0)
               ? sweep.transport.incoming[2 * sweep.axis + end].value_or(last)
               : last;
}

/// Adds `count` ghost cells to each end of a row: periodic ones, or else `low` and `high`.
void extend_row(float* cells, int columns, int count, bool periodic, float low, float high) {
    if (periodic) {
        for (int i = 0; i < count; ++i)
            cells[columns + i] = cells[i], cells[-1 - i] = cells[columns - 1 - i];
    } else {
        std::fill_n(cells - count, count, low);
        std::fill_n(cells + columns, count, high);
    }
}

template <int Count, SweepKind Kind>
void sweep_along_x(const RemapSweep& sweep, Reconstruction row, Workers& workers, Strip strip) {
    const Field& courant = sweep.buffers.courant[0];
    const int columns = courant.columns();
    const bool periodic = courant.boundary().x.periodic;
    const int margin = sweep.reach + lanes + 1;
    SourceOffsets offsets;
    for (int k = 0; k < std::ssize(offsets); ++k) offsets[k] = k - max_remap_reach - 1;
    for (const Row at : rows_in(courant.grid(), strip.begin, strip.end)) {
        const FaceCourants faces = faces_of(sweep.buffers.courant, 0, at);
        const float low = faces.low[0];
        const float high = faces.low[columns];
        reconstruct_values<Count, Kind>(row, sweep, at, faces);
        for (int k = 0; k < Count; ++k)
            extend_row(row.value(k), columns, margin, periodic,
                       ghost_value(sweep, 0, low, row.value(k)[0]),
                       ghost_value(sweep, 1, high, row.value(k)[columns - 1]));
        if constexpr (Kind == SweepKind::lagrangian)
            extend_row(row.courant(), columns, margin, periodic, low, high);
        limit_slopes<Count, Kind>(row, -1, 1, -static_cast<int>(round_up(sweep.reach, lanes)),
                                  columns + sweep.reach);
        workers.total(at, courant.grid()) = {
            remap_row<Count, Kind>(sweep, at, row, offsets, faces),
            outflow_at_end(sweep, row, offsets, 0, 0, low) +
                outflow_at_end(sweep, row, offsets, columns - 1, 1, high)};
    }
}

/// Turns a reconstructed copy of the last row into a ghost row past that end of the axis. `side`
/// has the Courant numbers on the edge of the box.
void make_ghost_row(const RemapSweep& sweep, Reconstruction row, int end, const float* side) {
    const int columns = sweep.to[0].columns();
    if (sweep.kind == SweepKind::eulerian_z)
        std::fill_n(row.courant(), columns, 1.0F);
    else
        std::copy_n(side, columns, row.courant());
    for (int k = 0; k < std::ssize(sweep.to) && sweep.transport.incoming[2 * sweep.axis + end]; ++k)
        for (int x = 0; x < columns; ++x)
            row.value(k)[x] = ghost_value(sweep, end, side[x], row.value(k)[x]);
}

/// Sweeps along y or z, over the `span` of the rows that begin at `origin`. The reconstructions of
/// the rows within the reach are kept in a ring buffer.
template <int Count, SweepKind Kind>
void sweep_across(const RemapSweep& sweep, Reconstruction ring, Workers& workers, Row origin,
                  Span span) {
    const Velocity& courant = sweep.buffers.courant;
    const Grid& grid = courant[0].grid();
    const AxisBoundary axis = courant[sweep.axis].boundary()[sweep.axis];
    const int count = grid.counts()[sweep.axis];
    const int reach = sweep.reach;
    const auto row_at = [&](int i) { return origin.moved(sweep.axis, i); };
    const auto side = [&](int end) { return courant[sweep.axis].row(row_at(end * count)); };
    const std::ptrdiff_t slot = ring.pitch * RemapBuffers::rows_per_slot;
    SourceOffsets offsets{};
    std::ptrdiff_t* const around = offsets.data() + max_remap_reach + 1;
    const auto slot_at = [&](int k) { return Reconstruction{ring.start + around[k], ring.pitch}; };
    const int lowest = span.begin - reach - 1;
    for (int next = lowest; next <= span.end + reach; ++next) {
        std::copy(around - reach + 1, around + reach + 2, around - reach);
        around[reach + 1] = around[reach] == slot * (2 * reach + 2) ? 0 : around[reach] + slot;
        const int inside = axis.wrap_or_clamp(next, count);
        reconstruct_values<Count, Kind>(slot_at(reach + 1), sweep, row_at(inside),
                                        faces_of(courant, sweep.axis, row_at(inside)));
        if (const int end = next < 0 ? 0 : 1; !axis.periodic && next != inside)
            make_ghost_row(sweep, slot_at(reach + 1), end, side(end));
        if (next >= lowest + 2)
            limit_slopes<Count, Kind>(slot_at(reach), around[reach - 1] - around[reach],
                                      around[reach + 1] - around[reach], 0, grid.columns);
        const int i = next - reach - 1;
        if (i < span.begin) continue;
        RowTotals& totals = workers.total(row_at(i), grid);
        totals = {remap_row<Count, Kind>(sweep, row_at(i), ring, offsets,
                                         faces_of(courant, sweep.axis, row_at(i)))};
        for (const int end : {0, 1})
            if (i == end * (count - 1) && sweep.transport.incoming[2 * sweep.axis + end])
                for (int x = 0; x < grid.columns; ++x)
                    totals[1] += outflow_at_end(sweep, ring, offsets, x, end, side(end)[x]);
    }
}

template <int Count>
void sweep_with(const RemapSweep& sweep, Reconstruction row, Workers& workers, Strip strip) {
    using enum SweepKind;
    const auto [ys, zs] = rows_in(sweep.to[0].grid(), strip.begin, strip.end);
    if (sweep.axis == 0)
        (sweep.kind == lagrangian ? sweep_along_x<Count, lagrangian>
                                  : sweep_along_x<Count, eulerian>)(sweep, row, workers, strip);
    for (int z = zs.begin; z < zs.end && sweep.axis == 1; ++z)
        (sweep.kind == lagrangian ? sweep_across<Count, lagrangian>
                                  : sweep_across<Count, eulerian>)(sweep, row, workers, {0, z}, ys);
    for (int y = ys.begin; y < ys.end && sweep.axis == 2; ++y)
        sweep_across<Count, eulerian_z>(sweep, row, workers, y, zs);
}

} // namespace

void remap_strip(const RemapSweep& sweep, Workers& workers, Strip strip) {
    Field& rows = sweep.buffers.reconstructed;
    const Reconstruction row{rows.row(strip.index * RemapBuffers::rows_per_thread) +
                                 RemapBuffers::margin,
                             rows.stride()};
    (sweep.to.size() == 1 ? sweep_with<1> : sweep_with<max_remap_channels>)(sweep, row, workers,
                                                                            strip);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

// Alternating the order of the axes cancels the first-order error of the splitting.
AdvectionReport advect_conservative(std::span<Field> fields, std::span<Field> spare,
                                    RemapBuffers& buffers, const Transport& transport, bool x_first,
                                    Workers& workers) {
    const RemapSubsteps substeps = plan_remap(transport, buffers, workers);
    AdvectionReport report{substeps.count, substeps.lagging};
    for (int i = 0; i < substeps.count; ++i) {
        const int first_axis = (i + (x_first ? 0 : 1)) % 2;
        const bool is_last = i == substeps.count - 1;
        const auto run = [&](int axis, SweepKind kind, int reach) {
            const bool ends_step = is_last && kind == SweepKind::lagrangian;
            // A sweep along x has reconstructed all of a row before it writes any of it.
            const bool in_place = axis == 0;
            const RemapSweep sweep{in_place ? fields : spare,
                                   fields,
                                   buffers,
                                   transport,
                                   axis,
                                   first_axis,
                                   kind,
                                   !ends_step,
                                   reach,
                                   ends_step ? transport.retained : 1};
            workers.team.for_strips(fields[0].grid(), [&](Strip strip) {
                WHORL_DISPATCH(remap_strip)(sweep, workers, strip);
            });
            if (transport.has_open_side())
                report.outflow += workers.sum_totals(fields[0].grid())[1];
            if (!in_place) std::swap_ranges(fields.begin(), fields.end(), spare.begin());
        };
        if (i == 0) run(first_axis, SweepKind::eulerian, substeps.reach);
        if (fields[0].grid().is_3d()) run(2, SweepKind::eulerian_z, substeps.reach_z);
        run(1 - first_axis, SweepKind::lagrangian, (is_last ? 1 : 2) * substeps.reach);
    }
    return report;
}

} // namespace whorl::cpu
#endif
