#include "analysis/fourier.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace whorl::analysis {
namespace {

/// The standard product checks for infinities, which takes several times as long.
Complex times(Complex a, Complex b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

Complex turned_back(std::size_t part, std::size_t whole) {
    return std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(part % whole) /
                               static_cast<double>(whole));
}

} // namespace

FourierTransform::FourierTransform(std::size_t length)
    : padded_(std::has_single_bit(length) ? length : std::bit_ceil(2 * length - 1)) {
    const std::size_t size = padded_.size();
    for (std::size_t k = 0; k < size / 2; ++k) twiddles_.push_back(turned_back(k, size));
    if (size == length) return;
    filter_.resize(size);
    for (std::size_t j = 0; j < length; ++j) {
        chirp_.push_back(turned_back(j * j, 2 * length));
        filter_[j] = filter_[(size - j) % size] = std::conj(chirp_[j]) / static_cast<double>(size);
    }
    radix_two(filter_);
}

void FourierTransform::radix_two(std::span<Complex> values) const {
    const std::size_t size = values.size();
    for (std::size_t i = 1, reversed = 0; i < size; ++i) {
        std::size_t bit = size / 2;
        for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
        reversed |= bit;
        if (i < reversed) std::swap(values[i], values[reversed]);
    }
    for (std::size_t half = 1; half < size; half *= 2) {
        const std::size_t stride = size / (2 * half);
        for (std::size_t first = 0; first < size; first += 2 * half) {
            for (std::size_t k = first; k < first + half; ++k) {
                const Complex odd = times(values[k + half], twiddles_[(k - first) * stride]);
                values[k + half] = values[k] - odd;
                values[k] += odd;
            }
        }
    }
}

// The inverse transform is the conjugate of the transform of the conjugate.
void FourierTransform::apply(std::span<Complex> values) {
    if (chirp_.empty()) return radix_two(values);
    std::fill(std::ranges::transform(values, chirp_, padded_.begin(), times).out, padded_.end(),
              Complex());
    radix_two(padded_);
    for (std::size_t k = 0; k < padded_.size(); ++k)
        padded_[k] = std::conj(times(padded_[k], filter_[k]));
    radix_two(padded_);
    for (std::size_t k = 0; k < values.size(); ++k)
        values[k] = times(std::conj(padded_[k]), chirp_[k]);
}

} // namespace whorl::analysis
