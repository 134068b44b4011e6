#include "analysis/liquid_cases.h"

#include "analysis/reference.h"
#include "scene/dimensions.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

/// The integral of `weight(position)` over the liquid.
template <class Weight>
double integral_over_liquid(Session& session, const Weight& weight) {
    const FieldView liquid = session.view(Quantity::liquid);
    const Grid grid = velocity_grid(session.scene());
    double sum = 0;
    for (int y = 0; y < liquid.rows; ++y)
        for (int x = 0; x < liquid.columns; ++x)
            if (liquid(x, y) > 0) sum += liquid(x, y) * weight((Vec2(x, y) + 0.5) * grid.h);
    return grid.integral(sum);
}

/// The mean depth of the liquid from the left edge to `width`, which is a whole number of cells.
double mean_depth(Session& session, double width) {
    return integral_over_liquid(session, [&](Vec2 at) { return at.x < width ? 1.0 : 0.0; }) / width;
}

struct Oscillation {
    double period;
    double decay_rate;
};

/// Follows the integral of `mode` over the liquid, which starts at zero, until it has crossed zero
/// `crossings` more times.
template <class Mode>
Oscillation follow_mode(Session& session, const Driver& driver, int crossings, const Mode& mode) {
    constexpr int max_steps = 20'000;
    std::vector<double> times;
    std::vector<double> peaks{0};
    double before = 0;
    while (std::ssize(times) < crossings && session.steps() < max_steps) {
        driver.step(session);
        const double now = integral_over_liquid(session, mode);
        if (before * now < 0 && session.steps() > 3) {
            times.push_back(session.time() - session.scene().time.step * now / (now - before));
            peaks.push_back(0);
        }
        peaks.back() = std::max(peaks.back(), std::abs(now));
        before = now;
    }
    if (std::ssize(times) < crossings) return {0, 0};
    const double span = times.back() - times.front();
    return {2 * span / (crossings - 1), std::log(peaks.front() / peaks[times.size() - 1]) / span};
}

/// A wave of length 2 at g = 1, which starts flat with the velocity of linear theory.
Oscillation standing_wave(const Driver& driver, double depth, double amplitude, double viscosity) {
    const double speed = amplitude *
                         std::sqrt(std::numbers::pi * std::tanh(std::numbers::pi * depth)) /
                         std::sinh(std::numbers::pi * depth);
    const double height = depth < 0.5 ? 0.25 : 1.25;
    Session session = driver.open(
        "check-sloshing",
        {fmt::format("domain.size=[2, {}]", height),
         fmt::format("grid.resolution={}", depth < 0.5 ? 32 : 80),
         fmt::format("fluid.viscosity={}", viscosity), fmt::format("start.0.at=[1, {}]", depth / 2),
         fmt::format("start.0.size=[2, {}]", depth),
         fmt::format("start.0.velocity=['-{0}*sin(pi*x)*cosh(pi*y)', '{0}*cos(pi*x)*sinh(pi*y)']",
                     speed)});
    return follow_mode(session, driver, viscosity > 0 ? 11 : 5,
                       [](Vec2 at) { return std::cos(std::numbers::pi * at.x); });
}

} // namespace

std::vector<Comparison> still_pool(const Driver& driver) {
    Session session = driver.open("check-pool", {});
    const double gravity = -session.scene().forces.gravity.y;
    const double level = session.scene().starts.at(0).size.y;
    double fastest = 0;
    while (session.time() < 10) {
        driver.step(session);
        fastest = std::max(fastest, session.readouts().max_speed);
    }
    const Sample probe = session.readouts().probes.at(0).at(0);
    return {{"top speed in 10 s, over √(gH)", fastest / std::sqrt(gravity * level), 0, exact,
             Comparison::Bound::absolute, 1e-3},
            {"pressure near the floor", probe.pressure, gravity * (level - probe.at.y), exact,
             Comparison::Bound::relative, 0.01}};
}

std::vector<Comparison> stirred_pool(const Driver& driver) {
    Session session = driver.open("check-stirred-pool", {});
    const double start = session.readouts().liquid;
    driver.run_until(session, 60);
    return {{"volume after a minute", session.readouts().liquid, start, exact,
             Comparison::Bound::relative, 0.01}};
}

// The front is the last cell that is over half full.
std::vector<Comparison> dam_break(const Driver& driver) {
    Session session = driver.open("check-dam-break", {});
    const double h = velocity_grid(session.scene()).h;
    std::vector<Comparison> points;
    for (const Vec2 point : dam_break_front) {
        driver.run_until(session, point.x - session.scene().time.step / 2);
        const FieldView liquid = session.view(Quantity::liquid);
        double front = 0;
        for (int y = 0; y < liquid.rows; ++y)
            for (int x = 0; x < liquid.columns; ++x)
                if (liquid(x, y) > 0.5F) front = std::max(front, (x + 1) * h);
        points.push_back({fmt::format("front at T = {:.1f}", point.x), front, point.y, martin_moyce,
                          Comparison::Bound::relative, 0.15});
    }
    return {worst_point(points, dam_break_front)};
}

std::vector<Comparison> standing_waves(const Driver& driver) {
    const auto period_at = [&](const char* name, double depth, double amplitude) {
        return Comparison{name,
                          standing_wave(driver, depth, amplitude, 0).period,
                          2 * std::numbers::pi /
                              std::sqrt(std::numbers::pi * std::tanh(std::numbers::pi * depth)),
                          "linear theory",
                          Comparison::Bound::relative,
                          0.02};
    };
    return {period_at("period in deep water", 1, 0.01),
            period_at("period in shallow water", 0.1, 0.002),
            {"decay rate at Re 200", standing_wave(driver, 1, 0.01, 0.005).decay_rate,
             sloshing_decay_rate, wu, Comparison::Bound::relative, 0.15}};
}

// Damping lets it settle, and has no part in the balance at rest.
std::vector<Comparison> floating_box(const Driver& driver) {
    std::vector<Comparison> rows;
    for (const double density : {0.2, 0.5, 0.8}) {
        Session session =
            driver.open("check-floating", {fmt::format("obstacle.0.density={}", density)});
        driver.run_until(session, 7);
        const double h = velocity_grid(session.scene()).h;
        const double height = session.scene().obstacles.at(0).size.y;
        const double keel = session.readouts().bodies.at(0).at.y - height / 2;
        rows.push_back({fmt::format("draught at density {}, in cells", density),
                        (mean_depth(session, 0.5) - keel) / h, density * height / h, "Archimedes",
                        Comparison::Bound::absolute, 0.5});
    }
    return rows;
}

// The speed is taken a hole's width outside the wall, and averaged over the tank's sloshing.
std::vector<Comparison> orifice_jet(const Driver& driver) {
    Session session = driver.open("check-orifice", {});
    const double gravity = -session.scene().forces.gravity.y;
    const double h = velocity_grid(session.scene()).h;
    const auto in_jet = [&](Vec2 at) {
        return std::abs(at.x - 1.625) < h && at.y > 0.15 ? 1.0 : 0.0;
    };
    driver.run_until(session, 0.6);
    double sum = 0;
    double count = 0;
    while (session.time() < 1.8) {
        driver.step(session);
        const double y = integral_over_liquid(session, [&](Vec2 at) { return in_jet(at) * at.y; }) /
                         integral_over_liquid(session, in_jet);
        sum += glm::length(session.velocity_at(Vec2(1.625, y))) /
               std::sqrt(2 * gravity * (mean_depth(session, 1.375) - y));
        ++count;
    }
    return {{"speed over √(2gh)", sum / count, 1, "Torricelli", Comparison::Bound::relative, 0.05}};
}

std::vector<Comparison> oscillating_drop(const Driver& driver) {
    Session session = driver.open("check-drop", {});
    const Start drop = session.scene().starts.at(0);
    const double frequency =
        std::sqrt(6 * session.scene().liquid.surface_tension / std::pow(drop.radius, 3));
    const Oscillation found = follow_mode(session, driver, 9, [&](Vec2 at) {
        return std::pow(at.x - drop.at.x, 2) - std::pow(at.y - drop.at.y, 2);
    });
    return {{"period", found.period, 2 * std::numbers::pi / frequency, "Rayleigh",
             Comparison::Bound::relative, 0.05}};
}

} // namespace whorl::analysis
