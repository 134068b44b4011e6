#include "cpu/pressure/projection_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/projection_rows.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void pose(const Velocity& velocity, Equation& equation, bool gauge, int y) {
    const int columns = equation.b.columns();
    const Flow flow(velocity, y);
    const V scale = all(-Poisson::open_weight / flow.span());
    float* even = equation.b.half(y, 0);
    float* odd = equation.b.half(y, 1);
    V squares = all(0);
    for (int x = 0; x < columns; x += 2 * lanes, even += lanes, odd += lanes) {
        const V low = first(columns - x, scale * flow.net_outflow(x));
        const V high = first(columns - x - lanes, scale * flow.net_outflow(x + lanes));
        store_apart(low, high, even, odd);
        squares = squares + hn::MulAdd(low, low, high * high);
    }
    equation.rows[y].right_side = sum_of_lanes(squares);
    if (!gauge) return;
    V speeds = all(0);
    for (int x = 0; x < columns; x += lanes) {
        const V u = flow.u.here(x);
        const V v = flow.v.here(x);
        speeds = speeds + first(columns - x, hn::MulAdd(u, u, v * v));
    }
    equation.rows[y].speed = sum_of_lanes(speeds);
}

void weigh(Equation& equation, int y) {
    V squares = all(0);
    for (const int parity : {0, 1}) {
        const float* const b = equation.b.half(y, parity);
        for (int i = 0, count = equation.b.count(parity); i < count; i += lanes) {
            const V value = first(count - i, load(b + i));
            squares = hn::MulAdd(value, value, squares);
        }
    }
    equation.rows[y].right_side = sum_of_lanes(squares);
}

void guess(const State& state, float from_pressure, CheckerField& x, int y) {
    const int count = x.count(0);
    float* const even = x.half(y, 0);
    float* const odd = x.half(y, 1);
    if (from_pressure == 0) {
        for (int i = 0; i < count; i += lanes) store(all(0), even + i), store(all(0), odd + i);
        return;
    }
    const float* p = state.pressure.row(y);
    const V mean = all(state.pressure_mean);
    for (int i = 0; i < count; i += lanes, p += std::ptrdiff_t{2} * lanes)
        store_apart(all(from_pressure) * (load(p) - mean),
                    all(from_pressure) * (load(p + lanes) - mean), even + i, odd + i);
}

void correct(const CheckerField& x, Velocity& velocity, int y) {
    const std::ptrdiff_t count = x.count(0);
    const std::ptrdiff_t up = 2 * x.half_stride();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    const float* even = x.half(y, 0);
    const float* odd = x.half(y, 1);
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

void keep_pressure(const CheckerField& x, float to_pressure, bool add, Field& pressure, int y) {
    const float* const even = x.half(y, 0);
    const float* const odd = x.half(y, 1);
    float* const p = pressure.row(y);
    for (std::ptrdiff_t i = 0, count = x.count(0); i < count; i += lanes) {
        const V a = load(even + i) * all(to_pressure);
        const V b = load(odd + i) * all(to_pressure);
        add ? add_alternately(a, b, p + 2 * i) : hn::StoreInterleaved2(a, b, floats, p + 2 * i);
    }
    pressure.renew_ghosts(y);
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

void pose_row(const Velocity& velocity, Equation& equation, bool gauge, int y) {
    HWY_DYNAMIC_DISPATCH(pose)(velocity, equation, gauge, y);
}

void weigh_row(Equation& equation, int y) {
    HWY_DYNAMIC_DISPATCH(weigh)(equation, y);
}

void guess_row(const State& state, float from_pressure, CheckerField& x, int y) {
    HWY_DYNAMIC_DISPATCH(guess)(state, from_pressure, x, y);
}

void correct_row(const CheckerField& x, Velocity& velocity, const Solids* solids, int y) {
    const int columns = x.columns();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    const float last_face = u[columns];
    HWY_DYNAMIC_DISPATCH(correct)(x, velocity, y);
    if (velocity[0].boundary().x.has_free_face(1))
        u[columns] = last_face + (x(columns - 1, y) - x(columns, y));
    if (y == x.rows() - 1 && velocity[1].boundary().y.has_free_face(1))
        for (int i = 0; i < columns; ++i) velocity[1].row(y + 1)[i] += x(i, y) - x(i, y + 1);
    if (solids && !is_staggered(velocity)) {
        // A centre gets half of each face's correction, but only as far as that face is open.
        for (const auto& [i, open, body] : solids->cells.row(y)) {
            const float own = x(i, y);
            u[i] += ((1 - open[0]) * (own - x(i - 1, y)) + (1 - open[1]) * (x(i + 1, y) - own)) / 2;
            v[i] += ((1 - open[2]) * (own - x(i, y - 1)) + (1 - open[3]) * (x(i, y + 1) - own)) / 2;
        }
    }
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        if (solids) solids->velocity[k].pin_row(velocity[k], y);
        velocity[k].renew_ghosts_but_outflow(y);
    }
}

void pressure_row(const CheckerField& x, float to_pressure, bool add, Field& pressure, int y) {
    HWY_DYNAMIC_DISPATCH(keep_pressure)(x, to_pressure, add, pressure, y);
}

} // namespace whorl::cpu
#endif
