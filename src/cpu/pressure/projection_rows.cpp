#include "cpu/pressure/projection_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/projection_rows.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void pose(const Velocity& velocity, Equation& equation, bool gauge, Row row) {
    const int columns = equation.b.columns();
    const Flow flow(velocity, row);
    const V scale = all(-Poisson::open_weight / flow.span());
    float* even = equation.b.half(row, 0);
    float* odd = equation.b.half(row, 1);
    V squares = all(0);
    for (int x = 0; x < columns; x += 2 * lanes, even += lanes, odd += lanes) {
        const V low = first(columns - x, scale * flow.net_outflow(x));
        const V high = first(columns - x - lanes, scale * flow.net_outflow(x + lanes));
        store_apart(low, high, even, odd);
        squares = squares + hn::MulAdd(low, low, high * high);
    }
    equation.norms_of(row).right_side = sum_of_lanes(squares);
    if (!gauge) return;
    V speeds = all(0);
    for (int x = 0; x < columns; x += lanes) {
        const V u = flow.u.here(x);
        const V v = flow.v.here(x);
        speeds = speeds + first(columns - x, hn::MulAdd(u, u, v * v));
        if (flow.deep) speeds = speeds + first(columns - x, flow.w.here(x) * flow.w.here(x));
    }
    equation.norms_of(row).speed = sum_of_lanes(speeds);
}

void weigh(Equation& equation, Row row) {
    V squares = all(0);
    for (const int parity : {0, 1}) {
        const float* const b = equation.b.half(row, parity);
        for (int i = 0, count = equation.b.count(parity); i < count; i += lanes) {
            const V value = first(count - i, load(b + i));
            squares = hn::MulAdd(value, value, squares);
        }
    }
    equation.norms_of(row).right_side = sum_of_lanes(squares);
}

void guess(const State& state, float from_pressure, CheckerField& x, Row row) {
    const int count = x.count(0);
    float* const even = x.half(row, 0);
    float* const odd = x.half(row, 1);
    if (from_pressure == 0) {
        for (int i = 0; i < count; i += lanes) store(all(0), even + i), store(all(0), odd + i);
        return;
    }
    const float* p = state.pressure.row(row);
    const V mean = all(state.pressure_mean);
    for (int i = 0; i < count; i += lanes, p += std::ptrdiff_t{2} * lanes)
        store_apart(all(from_pressure) * (load(p) - mean),
                    all(from_pressure) * (load(p + lanes) - mean), even + i, odd + i);
}

HWY_INLINE void correct_depth(const CheckerField& x, Field& component, Row row) {
    const bool staggered = component.boundary().z.on_faces;
    const V share = all(staggered ? 1 : 0.5F);
    const float* const behind = x.half(row.moved(2, -1), 0);
    const float* const ahead = x.half(row.moved(2, staggered ? 0 : 1), 0);
    float* const w = component.row(row);
    for (std::ptrdiff_t i = 0, count = x.count(0), odd = x.half_stride(); i < count; i += lanes)
        add_alternately(share * (load(behind + i) - load(ahead + i)),
                        share * (load(behind + odd + i) - load(ahead + odd + i)), w + 2 * i);
}

void correct(const CheckerField& x, Velocity& velocity, Row row) {
    const std::ptrdiff_t count = x.count(0);
    const std::ptrdiff_t up = 2 * x.half_stride();
    float* const u = velocity[0].row(row);
    float* const v = velocity[1].row(row);
    const float* even = x.half(row, 0);
    const float* odd = x.half(row, 1);
    if (velocity.size() > 2) correct_depth(x, velocity[2], row);
    if (is_staggered(velocity)) {
        for (std::ptrdiff_t i = 0; i < count; i += lanes, even += lanes, odd += lanes) {
            const V a = load(even);
            const V b = load(odd);
            add_alternately(load(odd - 1) - a, a - b, u + 2 * i);
            add_alternately(load(even - up) - a, load(odd - up) - b, v + 2 * i);
        }
    } else {
        const V half = all(0.5F);
        for (std::ptrdiff_t i = 0; i < count; i += lanes, even += lanes, odd += lanes) {
            add_alternately(half * (load(odd - 1) - load(odd)),
                            half * (load(even) - load(even + 1)), u + 2 * i);
            add_alternately(half * (load(even - up) - load(even + up)),
                            half * (load(odd - up) - load(odd + up)), v + 2 * i);
        }
    }
}

void keep_pressure(const CheckerField& x, float to_pressure, bool add, Field& pressure, Row row) {
    const float* const even = x.half(row, 0);
    const float* const odd = x.half(row, 1);
    float* const p = pressure.row(row);
    for (std::ptrdiff_t i = 0, count = x.count(0); i < count; i += lanes) {
        const V a = load(even + i) * all(to_pressure);
        const V b = load(odd + i) * all(to_pressure);
        add ? add_alternately(a, b, p + 2 * i) : hn::StoreInterleaved2(a, b, floats, p + 2 * i);
    }
    pressure.renew_ghosts(row);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(pose);
HWY_EXPORT(weigh);
HWY_EXPORT(guess);
HWY_EXPORT(correct);
HWY_EXPORT(keep_pressure);

void pose_row(const Velocity& velocity, Equation& equation, bool gauge, Row row) {
    HWY_DYNAMIC_DISPATCH(pose)(velocity, equation, gauge, row);
}

void weigh_row(Equation& equation, Row row) {
    HWY_DYNAMIC_DISPATCH(weigh)(equation, row);
}

void guess_row(const State& state, float from_pressure, CheckerField& x, Row row) {
    HWY_DYNAMIC_DISPATCH(guess)(state, from_pressure, x, row);
}

void correct_row(const CheckerField& x, Velocity& velocity, const Solids* solids, Row row) {
    const int columns = x.columns();
    float* const u = velocity[0].row(row);
    const float last_face = u[columns];
    HWY_DYNAMIC_DISPATCH(correct)(x, velocity, row);
    if (velocity[0].boundary().x.has_free_face(1))
        u[columns] = last_face + (x(columns - 1, row) - x(columns, row));
    for (int axis = 1; axis < std::ssize(velocity); ++axis) {
        if (!velocity[axis].boundary()[axis].has_free_face(1) ||
            row.cell(0)[axis] < x.grid().counts()[axis] - 1)
            continue;
        const Row past = row.moved(axis, 1);
        for (int i = 0; i < columns; ++i) velocity[axis].row(past)[i] += x(i, row) - x(i, past);
    }
    if (solids && !is_staggered(velocity)) {
        // A centre gets half of each face's correction, but only as far as that face is open.
        for (const auto& [i, open, body] : solids->cells.row(row)) {
            const glm::ivec3 cell = row.cell(i);
            for (int side = 0; side < 2 * std::ssize(velocity); side += 2)
                velocity[side / 2][cell] +=
                    ((1 - open[side]) * (x[cell] - x[cell + toward_side(side)]) +
                     (1 - open[side + 1]) * (x[cell - toward_side(side)] - x[cell])) /
                    2;
        }
    }
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        if (solids) solids->velocity[k].pin_row(velocity[k], row);
        velocity[k].renew_ghosts_but_outflow(row);
    }
}

void pressure_row(const CheckerField& x, float to_pressure, bool add, Field& pressure, Row row) {
    HWY_DYNAMIC_DISPATCH(keep_pressure)(x, to_pressure, add, pressure, row);
}

} // namespace whorl::cpu
#endif
