#include "cpu/sources.h"

#include "core/color.h"
#include "cpu/footprint.h"
#include "cpu/measure.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#ifndef WHORL_CPU_SOURCES_SPLAT
#define WHORL_CPU_SOURCES_SPLAT
namespace whorl::cpu {

/// One touch of a brush on some fields, which gain `values` or else near them.
struct Splat {
    enum class Kind { pour, lay, drive, drag, wipe };

    Kind kind;
    Footprint footprint;
    std::array<float, 3> values;
    float grip = 0; ///< drive × seconds, or a drag's k.
};

} // namespace whorl::cpu
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sources.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// exp(−x) and 1 − exp(−x) for x ≥ 0, kept within the range where Highway's are accurate.
HWY_INLINE V decay(V x) {
    return hn::Exp(floats, hn::Neg(hn::Min(x, all(80))));
}

HWY_INLINE V approach(V x) {
    return hn::Neg(hn::Expm1(floats, hn::Neg(hn::Min(x, all(80)))));
}

/// Abramowitz and Stegun, formula 7.1.26: within 1.5e-7.
HWY_INLINE V erf(V x) {
    const V t = all(1) / hn::MulAdd(all(0.3275911F), hn::Abs(x), all(1));
    V series = all(1.061405429F);
    for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F, 0.0F})
        series = hn::MulAdd(series, t, all(term));
    return hn::CopySign(hn::NegMulAdd(series, decay(x * x), all(1)), x);
}

/// How much of the splat a cell gets. Distances are in units of radius / √2.
HWY_INLINE V weight(const Splat& splat, V along, V aside, V length) {
    using enum Splat::Kind;
    if (splat.kind == pour || splat.kind == drive) {
        const V w = decay(hn::MulAdd(along, along, aside * aside));
        return splat.kind == pour ? w : approach(all(splat.grip) * w);
    }
    const V g = decay(aside * aside);
    const V share = hn::ZeroIfNegative(all(0.5F) * (erf(along) - erf(along - length)));
    if (splat.kind == lay) return g * share;
    if (splat.kind == wipe) return approach(all(splat.grip) * g * share);
    return approach(hn::Neg(share * hn::Log1p(floats, all(-splat.grip) * g)));
}

} // namespace

void splat_rows(std::span<Field> fields, const Splat& splat, Span rows, RowTotals* totals) {
    const Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const V cosine = all(static_cast<float>(footprint.direction.x * unit));
    const V sine = all(static_cast<float>(footprint.direction.y * unit));
    const V length = all(static_cast<float>(footprint.length * unit));
    const bool adds = splat.kind == Splat::Kind::pour || splat.kind == Splat::Kind::lay;
    for (int y = rows.begin; y < rows.end; ++y) {
        const auto [begin, end] = footprint.columns(y);
        const V dy = all(static_cast<float>(y - footprint.start.y));
        V weights = all(0);
        for (int x = begin; x < end; x += lanes) {
            const V dx = all(static_cast<float>(x - footprint.start.x)) + counting_from(0);
            const V w = first(end - x, weight(splat, hn::MulAdd(dx, cosine, dy * sine),
                                              hn::NegMulAdd(dx, sine, dy * cosine), length));
            weights = weights + w;
            for (size_t k = 0; k < fields.size(); ++k) {
                float* const cells = fields[k].row(y) + x;
                const V value = all(splat.values[k]);
                store(adds ? hn::MulAdd(w, value, load(cells)) : lerp(load(cells), value, w),
                      cells);
            }
        }
        for (Field& field : fields) field.renew_ghosts(y);
        totals[y][0] =
            sum_of_lanes(weights) * (double{splat.values[0]} + splat.values[1] + splat.values[2]);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(splat_rows);

namespace {

/// A brush is not followed around a periodic axis more often than this, each way.
constexpr double most_laps = 4;

struct Path {
    Vec2 from;
    Vec2 to;
    double radius;
};

/// Calls `touch` with the footprint of `path`, and of each of its images across the seams.
template <class Touch>
void for_each_image(const Field& field, const Path& path, const Touch& touch) {
    const Vec2 size = field.grid().size();
    const Vec2 wraps(field.boundary().x.wraps, field.boundary().y.wraps);
    const Vec2 home = wraps * glm::floor((path.from + path.to) / 2.0 / size);
    const Vec2 extent =
        glm::abs(path.to - path.from) / 2.0 + 3 * std::max(path.radius, field.grid().h);
    const glm::ivec2 laps = wraps * glm::min(glm::ceil(extent / size), most_laps);
    for (int j = -laps.y; j <= laps.y; ++j) {
        for (int i = -laps.x; i <= laps.x; ++i) {
            const Vec2 moved = (Vec2(i, j) - home) * size;
            touch(Footprint(field, path.from + moved, path.to + moved, path.radius));
        }
    }
}

/// Returns what a splat that adds has added, summed over the cells and the fields.
double apply(std::span<Field> fields, const Splat& splat, Scratch& scratch) {
    const Span rows = splat.footprint.rows();
    if (rows.begin >= rows.end) return 0;
    const Span middle = splat.footprint.columns((rows.begin + rows.end) / 2);
    scratch.team.for_strips(middle.end - middle.begin, rows.end - rows.begin, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(splat_rows)
        (fields, splat, {rows.begin + strip.begin, rows.begin + strip.end}, scratch.totals.data());
    });
    return scratch.add_up(rows.begin, rows.end)[0];
}

/// Returns what it has added, as `apply` does.
double add(std::span<Field> fields, const Path& path, std::array<float, 3> values, double amount,
           Scratch& scratch) {
    const bool round = path.from == path.to;
    double added = 0;
    for_each_image(fields[0], path, [&](const Footprint& footprint) {
        const double thinned =
            amount * (round ? footprint.thinning * footprint.thinning : footprint.thinning);
        Splat splat{round ? Splat::Kind::pour : Splat::Kind::lay, footprint, values};
        for (float& value : splat.values) value = static_cast<float>(value * thinned);
        added += apply(fields, splat, scratch);
    });
    return added;
}

void add_ink(State& state, const Path& path, Color color, double amount, Scratch& scratch) {
    if (amount == 0) return;
    state.inked = true;
    state.ledger.added +=
        ink_amount(add(state.ink, path, linear_rgb(color), amount, scratch), state.ink);
}

void add_heat(State& state, const Path& path, double amount, Scratch& scratch) {
    if (amount == 0) return;
    add({&*state.temperature, 1}, path, {1}, amount, scratch);
    state.heat_given += std::abs(amount);
}

void add_swell(State& state, const Path& spot, double amount, Scratch& scratch) {
    if (amount == 0) return;
    add({&*state.swell, 1}, spot, {1}, amount, scratch);
    state.swelling = state.jolted = true;
}

void wipe(State& state, const Path& path, double amount, Scratch& scratch) {
    const auto one = [&](std::span<Field> fields) {
        for_each_image(fields[0], path, [&](const Footprint& footprint) {
            apply(fields,
                  {path.from == path.to ? Splat::Kind::drive : Splat::Kind::wipe,
                   footprint,
                   {},
                   static_cast<float>(amount)},
                  scratch);
        });
    };
    const double before = measure_ink(state.ink, scratch).amount;
    one(state.ink);
    state.ledger.faded += before - measure_ink(state.ink, scratch).amount;
    if (state.temperature) one({&*state.temperature, 1});
}

/// Components that are sampled at the same places share their weights.
void push(State& state, Splat::Kind kind, const Path& path, Vec2 target, double grip,
          Scratch& scratch) {
    state.fastest_given = std::max(state.fastest_given, std::hypot(target.x, target.y));
    state.jolted = true;
    const int count = is_staggered(state.velocity) ? 1 : 2;
    for (int k = 0; k < 2; k += count) {
        for_each_image(state.velocity[k], path, [&](const Footprint& footprint) {
            const double thinning =
                footprint.thinning * (kind == Splat::Kind::drive ? footprint.thinning : 1);
            apply(std::span(state.velocity).subspan(k, count),
                  {kind,
                   footprint,
                   {static_cast<float>(target[k]), static_cast<float>(target.y)},
                   static_cast<float>(grip * thinning)},
                  scratch);
        });
    }
}

} // namespace

void emit(State& state, const Emitter& emitter, double seconds, Scratch& scratch) {
    const Path spot{emitter.at, emitter.at, emitter.radius};
    add_ink(state, spot, emitter.color, emitter.rate * seconds, scratch);
    add_heat(state, spot, emitter.heat * seconds, scratch);
    add_swell(state, spot, emitter.swell * seconds, scratch);
    if (emitter.velocity)
        push(state, Splat::Kind::drive, spot, *emitter.velocity, emitter.drive * seconds, scratch);
}

void stir(State& state, const Stir& stir, Scratch& scratch) {
    const Brush& brush = stir.brush;
    const Path path{stir.from, stir.to, brush.radius};
    if (brush.erase > 0) wipe(state, path, brush.erase, scratch);
    add_ink(state, path, brush.color, brush.ink, scratch);
    add_heat(state, path, brush.heat, scratch);
    add_swell(state, {stir.to, stir.to, brush.radius}, brush.swell * std::min(stir.seconds, 1.0),
              scratch);
    if (stir.from == stir.to || brush.strength == 0) return;
    const Vec2 way = stir.to - stir.from;
    const double seconds = std::max(stir.seconds, std::hypot(way.x, way.y) / max_pointer_speed);
    const double grip = std::min(brush.strength, max_grip);
    push(state, Splat::Kind::drag, path, way / seconds * (brush.strength / grip), grip, scratch);
}

} // namespace whorl::cpu
#endif
