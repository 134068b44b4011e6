#include "cpu/poisson/red_black_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/poisson/red_black_rows.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/red_black-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

HWY_FLATTEN void split_colors(const Field& from, float offset, float scale, RedBlackField& to,
                              Rows rows) {
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        float* const even = to.half({rows.ys.begin, z}, 0);
        float* const odd = to.half({rows.ys.begin, z}, 1);
        const float* const cells = from.row({rows.ys.begin, z});
        for_pairs(to, from, rows.ys, [=](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
            store_deinterleaved(all(scale) * (load(cells + at) - all(offset)),
                                all(scale) * (load(cells + at + lanes) - all(offset)), even + i,
                                odd + i);
        });
    }
}

HWY_FLATTEN void merge_colors(const RedBlackField& from, float scale, bool add, Field& to,
                              Rows rows) {
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        const float* const even = from.half({rows.ys.begin, z}, 0);
        const float* const odd = from.half({rows.ys.begin, z}, 1);
        float* const cells = to.row({rows.ys.begin, z});
        with_constant(add, [&](auto adds) HWY_ATTR {
            for_pairs(from, to, rows.ys, [=](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
                const V a = load(even + i) * all(scale);
                const V b = load(odd + i) * all(scale);
                adds ? add_interleaved(a, b, cells + at)
                     : hn::StoreInterleaved2(a, b, floats, cells + at);
            });
        });
    }
    to.fill_ghosts(rows);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(split_colors);
HWY_EXPORT(merge_colors);

void split_rows(const Field& from, float offset, float scale, RedBlackField& to, Rows rows) {
    HWY_DYNAMIC_DISPATCH(split_colors)(from, offset, scale, to, rows);
}

void merge_rows(const RedBlackField& from, float scale, bool add, Field& to, Rows rows) {
    HWY_DYNAMIC_DISPATCH(merge_colors)(from, scale, add, to, rows);
}

} // namespace whorl::cpu
#endif
