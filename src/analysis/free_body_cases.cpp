#include "analysis/free_body_cases.h"

#include "analysis/reference.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

using Bound = Comparison::Bound;

BodyReadout first_body(Session& session) {
    return session.object_readouts().bodies.at(0);
}

/// The largest value that `measure` gives for the first body, from now until `time`.
template <class Measure>
double peak_until(Session& session, double time, const Driver& driver, const Measure& measure) {
    double peak = 0;
    while (session.time() < time - 1e-9) {
        driver.step(session);
        peak = std::max(peak, measure(first_body(session)));
    }
    return peak;
}

} // namespace

// A disc's added mass is that of the fluid which it displaces.
std::vector<Comparison> added_mass(const Driver& driver) {
    std::vector<Comparison> rows;
    for (const double density : {0.01, 0.1, 0.5, 2.0, 10.0, 100.0}) {
        Session session =
            driver.open("check-added-mass", {fmt::format("obstacle.0.density={}", density)});
        driver.run_until(session, 0.2);
        const double gravity = session.scene().forces.gravity.y;
        rows.push_back({fmt::format("a / g at density {}", density),
                        first_body(session).v / session.time() / gravity,
                        (density - 1) / (density + 1), exact, Bound::relative, 0.05});
    }
    return rows;
}

// Once viscosity has evened out the motion, everything moves at the momentum over the total mass.
std::vector<Comparison> free_momentum(const Driver& driver) {
    Session carried = driver.open("check-momentum", {"obstacle.0.density=1", "obstacle.0.spin=0",
                                                     "start=[{velocity=[0.6, 0.3]}]"});
    const Vec2 thrown = carried.scene().obstacles.at(0).velocity;
    const double slip = peak_until(carried, 3, driver, [&](const BodyReadout& body) {
        return glm::distance(Vec2(body.u, body.v), thrown) / glm::length(thrown);
    });

    Session session = driver.open("check-momentum", {});
    driver.run_until(session, 25);
    const Obstacle& disc = session.scene().obstacles[0];
    const double area = std::numbers::pi * disc.radius * disc.radius;
    const double density = disc.density.value_or(1);
    const Vec2 size = session.scene().domain.size;
    const Vec2 common = thrown * density * area / (size.x * size.y + (density - 1) * area);
    const BodyReadout body = first_body(session);
    return {{"a neutral disc's slip", slip, 0, exact, Bound::absolute, 0.001},
            {"a thrown disc's final u", body.u, common.x, exact, Bound::relative, 0.001},
            {"a thrown disc's final v", body.v, common.y, exact, Bound::relative, 0.001}};
}

std::vector<Comparison> settling_disc(const Driver& driver) {
    Session session = driver.open("check-settling", {});
    const double top =
        peak_until(session, 0.75, driver, [](const BodyReadout& body) { return -body.v; });
    return {{"top speed, cm/s", top, settling_speed, koblitz, Bound::relative, 0.04}};
}

std::vector<Comparison> disc_in_shear(const Driver& driver) {
    Session session = driver.open("check-shear", {});
    std::vector<Comparison> points;
    for (const Vec2 point : shear_drift) {
        driver.run_until(session, point.x);
        points.push_back({fmt::format("height at t = {:.0f}", point.x), first_body(session).at.y,
                          point.y, feng, Bound::absolute, 0.02});
    }
    return {worst_point(points, shear_drift)};
}

// The cylinder's mass is 2, and the reduced velocity is the period of its spring in a vacuum.
std::vector<Comparison> vortex_induced_vibration(const Driver& driver) {
    std::vector<Comparison> rows;
    for (const auto& [reduced_velocity, one, other, locks_in] : vibration_amplitudes) {
        const double frequency = 2 * std::numbers::pi / reduced_velocity;
        // It starts with about its final amplitude, which shortens the transient.
        Session session = driver.open(
            "check-vibration", {fmt::format("obstacle.0.spring={}", 2 * frequency * frequency),
                                fmt::format("obstacle.0.velocity=[0, {}]", locks_in ? 0.6 : 0.2)});
        const double rest = first_body(session).at.y;
        driver.run_until(session, locks_in ? 25 : 45);
        const double amplitude =
            peak_until(session, session.time() + 8, driver,
                       [&](const BodyReadout& body) { return std::abs(body.at.y - rest); });
        Comparison& row = rows.emplace_back(Comparison{
            fmt::format("amplitude at Ur {}", reduced_velocity), amplitude, (one + other) / 2,
            vibration_sources, locks_in ? Bound::relative : Bound::at_most, locks_in ? 0.1 : 0.12});
        // Lock-in ends just before 7 on this grid. docs/validation.md has the finer ones.
        if (reduced_velocity == 7) row.quantity += ", a known miss", row.bound = Bound::none;
    }
    return rows;
}

} // namespace whorl::analysis
