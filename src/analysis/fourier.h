#pragma once

#include <complex>
#include <span>
#include <vector>

namespace whorl::analysis {

using Complex = std::complex<double>;

/// The discrete Fourier transform of one length, X[k] = Σ x[j] exp(−2πi j k / n). Any length takes
/// O(n log n), by Bluestein's convolution.
class FourierTransform {
public:
    explicit FourierTransform(std::size_t length);

    void apply(std::span<Complex> values);

private:
    void radix_two(std::span<Complex> values) const;

    std::vector<Complex> chirp_;  ///< exp(−πi j² / n). It is empty if n is a power of two.
    std::vector<Complex> filter_; ///< The transform of its conjugate.
    std::vector<Complex> twiddles_;
    std::vector<Complex> padded_;
};

} // namespace whorl::analysis
