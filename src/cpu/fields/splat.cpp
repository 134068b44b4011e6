// Splats a Gaussian brush, exp(−2 r² / radius²), at a spot or along a segment. Along a segment, the
// weight is the integral of the Gaussian over its path, which is a difference of error functions.
#include "cpu/fields/splat.h"

#include <cmath>

#define HWY_TARGET_INCLUDE "cpu/fields/splat.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// exp(−x) and 1 − exp(−x) for x ≥ 0, kept within the range where Highway's are accurate.
HWY_INLINE V exp_of_minus(V x) {
    return hn::Exp(floats, hn::Neg(hn::Min(x, all(80))));
}

HWY_INLINE V one_minus_exp(V x) {
    return hn::Neg(hn::Expm1(floats, hn::Neg(hn::Min(x, all(80)))));
}

/// Abramowitz and Stegun, formula 7.1.26: within 1.5e-7.
HWY_INLINE V error_function(V x) {
    const V t = all(1) / hn::MulAdd(all(0.3275911F), hn::Abs(x), all(1));
    V series = all(1.061405429F);
    for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F, 0.0F})
        series = hn::MulAdd(series, t, all(term));
    return hn::CopySign(hn::NegMulAdd(series, exp_of_minus(x * x), all(1)), x);
}

/// The weight of a cell, from its distances along and across a segment, in units of radius / √2.
HWY_INLINE V segment_weight(const Splat& splat, V along, V across_squared, V length) {
    using enum Splat::Kind;
    const V g = exp_of_minus(across_squared);
    const V fraction =
        hn::ZeroIfNegative(all(0.5F) * (error_function(along) - error_function(along - length)));
    if (splat.kind == add_segment) return g * fraction;
    if (splat.kind == relax_segment) return one_minus_exp(all(splat.strength) * g * fraction);
    return one_minus_exp(hn::Neg(fraction * hn::Log1p(floats, all(-splat.strength) * g)));
}

/// Applies the weights `weight_at(x)` to the cells `columns` of a row, but not to its ghost cells.
template <class WeightAt>
HWY_INLINE void apply_weights(std::span<Field> fields, const Splat& splat, Row row, Span columns,
                              Workers& workers, const WeightAt& weight_at) {
    const bool adds = splat.adds();
    const std::ptrdiff_t stride = fields[0].stride();
    std::array<float*, 3> rows{};
    for (size_t k = 0; k < fields.size(); ++k) rows[k] = fields[k].row(row);
    V weights = all(0);
    for (int x = columns.begin; x < columns.end; x += lanes) {
        const V w = first(columns.end - x, weight_at(x));
        weights = weights + w;
        for (size_t k = 0; k < fields.size(); ++k) {
            float* const cells = rows[k] + x;
            const V value = all(splat.values[k]);
            store(adds ? hn::MulAdd(w, value, load(cells)) : lerp(load(cells), value, w), cells);
            prefetch(cells, 2 * stride);
        }
    }
    workers.total(row, fields[0].grid())[0] =
        sum_of_lanes(weights) * (double{splat.values[0]} + splat.values[1] + splat.values[2]);
}

/// A Gaussian is separable, so its factor along x is computed once for all rows.
void splat_spot(std::span<Field> fields, const Splat& splat, Rows rows, Workers& workers,
                float* along_x) {
    const Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const Span columns = footprint.span_along(0);
    for (int x = columns.begin; x < columns.end; x += lanes) {
        const V dx = all(static_cast<float>(unit)) *
                     (all(static_cast<float>(x - footprint.start.x)) + counting_from(0));
        store(exp_of_minus(dx * dx), along_x + (x - columns.begin));
    }
    const bool adds = splat.kind == Splat::Kind::add_spot;
    for (const Row row : rows) {
        const double dy = unit * (row.y - footprint.start.y);
        const double dz = unit * (row.z - footprint.start.z);
        const V row_factor = all(adds ? 1 : splat.strength) *
                             exp_of_minus(all(static_cast<float>(dy * dy + dz * dz)));
        apply_weights(fields, splat, row, columns, workers, [&](int x) HWY_ATTR {
            const V w = row_factor * load(along_x + (x - columns.begin));
            return adds ? w : one_minus_exp(w);
        });
    }
}

void splat_segment(std::span<Field> fields, const Splat& splat, Rows rows, Workers& workers) {
    const Footprint& footprint = splat.footprint;
    const bool is_3d = fields[0].grid().is_3d();
    const double unit = std::sqrt(2.0) / footprint.radius;
    const glm::vec3 tangent = footprint.direction * unit;
    const V length = all(static_cast<float>(footprint.length * unit));
    for (const Row row : rows) {
        const V dy = all(static_cast<float>(row.y - footprint.start.y));
        const V dz = all(static_cast<float>(row.z - footprint.start.z));
        apply_weights(fields, splat, row, footprint.columns(row), workers, [&](int x) HWY_ATTR {
            const V dx = all(static_cast<float>(x - footprint.start.x)) + counting_from(0);
            // The dot and the cross product with the tangent.
            V along = hn::MulAdd(dx, all(tangent.x), dy * all(tangent.y));
            const V cross = hn::NegMulAdd(dx, all(tangent.y), dy * all(tangent.x));
            V across_squared = cross * cross;
            if (is_3d) {
                const V a = hn::NegMulAdd(dy, all(tangent.z), dz * all(tangent.y));
                const V b = hn::NegMulAdd(dz, all(tangent.x), dx * all(tangent.z));
                along = hn::MulAdd(dz, all(tangent.z), along);
                across_squared = hn::MulAdd(a, a, hn::MulAdd(b, b, across_squared));
            }
            return segment_weight(splat, along, across_squared, length);
        });
    }
}

} // namespace

void splat_rows(std::span<Field> fields, const Splat& splat, Rows rows, Workers& workers,
                Strip strip) {
    if (splat.kind == Splat::Kind::add_spot || splat.kind == Splat::Kind::relax_spot)
        splat_spot(fields, splat, rows, workers, workers.spare_row(strip, 0));
    else
        splat_segment(fields, splat, rows, workers);
    for (Field& field : fields) field.fill_ghosts(rows);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

double apply_splat(std::span<Field> fields, const Splat& splat, Workers& workers) {
    const Grid& grid = fields[0].grid();
    const Rows rows{splat.footprint.rows(), splat.footprint.layers()};
    const auto& [ys, zs] = rows;
    if (ys.begin >= ys.end || zs.begin >= zs.end) return 0;
    const Span middle = splat.footprint.columns({(ys.begin + ys.end) / 2, (zs.begin + zs.end) / 2});
    const Span slabs = grid.is_3d() ? zs : ys;
    const int cells = (middle.end - middle.begin) * (grid.is_3d() ? ys.end - ys.begin : 1);
    workers.team.for_strips(cells, slabs.end - slabs.begin, [&](Strip strip) {
        Rows part = rows;
        (grid.is_3d() ? part.zs : part.ys) = {slabs.begin + strip.begin, slabs.begin + strip.end};
        WHORL_DISPATCH(splat_rows)(fields, splat, part, workers, strip);
    });
    double added = 0;
    for (const Row row : rows) added += workers.total(row, grid)[0];
    return added;
}

} // namespace whorl::cpu
#endif
