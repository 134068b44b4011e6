#include "cpu/integrate.h"

#include <algorithm>

#ifndef WHORL_CPU_INTEGRATE_PASS
#define WHORL_CPU_INTEGRATE_PASS
namespace whorl::cpu {

/// One stage of all the fields. The weights include the stage's rate.
struct Pass {
    std::span<Field> to;
    std::span<const Field> last;
    std::span<const Field> base;
    const Change& change;
    float latest;
    float spread;
    float carry; ///< dt / 4h.
    float push;
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/integrate.cpp"
#include <hwy/foreach_target.h>

#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// A vector of samples, with those on its left, its right, below and above it.
struct Cross {
    HWY_INLINE Cross(Stencil field, int x)
        : own(field.here(x)), left(field.left(x)), right(field.right(x)), below(field.below(x)),
          above(field.above(x)) {}

    [[nodiscard]] HWY_INLINE V bend() const {
        return ((left - own) + (right - own)) + ((below - own) + (above - own));
    }
    /// Given twice the speeds toward +x or +y through the four sides of the sample's box.
    [[nodiscard]] HWY_INLINE V inflow(V west, V east, V south, V north) const {
        return hn::NegMulAdd(east, right, west * left) + hn::NegMulAdd(north, above, south * below);
    }

    V own;
    V left;
    V right;
    V below;
    V above;
};

HWY_INLINE void spread_row(const Pass& pass, std::size_t k, int y) {
    const Stencil last(pass.last[k], y);
    const float* const base = pass.base[k].row(y);
    float* const to = pass.to[k].row(y);
    const V latest = all(pass.latest);
    const V spread = all(pass.spread);
    for (int x = 0, columns = pass.to[k].columns(); x < columns; x += lanes) {
        const Cross field(last, x);
        store(hn::MulAdd(spread, field.bend(), lerp(load(base + x), field.own, latest)), to + x);
    }
}

/// Both components together, as each is carried by samples that the other has loaded.
template <bool Staggered>
HWY_INLINE void flow_row(const Pass& pass, int y) {
    const Stencil last_u(pass.last[0], y);
    const Stencil last_v(pass.last[1], y);
    const std::array base{pass.base[0].row(y), pass.base[1].row(y)};
    const std::array push{(*pass.change.push)[0].row(y), (*pass.change.push)[1].row(y)};
    const std::array to{pass.to[0].row(y), pass.to[1].row(y)};
    const V latest = all(pass.latest);
    const V spread = all(pass.spread);
    const V carry = all(pass.carry);
    const V dt = all(pass.push);
    for (int x = 0, columns = pass.to[0].columns(); x < columns; x += lanes) {
        const Cross u(last_u, x);
        const Cross v(last_v, x);
        const auto put = [&](std::size_t k, const Cross& field, V inflow) HWY_ATTR {
            const V change =
                hn::MulAdd(carry, inflow, hn::MulAdd(dt, load(push[k] + x), spread * field.bend()));
            store(lerp(load(base[k] + x), field.own, latest) + change, to[k] + x);
        };
        const V west = u.own + u.left;
        const V east = u.right + u.own;
        const V south = v.own + v.below;
        const V north = v.above + v.own;
        put(0, u,
            Staggered ? u.inflow(west, east, v.own + v.left, v.above + last_v.above(x - 1))
                      : u.inflow(west, east, south, north));
        put(1, v,
            Staggered ? v.inflow(u.own + u.below, u.right + last_u.below(x + 1), south, north)
                      : v.inflow(west, east, south, north));
    }
}

/// As `Cross::inflow` takes them, for one sample of a component.
std::array<float, 4> side_speeds(std::span<const Field> velocity, std::size_t component, int x,
                                 int y) {
    const float* const u = velocity[0].row(y) + x;
    const float* const v = velocity[1].row(y) + x;
    const std::ptrdiff_t up = velocity[0].stride();
    const bool staggered = velocity[0].boundary().x.on_faces;
    const std::ptrdiff_t u_apart = staggered && component == 1 ? up : 1;
    const std::ptrdiff_t v_apart = staggered && component == 0 ? 1 : up;
    return {u[0] + u[-u_apart], u[1] + u[1 - u_apart], v[0] + v[-v_apart], v[up] + v[up - v_apart]};
}

/// The same equation, with each side only as open as its link, and speeds relative to the body's.
float cut_value(const Pass& pass, std::size_t k, int y, const CutSample& sample) {
    const float* const last = pass.last[k].row(y) + sample.x;
    const std::ptrdiff_t stride = pass.last[k].stride();
    const std::array around{last[-1], last[1], last[-stride], last[stride]};
    float pull = sample.wall * (sample.speed - *last);
    float stiffness = sample.wall;
    for (int side = 0; side < 4; ++side) {
        pull += sample.links[side] * (around[side] - *last);
        stiffness += 2 * sample.links[side];
    }
    float change = pass.spread * pull;
    if (pass.change.push) {
        const auto speed = side_speeds(pass.last, k, sample.x, y);
        for (int side = 0; side < 4; ++side)
            change += (side % 2 == 0 ? pass.carry : -pass.carry) * sample.links[side] *
                      speed[side] * (around[side] - sample.speed);
        change += 4 * pass.carry * sample.churn * (sample.speed - *last);
        change += pass.push * sample.open * (*pass.change.push)[k].row(y)[sample.x];
    }
    const float mass = std::max(
        sample.open, stiffness * std::min(static_cast<float>(2 * pass.change.spread), 0.125F));
    const float base = pass.base[k].row(y)[sample.x];
    return base + pass.latest * (*last - base) + change / mass;
}

} // namespace

// The base may be what is written, so the cut samples are worked out first and put in last.
void stage_strip(const Pass& pass, Scratch& scratch, Strip strip) {
    const Cuts* const cuts = pass.change.cuts;
    for (int y = strip.begin; y < strip.end; ++y) {
        for (std::size_t k = 0; k < pass.to.size() && cuts; ++k)
            for (const CutSample& sample : cuts[k].samples.row(y))
                scratch.spare_row(strip, static_cast<int>(k))[sample.x] =
                    cut_value(pass, k, y, sample);
        if (pass.change.push)
            pass.to[0].boundary().x.on_faces ? flow_row<true>(pass, y) : flow_row<false>(pass, y);
        for (std::size_t k = 0; k < pass.to.size(); ++k) {
            if (!pass.change.push) spread_row(pass, k, y);
            if (cuts) {
                for (const CutSample& sample : cuts[k].samples.row(y))
                    pass.to[k].row(y)[sample.x] =
                        scratch.spare_row(strip, static_cast<int>(k))[sample.x];
                cuts[k].pin_row(pass.to[k], y);
            }
            pass.to[k].renew_ghosts(y);
        }
    }
}

float crossing_in_row(std::span<const Field> velocity, int y) {
    const Stencil along(velocity[0], y);
    const Stencil up(velocity[1], y);
    V fastest = all(0);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        const V u = hn::Max(hn::Abs(along.here(x)), hn::Abs(along.right(x)));
        const V v = hn::Max(hn::Abs(up.here(x)), hn::Abs(up.above(x)));
        fastest = hn::Max(fastest, first(columns - x, u + v));
    }
    return max_of_lanes(fastest);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(stage_strip);
HWY_EXPORT(crossing_in_row);

std::span<Field> integrate(std::span<Field> fields, std::span<Field> one, std::span<Field> other,
                           const Recipe& recipe, const Change& change, Scratch& scratch) {
    const Grid& grid = fields[0].grid();
    std::span<Field> last = fields;
    for (int j = 0; j < recipe.stages(); ++j) {
        const auto [latest, rate, from_start] = recipe.stage(j);
        const std::span<Field> to = j % 2 == 0 ? one : other;
        const Pass pass{to,
                        last,
                        from_start ? fields : to,
                        change,
                        latest,
                        static_cast<float>(rate * change.spread),
                        static_cast<float>(rate * change.dt / (4 * grid.h)),
                        static_cast<float>(rate * change.dt)};
        scratch.team.for_strips(grid.columns, grid.rows, [&](Strip strip) {
            HWY_DYNAMIC_DISPATCH(stage_strip)(pass, scratch, strip);
        });
        last = to;
    }
    return last;
}

double fastest_crossing(std::span<const Field> velocity, Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    scratch.team.for_rows(grid, [&](int y) {
        scratch.totals[y][0] = HWY_DYNAMIC_DISPATCH(crossing_in_row)(velocity, y);
    });
    return scratch.largest(0, grid.rows)[0];
}

} // namespace whorl::cpu
#endif
