#pragma once

#include <cfenv>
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

    /// Where this is false, the guard does nothing.
    static const bool is_supported;

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint32_t flush_bits = 0x8040; // MXCSR: flush to zero, denormals are zero
    static void set_mode(std::uint32_t mode) { _mm_setcsr(mode); }
    std::uint32_t saved_ = _mm_getcsr();
#elif defined(__aarch64__)
    static constexpr std::uint32_t flush_bits = 1U << 24; // FPCR.FZ
    // The register has this name in the C libraries of both Linux and macOS.
    static std::uint32_t mode() {
        std::fenv_t environment;
        std::fegetenv(&environment);
        return static_cast<std::uint32_t>(environment.__fpcr);
    }
    static void set_mode(std::uint32_t mode) {
        std::fenv_t environment;
        std::fegetenv(&environment);
        environment.__fpcr = mode;
        std::fesetenv(&environment);
    }
    std::uint32_t saved_ = mode();
#else
    static constexpr int flush_bits = 0;
    static void set_mode(int /*mode*/) {}
    int saved_ = 0;
#endif
};

inline constexpr bool FlushDenormals::is_supported = flush_bits != 0;

} // namespace whorl::cpu
