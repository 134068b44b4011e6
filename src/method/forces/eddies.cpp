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
    double wavenumber;
    double phase;
    bool staggered;

    [[nodiscard]] double at(double position) const {
        return std::sin(wavenumber * position + phase);
    }
    [[nodiscard]] double derivative(int cell) const {
        return staggered ? at(cell + 1) - at(cell) : (at(cell + 1.5) - at(cell - 0.5)) / 2;
    }
    /// The value where the velocity component along this axis is sampled.
    [[nodiscard]] double at_sample(int cell) const { return at(staggered ? cell : cell + 0.5); }
    [[nodiscard]] double modified_wavenumber() const {
        return staggered ? 2 * std::sin(wavenumber / 2) : std::sin(wavenumber);
    }
};

/// The nearest wave that has a node on each wall, or whole periods along a periodic axis.
Wave fit_wave(double wavenumber, double phase, int cells, bool periodic, bool staggered) {
    const double unit = (periodic ? 2 : 1) * pi / cells;
    return {unit * std::max(std::round(std::min(wavenumber, pi / 2) / unit), 1.0),
            periodic ? phase : 0, staggered};
}

} // namespace

Eddies::Eddies(const Velocity& velocity, double size, std::uint32_t seed)
    : size_(size), seed_(seed),
      factors_{Field({velocity[0].columns(), 4 * count}), Field({velocity[0].rows(), 4 * count}),
               Field({velocity[0].grid().depth(), 4 * count})} {
    const Grid& grid = velocity[0].grid();
    const Boundary& boundary = velocity[0].boundary();
    std::mt19937 engine(seed); // Its numbers are the same everywhere, but a distribution's are not.
    const auto random = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(engine()) / 0x1p32);
    };
    for (int k = 0; k < count; ++k) {
        const double wavenumber = random(0.7, 2.1) * pi * grid.h / size;
        const double angle = random(0.1, 0.4) * pi;
        const int a = grid.is_3d() ? k % 3 : 0;
        const int b = (a + 1) % 3;
        const int c = (a + 2) % 3;
        const auto wave = [&](int axis, double factor) {
            return fit_wave(wavenumber * factor, random(0, 2 * pi), grid.counts()[axis],
                            boundary[axis].periodic, is_staggered(velocity));
        };
        const auto fill = [&](int axis, int component, const auto& value) {
            for (int i = 0; i < grid.counts()[axis]; ++i)
                factors_.at(axis).row(4 * k + component)[i] = static_cast<float>(value(i));
        };
        const Wave x = wave(a, std::cos(angle));
        const Wave y = wave(b, std::sin(angle));
        const double gain =
            2 / std::max(std::hypot(x.modified_wavenumber(), y.modified_wavenumber()), 1e-9);
        oscillations_[k] = {random(0.3, 1.5), random(0, 2 * pi)};
        fill(a, a, [&](int i) { return x.at_sample(i); });
        fill(a, b, [&](int i) { return -gain * x.derivative(i); });
        fill(a, stream_function, [&](int i) { return x.at(i + 0.5); });
        fill(b, a, [&](int j) { return gain * y.derivative(j); });
        fill(b, b, [&](int j) { return y.at_sample(j); });
        fill(b, stream_function, [&](int j) { return y.at(j + 0.5); });
        const std::optional<Wave> z = grid.is_3d() ? std::optional(wave(c, 0.7)) : std::nullopt;
        for (const int component : {a, b, stream_function})
            fill(c, component, [&](int i) {
                return z ? std::sqrt(2.0) * std::cos(z->wavenumber * (i + 0.5) + z->phase) : 1;
            });
    }
}

double Eddies::amplitude(int k, double time) const {
    return std::sqrt(2.0 / count) * std::cos(oscillations_[k].x * time + oscillations_[k].y);
}

} // namespace whorl
