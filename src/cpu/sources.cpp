#include "cpu/sources.h"

#include "core/color.h"
#include "cpu/footprint.h"

#include <algorithm>
#include <cmath>
#include <span>

#ifndef WHORL_CPU_SOURCES_SPLAT
#define WHORL_CPU_SOURCES_SPLAT
namespace whorl::cpu {

/// One touch of a brush on the ink, which gains `values`, or on the velocity, which nears them.
struct Splat {
    enum class Kind { pour, lay, drive, drag };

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
    return approach(hn::Neg(share * hn::Log1p(floats, all(-splat.grip) * g)));
}

} // namespace

void splat_rows(std::span<Field> fields, const Splat& splat, Span rows) {
    const Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const V cosine = all(static_cast<float>(footprint.direction.x * unit));
    const V sine = all(static_cast<float>(footprint.direction.y * unit));
    const V length = all(static_cast<float>(footprint.length * unit));
    const bool adds = splat.kind == Splat::Kind::pour || splat.kind == Splat::Kind::lay;
    for (int y = rows.begin; y < rows.end; ++y) {
        const auto [begin, end] = footprint.columns(y);
        const V dy = all(static_cast<float>(y - footprint.start.y));
        for (int x = begin; x < end; x += lanes) {
            const V dx = all(static_cast<float>(x - footprint.start.x)) + counting_from(0);
            const V w = first(end - x, weight(splat, hn::MulAdd(dx, cosine, dy * sine),
                                              hn::NegMulAdd(dx, sine, dy * cosine), length));
            for (size_t k = 0; k < fields.size(); ++k) {
                float* const cells = fields[k].row(y) + x;
                const V value = all(splat.values[k]);
                store(adds ? hn::MulAdd(w, value, load(cells)) : lerp(load(cells), value, w),
                      cells);
            }
        }
        for (Field& field : fields) field.reflect(y);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(splat_rows);

namespace {

void apply(std::span<Field> fields, const Splat& splat, const Team& team) {
    const Span rows = splat.footprint.rows();
    const Span middle = splat.footprint.columns((rows.begin + rows.end) / 2);
    team.for_strips(middle.end - middle.begin, rows.end - rows.begin, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(splat_rows)
        (fields, splat, {rows.begin + strip.begin, rows.begin + strip.end});
    });
}

void add_ink(State& state, Vec2 from, Vec2 to, double radius, Color color, double amount,
             const Team& team) {
    if (amount == 0) return;
    const Footprint footprint(state.ink[0], from, to, radius);
    const bool round = from == to;
    amount *= round ? footprint.thinning * footprint.thinning : footprint.thinning;
    auto values = linear_rgb(color);
    for (float& value : values) value = static_cast<float>(value * amount);
    apply(state.ink, {round ? Splat::Kind::pour : Splat::Kind::lay, footprint, values}, team);
}

std::array<float, 3> components(Vec2 velocity) {
    return {static_cast<float>(velocity.x), static_cast<float>(velocity.y)};
}

} // namespace

void emit(State& state, const Emitter& emitter, double seconds, const Team& team) {
    add_ink(state, emitter.at, emitter.at, emitter.radius, emitter.color, emitter.rate * seconds,
            team);
    if (!emitter.velocity) return;
    const Footprint footprint(state.velocity[0], emitter.at, emitter.at, emitter.radius);
    const double grip = emitter.drive * seconds * footprint.thinning * footprint.thinning;
    apply(state.velocity,
          {Splat::Kind::drive, footprint, components(*emitter.velocity), static_cast<float>(grip)},
          team);
}

void stir(State& state, const Stir& stir, const Team& team) {
    const Brush& brush = stir.brush;
    add_ink(state, stir.from, stir.to, brush.radius, brush.color, brush.ink, team);
    if (stir.from == stir.to || brush.strength == 0) return;
    const Footprint footprint(state.velocity[0], stir.from, stir.to, brush.radius);
    const Vec2 path = stir.to - stir.from;
    const double seconds = std::max(stir.seconds, std::hypot(path.x, path.y) / max_pointer_speed);
    const double grip = std::min(brush.strength, max_grip);
    apply(state.velocity,
          {Splat::Kind::drag, footprint, components(path / seconds * (brush.strength / grip)),
           static_cast<float>(grip * footprint.thinning)},
          team);
}

} // namespace whorl::cpu
#endif
