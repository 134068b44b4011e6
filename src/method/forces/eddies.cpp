#include "method/forces/eddies.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <random>

namespace whorl {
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
    : size_(size), seed_(seed), factors_{Field({shape[0].columns(), 4 * count}),
                                         Field({shape[0].rows(), 4 * count}),
                                         Field({shape[0].grid().depth(), 4 * count})} {
    const Grid& grid = shape[0].grid();
    const Boundary& boundary = shape[0].boundary();
    std::mt19937 engine(seed); // Its numbers are the same everywhere, but a distribution's are not.
    const auto random = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(engine()) / 0x1p32);
    };
    for (int k = 0; k < count; ++k) {
        const double number = random(0.7, 2.1) * pi * grid.h / size;
        const double heading = random(0.1, 0.4) * pi;
        const int a = grid.is_3d() ? k % 3 : 0;
        const int b = (a + 1) % 3;
        const int c = (a + 2) % 3;
        const auto wave = [&](int axis, double share) {
            return fitted(number * share, random(0, 2 * pi), grid.counts()[axis],
                          boundary[axis].periodic, is_staggered(shape));
        };
        const auto fill = [&](int axis, int component, const auto& value) {
            for (int i = 0; i < grid.counts()[axis]; ++i)
                factors_.at(axis).row(4 * k + component)[i] = static_cast<float>(value(i));
        };
        const Wave x = wave(a, std::cos(heading));
        const Wave y = wave(b, std::sin(heading));
        const double gain = 2 / std::max(std::hypot(x.steepness(), y.steepness()), 1e-9);
        clocks_[k] = {random(0.3, 1.5), random(0, 2 * pi)};
        fill(a, a, [&](int i) { return x.level(i); });
        fill(a, b, [&](int i) { return -gain * x.rise(i); });
        fill(a, scalar, [&](int i) { return x.at(i + 0.5); });
        fill(b, a, [&](int j) { return gain * y.rise(j); });
        fill(b, b, [&](int j) { return y.level(j); });
        fill(b, scalar, [&](int j) { return y.at(j + 0.5); });
        const std::optional<Wave> z = grid.is_3d() ? std::optional(wave(c, 0.7)) : std::nullopt;
        for (const int component : {a, b, scalar})
            fill(c, component, [&](int i) {
                return z ? std::sqrt(2.0) * std::cos(z->number * (i + 0.5) + z->phase) : 1;
            });
    }
}

double Eddies::swing(int k, double time) const {
    return std::sqrt(2.0 / count) * std::cos(clocks_[k].x * time + clocks_[k].y);
}

} // namespace whorl
