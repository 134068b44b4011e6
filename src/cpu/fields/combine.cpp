#include "cpu/fields/combine.h"

#define HWY_TARGET_INCLUDE "cpu/fields/combine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

// It takes two vectors at a time, which halves the cost of going through the terms.
template <class Terms>
HWY_INLINE float combine_with(float* to, const Terms terms, float constant, const Block block) {
    V largest = all(0);
    for_rows(block, [&](std::ptrdiff_t row) WHORL_INLINED {
        along_vector_pairs(block.columns, [&](std::ptrdiff_t i, int valid) WHORL_INLINED {
            const std::ptrdiff_t at = row + 2 * i;
            V low = all(constant);
            V high = low;
            for (const Term& term : terms) {
                low = hn::MulAdd(all(term.weight), load(term.row + at), low);
                high = hn::MulAdd(all(term.weight), load(term.row + at + lanes), high);
            }
            store(low, to + at), store(high, to + at + lanes);
            largest = hn::Max(
                largest, hn::Max(first(valid, hn::Abs(low)), first(valid - lanes, hn::Abs(high))));
        });
    });
    return max_of_lanes(largest);
}

} // namespace

// A few terms are copied, so that they stay in registers.
HWY_FLATTEN float combine_block(float* to, std::span<const Term> t, float constant,
                                const Block& block) {
    switch (t.size()) {
    case 1: return combine_with(to, std::array{t[0]}, constant, block);
    case 2: return combine_with(to, std::array{t[0], t[1]}, constant, block);
    case 3: return combine_with(to, std::array{t[0], t[1], t[2]}, constant, block);
    case 4: return combine_with(to, std::array{t[0], t[1], t[2], t[3]}, constant, block);
    default: return combine_with(to, t, constant, block);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

float combine_row(float* to, std::span<const Term> terms, float constant, int count) {
    return WHORL_DISPATCH(combine_block)(to, terms, constant, {count});
}

float combine_rows(Field& to, std::span<const Term> terms, float constant, Rows rows) {
    return WHORL_DISPATCH(combine_block)(to.row(rows.first()), terms, constant, to.block(rows));
}

} // namespace whorl::cpu
#endif
