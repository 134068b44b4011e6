// A substep is two sweeps, one along each axis. The first pulls: each cell takes what lies between
// its faces, moved back by their shifts. The second pushes: each cell's faces move on by their
// shifts, and it gives its ink to the cells that it then covers. Where the flow has no divergence,
// the second stretches a cell by just what the first did, so even ink stays even. The ink in a cell
// is a straight line with a limited slope, and the pieces of it are never negative.
//
// In 3D a sweep along z comes between the two. It pulls as the first does, but measures its shifts
// in the fluid that the first has left in each cell. So even ink still stays even, and a flow with
// no w gives just what it would in 2D.
#include "cpu/advection/advect.h"
#include "cpu/advection/shifts.h"

#include <algorithm>

#ifndef WHORL_CPU_ADVECT_CONSERVATIVE_SWEEP
#define WHORL_CPU_ADVECT_CONSERVATIVE_SWEEP
namespace whorl::cpu {

enum class Manner { pull, sift, push };

struct Sweep {
    std::span<Field> to;
    std::span<const Field> from;
    RemapSpace& space;
    const Transport& transport;
    int axis;
    int first_axis; ///< Of the substep.
    Manner manner;
    int reach;
    float keep;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advection/conservative.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advection/carrier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int channels = 3;
constexpr int most_reach = RemapSpace::longest_shift;

/// One row of ink, ready to be cut: for each channel its value and its slope, and the shifts. For
/// the sweep along z, the widths of the cells take the place of the shifts.
struct Prepared {
    float* start;
    std::ptrdiff_t pitch;

    [[nodiscard]] float* value(int channel) const { return start + channel * pitch; }
    [[nodiscard]] float* slope(int channel) const { return start + (channels + channel) * pitch; }
    [[nodiscard]] float* shift() const { return start + pitch * 2 * channels; }
};

template <int Count, class AnyField>
HWY_INLINE auto cells_of(std::span<AnyField> fields, Row row) {
    std::array<decltype(fields[0].row(row)), Count> rows;
    for (int k = 0; k < Count; ++k) rows[k] = fields[k].row(row);
    return rows;
}

/// The shifts of the low and the high faces of a row's cells.
struct Faces {
    const float* low;
    const float* high;

    [[nodiscard]] HWY_INLINE V pushed_width(int x) const {
        return all(1) + load(high + x) - load(low + x);
    }
};

HWY_INLINE Faces faces_of(const Velocity& shifts, int axis, Row row) {
    const float* const low = shifts[axis].row(row);
    return {low, low + shifts[axis].pitch(axis)};
}

/// To keep its level, a pushed cell is thinned by just what the pull has gathered into it. Where
/// the flow has no divergence, that is the same.
template <int Count, Manner How>
HWY_INLINE void prepare_values(Prepared row, const Sweep& sweep, Row at, Faces faces) {
    constexpr bool push = How == Manner::push;
    const auto cells = cells_of<Count>(sweep.from, at);
    const bool level = push && Count == 1 && sweep.transport.intensive;
    const Velocity& shifts = sweep.space.shifts;
    const Faces pulled = faces_of(shifts, sweep.first_axis, at);
    const Faces sifted = faces_of(shifts, static_cast<int>(shifts.size()) - 1, at);
    const bool deep = shifts.size() > 2;
    for (int x = 0, columns = shifts[0].columns(); x < columns; x += lanes) {
        const auto gathered = [&]() HWY_ATTR {
            return all(1) + load(pulled.low + x) - load(pulled.high + x);
        };
        // Past the end of the row a width must be sound, for the lanes look for their sources
        // together.
        const V width =
            How == Manner::sift ? all(1) + first(columns - x, gathered() - all(1)) : all(1);
        const V thinning = push ? all(1) / faces.pushed_width(x) : all(1) / width;
        for (int k = 0; k < Count; ++k)
            store(How == Manner::pull ? load(cells[k] + x) : thinning * load(cells[k] + x),
                  row.value(k) + x);
        if (level)
            store(load(cells[0] + x) /
                      (deep ? gathered() + (load(sifted.low + x) - load(sifted.high + x))
                            : gathered()),
                  row.value(0) + x);
        if constexpr (How != Manner::pull)
            store(push ? load(faces.low + x) : width, row.shift() + x);
    }
}

/// Van Leer's monotonised central slope, stored as half of the change over a unit of length. It is
/// kept a little short, so that rounding cannot take the line below zero.
template <int Count, Manner How>
HWY_INLINE void prepare_slopes(Prepared row, std::ptrdiff_t to_before, std::ptrdiff_t to_after,
                               int begin, int end) {
    constexpr float short_of = 0.999F;
    const Faces faces{row.shift(), row.shift() + to_after};
    for (int x = begin; x < end; x += lanes) {
        const V scale = How == Manner::push   ? all(short_of) / faces.pushed_width(x)
                        : How == Manner::sift ? all(short_of) / load(row.shift() + x)
                                              : all(short_of);
        for (int k = 0; k < Count; ++k) {
            const float* const value = row.value(k) + x;
            const V back = load(value) - load(value + to_before);
            const V ahead = load(value + to_after) - load(value);
            const V central = all(0.25F / short_of) * (back + ahead);
            const V most = hn::Max(hn::Min(back, ahead), all(0));
            const V least = hn::Min(hn::Max(back, ahead), all(0));
            store(scale * hn::Min(hn::Max(central, least), most), row.slope(k) + x);
        }
    }
}

/// Where the prepared cells are that lie k cells on along the axis, for k within the reach.
using Offsets = std::array<std::ptrdiff_t, 2 * most_reach + 3>;

/// The gathering has time to spare for fetching the rows that come next.
template <size_t Count>
HWY_INLINE void fetch_ahead(const std::array<const float*, Count>& sources,
                            const std::array<float*, Count>& cells, int x, int ahead,
                            std::ptrdiff_t stride) {
    for (size_t k = 0; k < Count; ++k)
        prefetch(sources[k] + x, ahead * stride), prefetch(cells[k] + x, stride);
}

/// Gives each cell of a row the pieces of ink that overlap it. Lengths are from its low face.
/// The lanes go through their sources together, so all loads are whole vectors.
template <int Count, Manner How>
HWY_NOINLINE double gather_row(const Sweep& sweep, Row own, Prepared row, const Offsets& offsets,
                               Faces faces) {
    constexpr bool push = How == Manner::push;
    constexpr bool sift = How == Manner::sift;
    Fade fade(sweep.keep);
    const auto cells = cells_of<Count>(sweep.to, own);
    const std::ptrdiff_t* const offset = offsets.data() + most_reach + 1;
    const int ahead = sweep.axis == 0 ? 1 : sweep.reach + 2;
    const std::ptrdiff_t stride = sweep.to[0].pitch(std::max(sweep.axis, 1));
    const auto sources = cells_of<Count>(sweep.from, own);
    int nearest = 0;
    for (int x = 0, columns = sweep.to[0].columns(); x < columns; x += lanes) {
        if (x % 16 == 0) {
            fetch_ahead(sources, cells, x, ahead, stride);
            prefetch(faces.low + x, (push ? ahead + 1 : 2) * stride);
        }
        const auto shift = [&](int k) HWY_ATTR { return load(row.shift() + offset[k] + x); };
        const V low = push ? all(0) : hn::Neg(load(faces.low + x));
        const V high = push ? all(1) : (sift ? shift(0) : all(1)) - load(faces.high + x);
        const auto face = [&](int k) HWY_ATTR {
            return push ? all(static_cast<float>(k)) + shift(k) : all(static_cast<float>(k));
        };
        V end = all(0);
        if constexpr (sift) {
            for (nearest = 0; nearest > -sweep.reach && !hn::AllFalse(floats, end > low);)
                end = end - shift(--nearest);
        } else {
            while (!hn::AllFalse(floats, face(nearest) > low)) --nearest;
            while (hn::AllFalse(floats, face(nearest + 1) > low)) ++nearest;
            end = face(nearest);
        }
        V red = all(0), green = all(0), blue = all(0);
        int k = nearest;
        do {
            const std::ptrdiff_t at = offset[k] + x;
            const V begin = end;
            end = sift ? end + shift(k++) : face(++k);
            const V from = hn::Max(begin, low);
            const V until = hn::Min(end, high);
            const V length = hn::Max(until - from, all(0));
            const V aside = (from - begin) + (until - end);
            const auto piece = [&](int channel) HWY_ATTR {
                return hn::MulAdd(aside, load(row.slope(channel) + at),
                                  load(row.value(channel) + at));
            };
            red = hn::MulAdd(length, piece(0), red);
            if constexpr (Count == channels) {
                green = hn::MulAdd(length, piece(1), green);
                blue = hn::MulAdd(length, piece(2), blue);
            }
        } while (!hn::AllFalse(floats, end < high) && (!sift || k <= sweep.reach));
        fade.put(red, cells[0] + x, columns - x);
        if constexpr (Count == channels) {
            fade.put(green, cells[1] + x, columns - x);
            fade.put(blue, cells[2] + x, columns - x);
        }
    }
    for (Field& channel : sweep.to) channel.fill_ghosts(own);
    return fade.sum();
}

/// The pieces that a sweep takes out through an open side, at the low (0) or the high (1) end of
/// the axis. `x` is the last cell before it, and `shift` the side's own.
double spill(const Sweep& sweep, Prepared row, const Offsets& offsets, int x, int end,
             float shift) {
    if (!sweep.transport.incoming[2 * sweep.axis + end] || (end == 0 ? shift >= 0 : shift <= 0))
        return 0;
    const std::ptrdiff_t* const offset = offsets.data() + most_reach + 1;
    const bool push = sweep.manner == Manner::push;
    const auto face = [&](int k) {
        if (sweep.manner != Manner::sift)
            return static_cast<float>(k) + (push ? row.shift()[offset[k] + x] : 0);
        float sum = 0;
        for (int j = std::min(k, 0); j < std::max(k, 0); ++j) sum += row.shift()[offset[j] + x];
        return k < 0 ? -sum : sum;
    };
    const float limit = push ? static_cast<float>(end) : face(end) - shift;
    const int cells = sweep.to[0].grid().counts()[sweep.axis];
    double sum = 0;
    for (int depth = 0; depth < std::min(sweep.reach + 1, cells); ++depth) {
        const int k = end == 0 ? depth : -depth;
        const float from = end == 0 ? face(k) : std::max(face(k), limit);
        const float until = end == 0 ? std::min(face(k + 1), limit) : face(k + 1);
        if (until <= from) break;
        const float aside = (from - face(k)) + (until - face(k + 1));
        for (int channel = 0; channel < std::ssize(sweep.to); ++channel)
            sum += double{until - from} *
                   (row.value(channel)[offset[k] + x] + aside * row.slope(channel)[offset[k] + x]);
    }
    return sum;
}

/// What stands past a side: what comes in there, or else the last cell again.
float outside(const Sweep& sweep, int end, float shift, float last) {
    return (end == 0 ? shift > 0 : shift < 0)
               ? sweep.transport.incoming[2 * sweep.axis + end].value_or(last)
               : last;
}

/// Continues a row for `count` cells past each end: around the seam, or else with two values.
void extend(float* cells, int columns, int count, bool wraps, float low, float high) {
    if (wraps) {
        for (int i = 0; i < count; ++i)
            cells[columns + i] = cells[i], cells[-1 - i] = cells[columns - 1 - i];
    } else {
        std::fill_n(cells - count, count, low);
        std::fill_n(cells + columns, count, high);
    }
}

template <int Count, Manner How>
void sweep_along_x(const Sweep& sweep, Prepared row, Workers& workers, Strip strip) {
    const Field& shifts = sweep.space.shifts[0];
    const int columns = shifts.columns();
    const bool wraps = shifts.boundary().x.periodic;
    const int margin = sweep.reach + lanes + 1;
    Offsets offsets;
    for (int k = 0; k < std::ssize(offsets); ++k) offsets[k] = k - most_reach - 1;
    for (const Row at : rows_in(shifts.grid(), strip.begin, strip.end)) {
        const Faces faces = faces_of(sweep.space.shifts, 0, at);
        const float low = faces.low[0];
        const float high = faces.low[columns];
        prepare_values<Count, How>(row, sweep, at, faces);
        for (int k = 0; k < Count; ++k)
            extend(row.value(k), columns, margin, wraps, outside(sweep, 0, low, row.value(k)[0]),
                   outside(sweep, 1, high, row.value(k)[columns - 1]));
        if constexpr (How == Manner::push) extend(row.shift(), columns, margin, wraps, low, high);
        prepare_slopes<Count, How>(row, -1, 1, -static_cast<int>(round_up(sweep.reach, lanes)),
                                   columns + sweep.reach);
        workers.total(at, shifts.grid()) = {gather_row<Count, How>(sweep, at, row, offsets, faces),
                                            spill(sweep, row, offsets, 0, 0, low) +
                                                spill(sweep, row, offsets, columns - 1, 1, high)};
    }
}

/// Turns a prepared copy of the last row into one that lies past the end of the axis, whose faces
/// have the shifts `side`.
void step_outside(const Sweep& sweep, Prepared row, int end, const float* side) {
    const int columns = sweep.to[0].columns();
    if (sweep.manner == Manner::sift)
        std::fill_n(row.shift(), columns, 1.0F);
    else
        std::copy_n(side, columns, row.shift());
    for (int k = 0; k < std::ssize(sweep.to) && sweep.transport.incoming[2 * sweep.axis + end]; ++k)
        for (int x = 0; x < columns; ++x)
            row.value(k)[x] = outside(sweep, end, side[x], row.value(k)[x]);
}

/// Along y or z, over the `span` of the rows that begin at `origin`. Those within the reach are
/// prepared in a ring.
template <int Count, Manner How>
void sweep_across(const Sweep& sweep, Prepared ring, Workers& workers, Row origin, Span span) {
    const Velocity& shifts = sweep.space.shifts;
    const Grid& grid = shifts[0].grid();
    const AxisBoundary axis = shifts[sweep.axis].boundary()[sweep.axis];
    const int count = grid.counts()[sweep.axis];
    const int reach = sweep.reach;
    const auto row_at = [&](int i) { return origin.moved(sweep.axis, i); };
    const auto side = [&](int end) { return shifts[sweep.axis].row(row_at(end * count)); };
    const std::ptrdiff_t slot = ring.pitch * RemapSpace::parts;
    Offsets offsets{};
    std::ptrdiff_t* const around = offsets.data() + most_reach + 1;
    const auto prepared = [&](int k) { return Prepared{ring.start + around[k], ring.pitch}; };
    const int lowest = span.begin - reach - 1;
    for (int next = lowest; next <= span.end + reach; ++next) {
        std::copy(around - reach + 1, around + reach + 2, around - reach);
        around[reach + 1] = around[reach] == slot * (2 * reach + 2) ? 0 : around[reach] + slot;
        const int inside = axis.inside(next, count);
        prepare_values<Count, How>(prepared(reach + 1), sweep, row_at(inside),
                                   faces_of(shifts, sweep.axis, row_at(inside)));
        if (const int end = next < 0 ? 0 : 1; !axis.periodic && next != inside)
            step_outside(sweep, prepared(reach + 1), end, side(end));
        if (next >= lowest + 2)
            prepare_slopes<Count, How>(prepared(reach), around[reach - 1] - around[reach],
                                       around[reach + 1] - around[reach], 0, grid.columns);
        const int i = next - reach - 1;
        if (i < span.begin) continue;
        RowTotals& totals = workers.total(row_at(i), grid);
        totals = {gather_row<Count, How>(sweep, row_at(i), ring, offsets,
                                         faces_of(shifts, sweep.axis, row_at(i)))};
        for (const int end : {0, 1})
            if (i == end * (count - 1) && sweep.transport.incoming[2 * sweep.axis + end])
                for (int x = 0; x < grid.columns; ++x)
                    totals[1] += spill(sweep, ring, offsets, x, end, side(end)[x]);
    }
}

template <int Count>
void sweep_with(const Sweep& sweep, Prepared row, Workers& workers, Strip strip) {
    using enum Manner;
    const auto [ys, zs] = rows_in(sweep.to[0].grid(), strip.begin, strip.end);
    if (sweep.axis == 0)
        (sweep.manner == push ? sweep_along_x<Count, push>
                              : sweep_along_x<Count, pull>)(sweep, row, workers, strip);
    for (int z = zs.begin; z < zs.end && sweep.axis == 1; ++z)
        (sweep.manner == push ? sweep_across<Count, push>
                              : sweep_across<Count, pull>)(sweep, row, workers, {0, z}, ys);
    for (int y = ys.begin; y < ys.end && sweep.axis == 2; ++y)
        sweep_across<Count, sift>(sweep, row, workers, y, zs);
}

} // namespace

void sweep_strip(const Sweep& sweep, Workers& workers, Strip strip) {
    Field& space = sweep.space.prepared;
    const Prepared row{space.row(strip.index * RemapSpace::rows_per_thread) + RemapSpace::margin,
                       space.stride()};
    (sweep.to.size() == 1 ? sweep_with<1> : sweep_with<channels>)(sweep, row, workers, strip);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_strip);

// Each order of the axes undoes the other's first-order error.
AdvectionReport advect_conservative(std::span<Field> fields, std::span<Field> spare,
                                    RemapSpace& space, const Transport& transport, bool x_first,
                                    Workers& workers) {
    const Substeps substeps = find_shifts(transport, space, workers);
    AdvectionReport carried{substeps.count, substeps.lagging};
    for (int i = 0; i < substeps.count; ++i) {
        const int first_axis = (i + (x_first ? 0 : 1)) % 2;
        const auto run = [&](int axis, Manner manner, int reach, float keep) {
            const Sweep sweep{spare,      fields, space, transport, axis,
                              first_axis, manner, reach, keep};
            workers.team.for_strips(fields[0].grid(), [&](Strip strip) {
                HWY_DYNAMIC_DISPATCH(sweep_strip)(sweep, workers, strip);
            });
            if (transport.has_open_side()) carried.outflow += workers.add_up(fields[0].grid())[1];
            std::swap_ranges(fields.begin(), fields.end(), spare.begin());
        };
        run(first_axis, Manner::pull, substeps.reach, 1);
        if (fields[0].grid().is_3d()) run(2, Manner::sift, substeps.deep_reach, 1);
        run(1 - first_axis, Manner::push, substeps.reach,
            i == substeps.count - 1 ? transport.keep : 1);
    }
    return carried;
}

} // namespace whorl::cpu
#endif
