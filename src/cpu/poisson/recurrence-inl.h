// A triangular solve along one row. Included once for each Highway target.
#if defined(WHORL_CPU_PRESSURE_RECURRENCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_PRESSURE_RECURRENCE_INL_H
#undef WHORL_CPU_PRESSURE_RECURRENCE_INL_H
#else
#define WHORL_CPU_PRESSURE_RECURRENCE_INL_H
#endif

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

/// y[k] = term[k] + factor[k] × y[k − Step], along a row that is stored as its even and odd halves.
/// Both must be zero past the end of the row, to a whole vector. y replaces `term`.
struct Recurrence {
    std::array<float*, 2> term;
    std::array<float*, 2> factor;
    int count; ///< Of the even half.

    /// Each cell waits for the last, so the chain is made a quarter as long: vectors fold the half
    /// that comes first into the other, and the scalar loop takes two of those cells at a time.
    template <int Step>
    HWY_INLINE void solve() const {
        constexpr int late = Step > 0 ? 1 : 0;
        float* const y = term[late];
        float* const early = term[1 - late];
        float* const link = factor[late];
        const float* const early_link = factor[1 - late];
        for (int i = 0; i < count; i += lanes) {
            store(hn::MulAdd(load(link + i), load(early + i), load(y + i)), y + i);
            store(load(link + i) * load(early_link + i), link + i);
        }
        y[Step > 0 ? -1 : count] = 0;
        float last = 0;
        int i = Step > 0 ? 0 : count - 1;
        for (int left = count; left > 1; left -= 2, i += 2 * Step) {
            const float next =
                (y[i + Step] + link[i + Step] * y[i]) + link[i + Step] * link[i] * last;
            y[i] += link[i] * last;
            y[i + Step] = last = next;
        }
        if (count % 2 == 1) y[i] += link[i] * last;
        for (i = 0; i < count; i += lanes)
            store(hn::MulAdd(load(early_link + i), first(count - i, load(y + i - Step)),
                             load(early + i)),
                  early + i);
    }
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
