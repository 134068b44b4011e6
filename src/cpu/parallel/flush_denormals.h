#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace whorl::cpu {

/// While it lives, this thread treats denormal floats as zero. A fading fluid is soon full of them,
/// and many processors take a hundred times as long over each.
class FlushDenormals {
public:
    FlushDenormals() : saved_(mode()) { set_mode(saved_ | flush_bits); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;
    ~FlushDenormals() { set_mode(saved_); }

private:
#if defined(__SSE2__) || defined(_M_X64)
    using Mode = std::uint32_t;
    static constexpr Mode flush_bits = 0x8040; // MXCSR: flush to zero, denormals are zero
    static Mode mode() {
        return _mm_getcsr();
    }
    static void set_mode(Mode mode) {
        _mm_setcsr(mode);
    }
#elif defined(__aarch64__)
    using Mode = std::uint64_t;
    static constexpr Mode flush_bits = Mode{1} << 24; // FPCR.FZ
    static Mode mode() {
        Mode mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void set_mode(Mode mode) {
        asm volatile("msr fpcr, %0" : : "r"(mode));
    }
#else
    using Mode = std::uint32_t;
    static constexpr Mode flush_bits = 0;
    static Mode mode() {
        return 0;
    }
    static void set_mode(Mode /*mode*/) {}
#endif

    Mode saved_;
};

} // namespace whorl::cpu
