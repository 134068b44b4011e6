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

/// The speed through a side of a sample's box is the mean of two samples of the velocity: those at
/// the side's own index, and `apart` before them.
struct Sides {
    HWY_INLINE Sides(std::span<const Field> velocity, std::size_t component, int y)
        : u(velocity.front().row(y)), v(velocity.back().row(y)), stride(velocity[0].stride()) {
        const bool staggered = velocity[0].boundary().x.on_faces;
        u_apart = staggered && component == 1 ? stride : 1;
        v_apart = staggered && component == 0 ? 1 : stride;
    }

    /// Twice the speeds toward +x or +y through the left, right, lower and upper side.
    template <class Read>
    [[nodiscard]] HWY_INLINE auto speeds(int x, const Read& read) const {
        return std::array{read(u + x) + read(u + x - u_apart),
                          read(u + x + 1) + read(u + x + 1 - u_apart),
                          read(v + x) + read(v + x - v_apart),
                          read(v + x + stride) + read(v + x + stride - v_apart)};
    }

    const float* u;
    const float* v;
    std::ptrdiff_t stride;
    std::ptrdiff_t u_apart;
    std::ptrdiff_t v_apart;
};

template <bool Flows>
HWY_INLINE void plain_row(const Pass& pass, std::size_t k, int y) {
    const Stencil last(pass.last[k], y);
    const Sides sides(pass.last, k, y);
    const float* const base = pass.base[k].row(y);
    const float* const push = Flows ? (*pass.change.push)[k].row(y) : base;
    float* const to = pass.to[k].row(y);
    const V latest = all(pass.latest);
    const V spread = all(pass.spread);
    const V carry = all(pass.carry);
    const V dt = all(pass.push);
    for (int x = 0, columns = pass.to[k].columns(); x < columns; x += lanes) {
        const V own = last.here(x);
        const V left = last.left(x);
        const V right = last.right(x);
        const V below = last.below(x);
        const V above = last.above(x);
        V change = spread * (((left - own) + (right - own)) + ((below - own) + (above - own)));
        if constexpr (Flows) {
            const auto speed = sides.speeds(x, [](const float* at) HWY_ATTR { return load(at); });
            const V inflow = hn::NegMulAdd(speed[1], right, speed[0] * left) +
                             hn::NegMulAdd(speed[3], above, speed[2] * below);
            change = hn::MulAdd(carry, inflow, hn::MulAdd(dt, load(push + x), change));
        }
        store(lerp(load(base + x), own, latest) + change, to + x);
    }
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
        const auto speed =
            Sides(pass.last, k, y).speeds(sample.x, [](const float* at) { return *at; });
        for (int side = 0; side < 4; ++side)
            change += (side % 2 == 0 ? pass.carry : -pass.carry) * sample.links[side] *
                      speed[side] * (around[side] - sample.speed);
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
    float* const held = scratch.spare_row(strip, 0);
    for (int y = strip.begin; y < strip.end; ++y) {
        for (std::size_t k = 0; k < pass.to.size(); ++k) {
            const Cuts* const cuts = pass.change.cuts ? pass.change.cuts + k : nullptr;
            const auto samples = cuts ? cuts->samples.row(y) : std::span<const CutSample>();
            for (const CutSample& sample : samples) held[sample.x] = cut_value(pass, k, y, sample);
            pass.change.push ? plain_row<true>(pass, k, y) : plain_row<false>(pass, k, y);
            for (const CutSample& sample : samples) pass.to[k].row(y)[sample.x] = held[sample.x];
            if (cuts) cuts->pin_row(pass.to[k], y);
            pass.to[k].renew_ghosts(y);
        }
    }
}

float crossing_in_row(const Velocity& velocity, int y) {
    const Flow flow(velocity, y);
    V fastest = all(0);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        const V u = hn::Max(hn::Abs(flow.u.here(x)), hn::Abs(flow.u.right(x)));
        const V v = hn::Max(hn::Abs(flow.v.here(x)), hn::Abs(flow.v.above(x)));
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

double fastest_crossing(const Velocity& velocity, Scratch& scratch) {
    const Grid& grid = velocity[0].grid();
    scratch.team.for_rows(grid, [&](int y) {
        scratch.totals[y][0] = HWY_DYNAMIC_DISPATCH(crossing_in_row)(velocity, y);
    });
    return scratch.largest(0, grid.rows)[0];
}

} // namespace whorl::cpu
#endif
