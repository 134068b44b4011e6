#include "peaks.h"

#define HWY_TARGET_INCLUDE "peaks.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t floats_in_cache = 2048;
HWY_ALIGN std::array<float, floats_in_cache> cached{};
/// This pointer is volatile, so that the compiler cannot hoist or precompute the loads.
float* volatile hidden = cached.data();

} // namespace

std::size_t load_rounds(int rounds) {
    std::array<V, 8> seen{all(0), all(0), all(0), all(0), all(0), all(0), all(0), all(0)};
    for (int round = 0; round < rounds; ++round) {
        const float* const from = hidden;
        for (std::size_t i = 0; i < floats_in_cache; i += seen.size() * lanes)
            for (std::size_t k = 0; k < seen.size(); ++k)
                seen[k] = hn::Xor(seen[k], load(from + i + k * lanes));
    }
    for (const V one : seen) store(one, hidden);
    return rounds * floats_in_cache;
}

std::size_t calculate_rounds(int rounds) {
    const auto start = []() HWY_ATTR { return load(hidden); };
    const V term = start();
    std::array<V, 14> chains{start(), start(), start(), start(), start(), start(), start(),
                             start(), start(), start(), start(), start(), start(), start()};
    for (int round = 0; round < rounds; ++round) {
        HWY_UNROLL(14)
        for (std::size_t k = 0; k < chains.size(); ++k)
            chains[k] = k % 2 == 0 ? chains[k] + term : hn::MulAdd(term, term, chains[k]);
    }
    for (const V one : chains) store(one, hidden);
    return rounds * chains.size() * lanes;
}

std::size_t stream_once(std::span<const float> from, std::span<float> to) {
    for (std::size_t i = 0; i + lanes <= from.size(); i += lanes)
        store(load(from.data() + i) + all(1), to.data() + i);
    return from.size() + to.size();
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::bench {

using namespace cpu;

std::size_t only_load(int rounds) {
    return WHORL_DISPATCH(load_rounds)(rounds);
}

std::size_t only_calculate(int rounds) {
    return WHORL_DISPATCH(calculate_rounds)(rounds);
}

std::size_t only_stream(std::span<const float> from, std::span<float> to) {
    return WHORL_DISPATCH(stream_once)(from, to);
}

} // namespace whorl::bench
#endif
