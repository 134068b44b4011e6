// The kernels of combustion.
#include "cpu/fields/burn.h"

#include "cpu/fields/combine.h"

#include <cmath>

#define HWY_TARGET_INCLUDE "cpu/fields/burn.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

float find_burnt_kernel(float* burnt, const float* fuel, const float* temperature, float ignition,
                        float fraction, int count) {
    V sum = all(0);
    for (int x = 0; x < count; x += lanes) {
        const V amount = hn::IfThenElseZero(load(temperature + x) > all(ignition),
                                            all(fraction) * hn::Max(load(fuel + x), all(0)));
        store(amount, burnt + x);
        sum = sum + first(count - x, amount);
    }
    return sum_of_lanes(sum);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {
namespace {

/// The two coarse cells beside the centre of a fine one, along one axis.
struct CoarseNeighbours {
    CoarseNeighbours(int fine, int scale, const AxisBoundary& boundary, int count) {
        const float at = (static_cast<float>(fine) + 0.5F) / static_cast<float>(scale) - 0.5F;
        const auto low = static_cast<int>(std::floor(at));
        cells = {boundary.wrap_or_clamp(low, count), boundary.wrap_or_clamp(low + 1, count)};
        weights = {static_cast<float>(low + 1) - at, at - static_cast<float>(low)};
    }

    std::array<int, 2> cells{};
    std::array<float, 2> weights{};
};

/// Interpolates one row of a grid that is `scale` times finer. Returns null if it is all zero.
const float* refined_row(const Field& coarse, Row row, int scale, Workers& workers, Strip strip) {
    const Grid& grid = coarse.grid();
    if (scale == 1) return workers.total(row, grid)[0] != 0 ? coarse.row(row) : nullptr;
    const CoarseNeighbours ys(row.y, scale, coarse.boundary().y, grid.rows);
    const CoarseNeighbours zs(row.z, grid.is_3d() ? scale : 1, coarse.boundary().z, grid.depth());
    std::array<Term, 4> terms{};
    std::size_t count = 0;
    for (std::size_t k = 0; k < terms.size(); ++k) {
        const Row source{ys.cells.at(k % 2), zs.cells.at(k / 2)};
        const float weight = ys.weights.at(k % 2) * zs.weights.at(k / 2);
        if (weight != 0 && workers.total(source, grid)[0] != 0)
            terms.at(count++) = {coarse.row(source), weight};
    }
    if (count == 0) return nullptr;
    float* const blended = workers.spare_row(strip, 0);
    float* const fine = workers.spare_row(strip, 1);
    combine_row(blended, std::span(terms).first(count), 0, grid.columns);
    const AxisBoundary& ends = coarse.boundary().x;
    blended[-1] = blended[ends.wrap_or_clamp(-1, grid.columns)];
    blended[grid.columns] = blended[ends.wrap_or_clamp(grid.columns, grid.columns)];
    for (int phase = 0; phase < scale; ++phase) {
        const float offset = (static_cast<float>(phase) + 0.5F) / static_cast<float>(scale) - 0.5F;
        const float* const other = blended + (offset < 0 ? -1 : 1);
        for (std::ptrdiff_t x = 0; x < grid.columns; ++x)
            fine[x * scale + phase] = blended[x] + std::abs(offset) * (other[x] - blended[x]);
    }
    return fine;
}

} // namespace

float find_burnt_row(float* burnt, const float* fuel, const float* temperature, float ignition,
                     float fraction, int count) {
    return WHORL_DISPATCH(find_burnt_kernel)(burnt, fuel, temperature, ignition, fraction, count);
}

void add_yield(std::span<Field> channels, glm::vec3 yield, const Field& burnt, Workers& workers) {
    const Grid& grid = channels[0].grid();
    workers.team.for_strips(grid, [&](Strip strip) {
        for (const Row row : rows_in(grid, strip.begin, strip.end)) {
            const float* const amounts =
                refined_row(burnt, row, grid.rows / burnt.rows(), workers, strip);
            for (int k = 0; amounts && k < std::ssize(channels); ++k) {
                float* const cells = channels[k].row(row);
                combine_row(cells, std::array{Term{cells, 1}, Term{amounts, yield[k]}}, 0,
                            grid.columns);
                channels[k].fill_ghosts(row);
            }
        }
    });
}

} // namespace whorl::cpu
#endif
