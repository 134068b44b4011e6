#include "cpu/splat.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/splat.cpp"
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

double paint(std::span<Field> fields, const Splat& splat, Scratch& scratch) {
    const Span rows = splat.footprint.rows();
    if (rows.begin >= rows.end) return 0;
    const Span middle = splat.footprint.columns((rows.begin + rows.end) / 2);
    scratch.team.for_strips(middle.end - middle.begin, rows.end - rows.begin, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(splat_rows)
        (fields, splat, {rows.begin + strip.begin, rows.begin + strip.end}, scratch.totals.data());
    });
    return scratch.add_up(rows.begin, rows.end)[0];
}

} // namespace whorl::cpu
#endif
