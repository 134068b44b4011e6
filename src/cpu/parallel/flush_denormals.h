#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace whorl::cpu {

/// Makes this thread treat denormal floats as zero until it is destroyed. A fading fluid is soon
/// full of them, and many processors take a hundred times as long over each.
class FlushDenormals {
public:
    FlushDenormals() { set_mode(saved_ | flush_bits); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;
    ~FlushDenormals() { set_mode(saved_); }

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint32_t flush_bits = 0x8040; // MXCSR: flush to zero, denormals are zero
    static void set_mode(std::uint32_t mode) {
        _mm_setcsr(mode);
    }
    std::uint32_t saved_ = _mm_getcsr();
#elif defined(__aarch64__)
    static constexpr std::uint64_t flush_bits = std::uint64_t{1} << 24; // FPCR.FZ
    static std::uint64_t mode() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void set_mode(std::uint64_t mode) {
        asm volatile("msr fpcr, %0" : : "r"(mode));
    }
    std::uint64_t saved_ = mode();
#else
    static constexpr int flush_bits = 0;
    static void set_mode(int /*mode*/) {}
    int saved_ = 0;
#endif
};

} // namespace whorl::cpu
