// A substep is two sweeps, one along each axis. The first pulls: each cell takes what lies between
// its faces, moved back by their shifts. The second pushes: each cell's faces move on by their
// shifts, and it gives its ink to the cells that it then covers. Where the flow has no divergence,
// the second stretches a cell by just what the first did, so even ink stays even. The ink in a cell
// is a straight line with a limited slope, and the pieces of it are never negative.
#include "cpu/advect/advect.h"
#include "cpu/advect/shifts.h"

#include <algorithm>

#ifndef WHORL_CPU_ADVECT_CONSERVATIVE_SWEEP
#define WHORL_CPU_ADVECT_CONSERVATIVE_SWEEP
namespace whorl::cpu {

struct Sweep {
    std::span<Field> to;
    std::span<const Field> from;
    RemapSpace& space;
    const Transport& transport;
    int axis;
    bool push;
    int reach;
    float keep;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect/conservative.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advect/carrier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr int channels = std::tuple_size_v<Ink>;
constexpr int most_reach = RemapSpace::longest_shift;

/// One row of ink, ready to be cut: for each channel its value and its slope, and the shifts.
struct Prepared {
    float* start;
    std::ptrdiff_t pitch;

    [[nodiscard]] float* value(int channel) const { return start + channel * pitch; }
    [[nodiscard]] float* slope(int channel) const { return start + (channels + channel) * pitch; }
    [[nodiscard]] float* shift() const { return start + pitch * 2 * channels; }
};

template <int Count, class AnyField>
HWY_INLINE auto rows_of(std::span<AnyField> fields, int y) {
    std::array<decltype(fields[0].row(y)), Count> rows;
    for (int k = 0; k < Count; ++k) rows[k] = fields[k].row(y);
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

/// To keep its level, a pushed cell is thinned by just what the pull has gathered into it. Where
/// the flow has no divergence, that is the same.
template <int Count, bool Push>
HWY_INLINE void prepare_values(Prepared row, const Sweep& sweep, int y, Faces faces) {
    const auto cells = rows_of<Count>(sweep.from, y);
    const bool level = Push && Count == 1 && sweep.transport.keeps_level;
    const Field& pulled = sweep.space.shifts[1 - sweep.axis];
    const float* const low = pulled.row(y);
    const float* const high = low + (sweep.axis == 0 ? pulled.stride() : 1);
    for (int x = 0, columns = pulled.columns(); x < columns; x += lanes) {
        const V thinning = Push ? all(1) / faces.pushed_width(x) : all(1);
        for (int k = 0; k < Count; ++k)
            store(Push ? thinning * load(cells[k] + x) : load(cells[k] + x), row.value(k) + x);
        if (level)
            store(load(cells[0] + x) / (all(1) + load(low + x) - load(high + x)), row.value(0) + x);
        if constexpr (Push) store(load(faces.low + x), row.shift() + x);
    }
}

/// Van Leer's monotonised central slope, stored as half of the change over a unit of length. It is
/// kept a little short, so that rounding cannot take the line below zero.
template <int Count, bool Push>
HWY_INLINE void prepare_slopes(Prepared row, std::ptrdiff_t to_before, std::ptrdiff_t to_after,
                               int begin, int end) {
    constexpr float short_of = 0.999F;
    const Faces faces{row.shift(), row.shift() + to_after};
    for (int x = begin; x < end; x += lanes) {
        const V scale = Push ? all(short_of) / faces.pushed_width(x) : all(short_of);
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

/// Gives each cell of a row the pieces of ink that overlap it. Lengths are from its low face.
/// The lanes go through their sources together, so all loads are whole vectors.
template <int Count, bool Push>
HWY_NOINLINE double gather_row(const Sweep& sweep, int y, Prepared row, const Offsets& offsets,
                               Faces faces) {
    const std::span<Field> to = sweep.to;
    Fade fade(sweep.keep);
    const auto cells = rows_of<Count>(to, y);
    const std::ptrdiff_t* const offset = offsets.data() + most_reach + 1;
    // This loop has time to spare for fetching the rows that come next.
    const int ahead = y + (sweep.axis == 0 ? 1 : sweep.reach + 2);
    const std::ptrdiff_t stride = to[0].stride();
    const auto sources = rows_of<Count>(sweep.from, y);
    int nearest = 0;
    for (int x = 0, columns = to[0].columns(); x < columns; x += lanes) {
        if (x % 16 == 0) {
            for (int k = 0; k < Count; ++k)
                prefetch(sources[k] + x, (ahead - y) * stride), prefetch(cells[k] + x, stride);
            prefetch(faces.low + x, (Push ? ahead - y + 1 : 2) * stride);
        }
        const V low = Push ? all(0) : hn::Neg(load(faces.low + x));
        const V high = Push ? all(1) : all(1) - load(faces.high + x);
        const auto face = [&](int k) HWY_ATTR {
            const V whole = all(static_cast<float>(k));
            return Push ? whole + load(row.shift() + offset[k] + x) : whole;
        };
        while (!hn::AllFalse(floats, face(nearest) > low)) --nearest;
        while (hn::AllFalse(floats, face(nearest + 1) > low)) ++nearest;

        V red = all(0);
        V green = all(0);
        V blue = all(0);
        V end = face(nearest);
        int k = nearest;
        do {
            const std::ptrdiff_t at = offset[k] + x;
            const V begin = end;
            end = face(++k);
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
        } while (!hn::AllFalse(floats, end < high));
        fade.put(red, cells[0] + x, columns - x);
        if constexpr (Count == channels) {
            fade.put(green, cells[1] + x, columns - x);
            fade.put(blue, cells[2] + x, columns - x);
        }
    }
    for (Field& channel : to) channel.renew_ghosts(y);
    return fade.sum();
}

/// The pieces that a sweep takes out through an open side, at the low (0) or the high (1) end of
/// the axis. `x` is the last cell before it, and `shift` the side's own.
double spill(const Sweep& sweep, Prepared row, const Offsets& offsets, int x, int end,
             float shift) {
    if (!sweep.transport.incoming[2 * sweep.axis + end] || (end == 0 ? shift >= 0 : shift <= 0))
        return 0;
    const std::ptrdiff_t* const offset = offsets.data() + most_reach + 1;
    const auto face = [&](int k) {
        return static_cast<float>(k) + (sweep.push ? row.shift()[offset[k] + x] : 0);
    };
    const float limit = static_cast<float>(end) - (sweep.push ? 0 : shift);
    const int cells = sweep.axis == 0 ? sweep.to[0].columns() : sweep.to[0].rows();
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

template <int Count, bool Push>
void sweep_along_x(const Sweep& sweep, Prepared row, Scratch& scratch, Strip strip) {
    const Field& shifts = sweep.space.shifts[0];
    const int columns = shifts.columns();
    const bool wraps = shifts.boundary().x.wraps;
    const int margin = sweep.reach + lanes + 1;
    Offsets offsets;
    for (int k = 0; k < std::ssize(offsets); ++k) offsets[k] = k - most_reach - 1;
    for (int y = strip.begin; y < strip.end; ++y) {
        const Faces faces{shifts.row(y), shifts.row(y) + 1};
        const float low = faces.low[0];
        const float high = faces.low[columns];
        prepare_values<Count, Push>(row, sweep, y, faces);
        for (int k = 0; k < Count; ++k)
            extend(row.value(k), columns, margin, wraps, outside(sweep, 0, low, row.value(k)[0]),
                   outside(sweep, 1, high, row.value(k)[columns - 1]));
        if constexpr (Push) extend(row.shift(), columns, margin, wraps, low, high);
        prepare_slopes<Count, Push>(row, -1, 1, -static_cast<int>(round_up(sweep.reach, lanes)),
                                    columns + sweep.reach);
        scratch.totals[y][0] = gather_row<Count, Push>(sweep, y, row, offsets, faces);
        scratch.totals[y][1] = spill(sweep, row, offsets, 0, 0, low) +
                               spill(sweep, row, offsets, columns - 1, 1, high);
    }
}

/// Turns a prepared copy of the last row into one that lies past the end of the axis.
void step_outside(const Sweep& sweep, Prepared row, int end) {
    const Field& shifts = sweep.space.shifts[1];
    const float* const side = shifts.row(end * shifts.rows());
    std::copy_n(side, shifts.columns(), row.shift());
    for (int k = 0; k < std::ssize(sweep.to) && sweep.transport.incoming[2 + end]; ++k)
        for (int x = 0; x < shifts.columns(); ++x)
            row.value(k)[x] = outside(sweep, end, side[x], row.value(k)[x]);
}

/// The rows within the reach are prepared in a ring.
template <int Count, bool Push>
void sweep_along_y(const Sweep& sweep, Prepared ring, Scratch& scratch, Strip strip) {
    const Field& shifts = sweep.space.shifts[1];
    const Axis axis = shifts.boundary().y;
    const int rows = shifts.rows();
    const int reach = sweep.reach;
    const int size = 2 * reach + 3;
    const auto offset = [&](int y) { return ring.pitch * RemapSpace::parts * ((y + size) % size); };
    const auto prepared = [&](int y) { return Prepared{ring.start + offset(y), ring.pitch}; };
    const int lowest = strip.begin - reach - 1;
    Offsets offsets{};
    for (int next = lowest; next <= strip.end + reach; ++next) {
        const int inside = axis.inside(next, rows);
        prepare_values<Count, Push>(prepared(next), sweep, inside,
                                    {shifts.row(inside), shifts.row(inside + 1)});
        if (!axis.wraps && next != inside) step_outside(sweep, prepared(next), next < 0 ? 0 : 1);
        if (next >= lowest + 2)
            prepare_slopes<Count, Push>(prepared(next - 1), offset(next - 2) - offset(next - 1),
                                        offset(next) - offset(next - 1), 0, shifts.columns());
        std::ptrdiff_t* const around = offsets.data() + most_reach + 1;
        std::copy(around - reach + 1, around + reach + 2, around - reach);
        around[reach + 1] = offset(next);
        const int y = next - reach - 1;
        if (y < strip.begin) continue;
        scratch.totals[y] = {
            gather_row<Count, Push>(sweep, y, ring, offsets, {shifts.row(y), shifts.row(y + 1)})};
        const int end = y == 0 ? 0 : 1;
        if (y % (rows - 1) != 0 || !sweep.transport.incoming[2 + end]) continue;
        for (int x = 0; x < shifts.columns(); ++x)
            scratch.totals[y][1] += spill(sweep, ring, offsets, x, end, shifts.row(y + end)[x]);
    }
}

template <int Count>
void sweep_with(const Sweep& sweep, Prepared row, Scratch& scratch, Strip strip) {
    if (sweep.axis == 0)
        (sweep.push ? sweep_along_x<Count, true> : sweep_along_x<Count, false>)(sweep, row, scratch,
                                                                                strip);
    else
        (sweep.push ? sweep_along_y<Count, true> : sweep_along_y<Count, false>)(sweep, row, scratch,
                                                                                strip);
}

} // namespace

void sweep_strip(const Sweep& sweep, Scratch& scratch, Strip strip) {
    Field& space = sweep.space.prepared;
    const Prepared row{space.row(strip.index * RemapSpace::rows_per_thread) + RemapSpace::margin,
                       space.stride()};
    (sweep.to.size() == 1 ? sweep_with<1> : sweep_with<channels>)(sweep, row, scratch, strip);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(sweep_strip);

// Each order of the axes undoes the other's first-order error.
Carried advect_conservative(std::span<Field> fields, std::span<Field> spare, RemapSpace& space,
                            const Transport& transport, bool x_first, Scratch& scratch) {
    const Substeps substeps = find_shifts(transport, space, scratch);
    Carried carried{substeps.count, substeps.lagging};
    const auto run = [&](const Sweep& sweep) {
        scratch.team.for_strips(fields[0].columns(), fields[0].rows(), [&](Strip strip) {
            HWY_DYNAMIC_DISPATCH(sweep_strip)(sweep, scratch, strip);
        });
        if (transport.has_open_side()) carried.outflow += scratch.add_up(0, fields[0].rows())[1];
    };
    for (int i = 0; i < substeps.count; ++i) {
        const int axis = (i + (x_first ? 0 : 1)) % 2;
        run({spare, fields, space, transport, axis, false, substeps.reach, 1});
        run({fields, spare, space, transport, 1 - axis, true, substeps.reach,
             i == substeps.count - 1 ? transport.keep : 1});
    }
    return carried;
}

} // namespace whorl::cpu
#endif
