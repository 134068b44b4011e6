#include "cpu/world/eddies.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace whorl::cpu {
namespace {

constexpr double pi = std::numbers::pi;

/// A sine along one axis, with positions in cells.
struct Wave {
    double number;
    double phase;
    bool staggered;

    [[nodiscard]] double at(double place) const { return std::sin(number * place + phase); }
    [[nodiscard]] double rise(int cell) const {
        return staggered ? at(cell + 1) - at(cell) : (at(cell + 1.5) - at(cell - 0.5)) / 2;
    }
    /// Where the component along this axis is sampled.
    [[nodiscard]] double level(int cell) const { return at(staggered ? cell : cell + 0.5); }
    [[nodiscard]] double steepness() const {
        return staggered ? 2 * std::sin(number / 2) : std::sin(number);
    }
};

/// The nearest that has a node on each wall, or whole waves between the seams.
Wave fitted(double number, double phase, int cells, bool wraps, bool staggered) {
    const double unit = (wraps ? 2 : 1) * pi / cells;
    return {unit * std::max(std::round(std::min(number, pi / 2) / unit), 1.0), wraps ? phase : 0,
            staggered};
}

} // namespace

Eddies::Eddies(const Velocity& shape, double size, std::uint32_t seed)
    : size_(size), seed_(seed), along_({shape[0].columns(), 3 * count}),
      heights_({shape[0].rows(), 3 * count}) {
    const Grid& grid = shape[0].grid();
    const Boundary& boundary = shape[0].boundary();
    std::mt19937 engine(seed); // Its numbers are the same everywhere, but a distribution's are not.
    const auto random = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(engine()) / 0x1p32);
    };
    for (int k = 0; k < count; ++k) {
        const double number = random(0.7, 2.1) * pi * grid.h / size;
        const double heading = random(0.1, 0.4) * pi;
        const Wave x = fitted(number * std::cos(heading), random(0, 2 * pi), grid.columns,
                              boundary.x.wraps, is_staggered(shape));
        const Wave y = fitted(number * std::sin(heading), random(0, 2 * pi), grid.rows,
                              boundary.y.wraps, is_staggered(shape));
        const double gain = 2 / std::max(std::hypot(x.steepness(), y.steepness()), 1e-9);
        clocks_[k] = {random(0.3, 1.5), random(0, 2 * pi)};
        for (int i = 0; i < grid.columns; ++i) {
            along_.row(3 * k)[i] = static_cast<float>(x.level(i));
            along_.row(3 * k + 1)[i] = static_cast<float>(-gain * x.rise(i));
            along_.row(3 * k + 2)[i] = static_cast<float>(x.at(i + 0.5));
        }
        for (int j = 0; j < grid.rows; ++j) {
            heights_.row(3 * k)[j] = static_cast<float>(gain * y.rise(j));
            heights_.row(3 * k + 1)[j] = static_cast<float>(y.level(j));
            heights_.row(3 * k + 2)[j] = static_cast<float>(y.at(j + 0.5));
        }
    }
}

double Eddies::swing(int k, double time) const {
    return std::sqrt(2.0 / count) * std::cos(clocks_[k].x * time + clocks_[k].y);
}

} // namespace whorl::cpu
