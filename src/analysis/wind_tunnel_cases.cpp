#include "analysis/wind_tunnel_cases.h"

#include "analysis/reference.h"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

Comparison drag_against(const open_cylinder::Drag& published, const char* name, double ours) {
    return {name, ours, published.coefficient, published.source, Comparison::Bound::relative, 0.03};
}

} // namespace

std::vector<Comparison> steady_open_cylinder(const Driver& driver) {
    Session session =
        driver.open("check-open-cylinder", {"fluid.viscosity=0.025", "start.1.swirl=0"});
    driver.run_until(session, 50);
    return {drag_against(open_cylinder::drags[1], "drag coefficient",
                         session.readouts().bodies.at(0).cd)};
}

std::vector<Comparison> shedding_open_cylinder(const Driver& driver) {
    Session session = driver.open("check-open-cylinder", {});
    driver.run_until(session, session.scene().measure.from.value_or(0) + 30.5); // Five periods.
    const BodyReadout body = session.readouts().bodies.at(0);
    return {drag_against(open_cylinder::drags[2], "mean drag coefficient", body.mean_cd),
            {"Strouhal number", body.strouhal, open_cylinder::strouhal_number(100),
             open_cylinder::williamson, Comparison::Bound::relative, 0.02}};
}

// The outer cylinder is a hole in a box.
std::vector<Comparison> concentric_cylinders(const Driver& driver) {
    Session session = driver.open("check-concentric", {});
    const Scene& scene = session.scene();
    const double inner = scene.obstacles.at(0).radius;
    const double outer = scene.obstacles.at(1).cuts.at(0).radius;
    driver.run_until(session,
                     1.2 * std::pow(outer - inner, 2) / std::max(scene.fluid.viscosity, 1e-3));
    const double torque = 4 * std::numbers::pi * scene.fluid.viscosity *
                          glm::radians(scene.obstacles[0].spin) /
                          (1 / (inner * inner) - 1 / (outer * outer));
    const double heat_flow =
        2 * std::numbers::pi * scene.heat.diffusion *
        (scene.obstacles[0].temperature.value_or(0) - scene.obstacles[1].temperature.value_or(0)) /
        std::log(outer / inner);
    const std::vector<BodyReadout> bodies = session.readouts().bodies;
    const auto row = [](const char* name, double ours, double value) {
        return Comparison{name, ours, value, exact, Comparison::Bound::relative, 0.01};
    };
    return {row("torque on the inner one", bodies[0].torque, -torque),
            row("torque on the outer one", bodies[1].torque, torque),
            row("heat flow from the inner one", bodies[0].heat_flow, heat_flow),
            row("heat flow from the outer one", bodies[1].heat_flow, -heat_flow)};
}

} // namespace whorl::analysis
