#include "cpu/advect/refine_cells.h"

#include "cpu/combine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/advect/refine_cells.cpp"
#include <hwy/foreach_target.h>

#include "cpu/advect/carrier-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// The change along a face, from its neighbours `pitch` apart. It never reverses the flow.
HWY_INLINE V slope_at(const float* faces, std::ptrdiff_t pitch) {
    const V own = load(faces);
    const V back = own - load(faces - pitch);
    const V ahead = load(faces + pitch) - own;
    const V low = hn::Max(hn::Min(hn::Max(back, ahead), all(0)), hn::Neg(hn::Abs(own)));
    const V high = hn::Min(hn::Max(hn::Min(back, ahead), all(0)), hn::Abs(own));
    return all(2) * hn::Min(hn::Max(all(0.25F) * (back + ahead), low), high);
}

/// One coarse row on the fine columns. With t the share of the way up it,
/// u = middle + (t − 1/2) × tilt, and v = (1 − t) × bottom + t × top + t (1 − t) × bulge.
struct Widened {
    float* middle;
    float* tilt;
    float* bottom;
    float* top;
    float* bulge;
};

/// Each vector of fine cells lies within one vector of coarse ones.
void widen(const Velocity& coarse, int y, int scale, Widened wide) {
    const float* const u = coarse[0].row(y);
    const std::ptrdiff_t stride = coarse[0].stride();
    const int columns = coarse[0].columns();
    const V side = all(1 / static_cast<float>(scale));
    for (int x = 0; x < columns; x += lanes) {
        const float* const below = coarse[1].row(y) + x;
        const V left = slope_at(u + x, stride);
        const V right = slope_at(u + x + 1, stride);
        const V low = slope_at(below, 1);
        const V high = slope_at(below + stride, 1);
        for (int i = 0, at = x * scale; i < scale * lanes && at < columns * scale;
             i += lanes, at += lanes) {
            const V cell = hn::Floor((counting_from(i) + all(0.5F)) * side);
            const auto from = hn::IndicesFromVec(floats, to_index(cell));
            const auto spread = [&](V value) HWY_ATTR { return hn::TableLookupLanes(value, from); };
            const V s =
                hn::NegMulAdd(cell, all(static_cast<float>(scale)), counting_from(i)) * side;
            const V aside = hn::MulAdd(all(0.5F), side - all(1), s);
            const V arch = all(0.5F) * s * (all(1) - s);
            store(hn::MulAdd(arch, spread(high - low),
                             lerp(spread(load(u + x)), spread(load(u + x + 1)), s)),
                  wide.middle + at);
            store(lerp(spread(left), spread(right), s), wide.tilt + at);
            store(hn::MulAdd(aside, spread(low), spread(load(below))), wide.bottom + at);
            store(hn::MulAdd(aside, spread(high), spread(load(below + stride))), wide.top + at);
            store(all(0.5F) * spread(right - left), wide.bulge + at);
        }
    }
    wide.middle[std::ptrdiff_t{columns} * scale] = u[columns];
    wide.tilt[std::ptrdiff_t{columns} * scale] = hn::GetLane(slope_at(u + columns, stride));
}

} // namespace

void refine_strip(const Velocity& coarse, Velocity& fine, Scratch& scratch, Strip strip) {
    const int scale = fine[0].rows() / coarse[0].rows();
    const int columns = fine[0].columns();
    const auto spare = [&](int which) { return scratch.spare_row(strip, which); };
    const Widened wide{spare(0), spare(1), spare(2), spare(3), spare(4)};
    for (int y = strip.begin; y < strip.end; ++y) {
        widen(coarse, y, scale, wide);
        for (int j = 0; j < scale + (y == coarse[0].rows() - 1 ? 1 : 0); ++j) {
            const float t = static_cast<float>(j) / static_cast<float>(scale);
            float* const v = fine[1].row(y * scale + j);
            combine_row(v,
                        std::array{Term{wide.bottom, 1 - t}, Term{wide.top, t},
                                   Term{wide.bulge, t * (1 - t)}},
                        0, columns);
            if (j == scale) break;
            const float aside = t + (1 / static_cast<float>(scale) - 1) / 2;
            float* const u = fine[0].row(y * scale + j);
            combine_row(u, std::array{Term{wide.middle, 1}, Term{wide.tilt, aside}}, 0, columns);
            u[columns] = fine[0].boundary().x.wraps
                             ? u[0]
                             : wide.middle[columns] + aside * wide.tilt[columns];
        }
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(refine_strip);

void refine_cells(const Velocity& coarse, Velocity& fine, Scratch& scratch) {
    const int scale = fine[0].rows() / coarse[0].rows();
    scratch.team.for_strips(fine[0].columns() * scale, coarse[0].rows(), [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(refine_strip)(coarse, fine, scratch, strip);
    });
}

} // namespace whorl::cpu
#endif
