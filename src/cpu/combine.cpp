#include "cpu/combine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/combine.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

// Two vectors at a time, which halves the cost of going through the terms.
float combine(float* to, std::span<const Term> terms, float constant, int count) {
    V largest = all(0);
    for (int x = 0; x < count; x += 2 * lanes) {
        V low = all(constant);
        V high = low;
        for (const Term& term : terms) {
            low = hn::MulAdd(all(term.weight), load(term.row + x), low);
            high = hn::MulAdd(all(term.weight), load(term.row + x + lanes), high);
        }
        store(low, to + x), store(high, to + x + lanes);
        largest = hn::Max(largest, hn::Max(first(count - x, hn::Abs(low)),
                                           first(count - x - lanes, hn::Abs(high))));
    }
    return max_of_lanes(largest);
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(combine);

float combine_row(float* to, std::span<const Term> terms, float constant, int count) {
    return HWY_DYNAMIC_DISPATCH(combine)(to, terms, constant, count);
}

} // namespace whorl::cpu
#endif
