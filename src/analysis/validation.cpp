#include "analysis/validation.h"

#include "analysis/free_body_cases.h"
#include "analysis/liquid_cases.h"
#include "analysis/reference.h"
#include "analysis/wind_tunnel_cases.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace whorl::analysis {
namespace {

using enum Comparison::Bound;
using Comparisons = std::vector<Comparison>;

/// Samples the flow with a new probe. In 3D it lies halfway through the depth.
std::vector<Sample> sample_with(Session& session, Probe probe) {
    if (const Third depth = session.scene().domain.depth)
        probe.z = {*depth / 2, probe.to ? Third(*depth / 2) : std::nullopt};
    session.apply(Put{probe});
    return session.readouts().probes.back();
}

double component(const Sample& sample, int axis) {
    return axis == 0 ? sample.u : sample.v;
}

/// A point on the centre line of a unit box along which the component `axis` is plotted.
Vec2 on_centre_line(int axis, double position) {
    return axis == 0 ? Vec2(0.5, position) : Vec2(position, 0.5);
}

/// The maximum (`sign` 1) or minimum (−1) of a velocity component along its centre line.
double extreme(Session& session, int axis, double sign) {
    double peak = 0;
    for (const Sample& sample :
         sample_with(session, {on_centre_line(axis, 0), on_centre_line(axis, 1), 2049}))
        peak = std::max(peak, sign * component(sample, axis));
    return sign * peak;
}

/// The RMS error of u after a second, with the cells and the time step `refinement` times smaller.
double taylor_green_error(const Driver& driver, int refinement) {
    Session session =
        driver.open("check-taylor-green", {fmt::format("grid.resolution={}", 32 * refinement),
                                           fmt::format("time.step={}", 0.025 / refinement)});
    driver.run_until(session, 1);
    const Scene& scene = session.scene();
    const Grid grid = velocity_grid(scene);
    constexpr double pi = std::numbers::pi;
    const Vec2 drift = scene.starts.at(0).velocity;
    const double amplitude =
        scene.starts.at(1).swirl * std::exp(-2 * pi * pi * scene.fluid.viscosity * session.time());
    const FieldView u = session.view(Quantity::u);
    double squares = 0;
    for (int y = 0; y < grid.rows; ++y) {
        for (int x = 0; x < grid.columns; ++x) {
            const Vec2 at = Vec2(x + (u.columns > grid.columns ? 0 : 0.5), y + 0.5) * grid.h -
                            drift * session.time();
            squares += std::pow(
                u(x, y) - drift.x - amplitude * std::sin(pi * at.x) * std::cos(pi * at.y), 2);
        }
    }
    return std::sqrt(squares / static_cast<double>(grid.cells()));
}

Comparisons taylor_green(const Driver& driver) {
    const std::array errors{taylor_green_error(driver, 1), taylor_green_error(driver, 2),
                            taylor_green_error(driver, 4)};
    return {{"order, 32² to 64²", std::log2(errors[0] / errors[1]), 2, exact, at_least, 1.9},
            {"order, 64² to 128²", std::log2(errors[1] / errors[2]), 2, exact, at_least, 1.9}};
}

/// The maximum error of u along the scene's own probe, relative to the peak speed.
template <class Profile>
Comparison profile_error(Session& session, double peak, const Profile& profile) {
    double worst = 0;
    const Readouts readouts = session.readouts();
    for (const Sample& sample : readouts.probes.at(0))
        if (const double error = std::abs(sample.u / peak - profile(sample.at.y));
            !(error <= worst))
            worst = error;
    return {"maximum error of u / peak", worst, 0, exact, absolute, 0.005};
}

/// Runs a channel to t = 1 / ν, when its slowest mode has decayed by exp(π²), a factor of 20,000.
Session developed_channel(const Driver& driver, const std::string& name) {
    Session session = driver.open(name, {});
    driver.run_until(session, 1 / std::max(session.scene().fluid.viscosity, 1e-3));
    return session;
}

Comparisons couette(const Driver& driver) {
    Session session = developed_channel(driver, "check-couette");
    return {profile_error(session, session.scene().edges.top.speed, [](double y) { return y; })};
}

Comparisons poiseuille(const Driver& driver) {
    Session session = developed_channel(driver, "check-poiseuille");
    const double mean = session.scene().edges.left.speed;
    const double gradient = 12 * session.scene().fluid.viscosity * mean;
    const auto ends = sample_with(session, {{2.5, 0.5}, Vec2(3.5, 0.5), 2});
    return {profile_error(session, 1.5 * mean, [](double y) { return 4 * y * (1 - y); }),
            {"pressure drop per unit length", ends[0].pressure - ends[1].pressure, gradient, exact,
             relative, 0.005}};
}

/// One row for each published extreme, and one for the worst point of each published profile.
Comparisons compare_centre_lines(Session& session, double reynolds, double within) {
    Comparisons rows;
    for (const CavityLine& line : cavity_lines) {
        if (line.reynolds != reynolds || line.axes != axes_of(session.scene())) continue;
        const char name = line.axis == 0 ? 'u' : 'v';
        Comparisons points;
        for (const Vec2 point : line.points) {
            const double ours =
                line.extremes
                    ? extreme(session, line.axis, point.y < 0 ? -1 : 1)
                    : component(sample_with(session, {on_centre_line(line.axis, point.x)})[0],
                                line.axis);
            points.push_back(
                {line.extremes ? fmt::format("{} {}", point.y < 0 ? "minimum" : "maximum", name)
                               : fmt::format("{} at {}", name, point.x),
                 ours, point.y, line.source, line.source == ghia ? none : absolute, within});
        }
        if (line.extremes) {
            rows.insert(rows.end(), points.begin(), points.end());
            continue;
        }
        rows.push_back(worst_point(points, line.points));
    }
    return rows;
}

template <int Reynolds>
Comparisons cavity(const Driver& driver) {
    Session session =
        driver.open("check-cavity", {fmt::format("fluid.viscosity={}", 1.0 / Reynolds)});
    driver.run_until(session, Reynolds < 500 ? 60 : 100);
    return compare_centre_lines(session, Reynolds, 0.01);
}

Comparisons cube(const Driver& driver) {
    Session session = driver.open("check-cube", {});
    driver.run_until(session, 40);
    return compare_centre_lines(session, 1000, 0.025);
}

Comparisons steady_cylinder(const Driver& driver) {
    Session session = driver.open("check-cylinder", {"edges.left.speed=0.3", "time.step=0.02"});
    driver.run_until(session, 12);
    const Readouts readouts = session.readouts();
    using namespace cylinder;
    return {
        {"drag coefficient", readouts.bodies.at(0).cd, steady_drag, steady_source, relative, 0.01},
        {"pressure difference",
         readouts.probes.at(0)[0].pressure - readouts.probes.at(1)[0].pressure,
         steady_pressure_drop, steady_source, relative, 0.02},
        {"lift coefficient", readouts.bodies[0].cl, steady_lift, steady_source}};
}

Comparisons shedding_cylinder(const Driver& driver) {
    Session session = driver.open("check-cylinder", {});
    driver.run_until(session, 8);
    BodyReadout peak;
    while (session.time() < 9) {
        driver.step(session);
        const BodyReadout now = session.readouts().bodies.at(0);
        peak = {.cd = std::max(now.cd, peak.cd),
                .cl = std::max(now.cl, peak.cl),
                .strouhal = now.strouhal};
    }
    using namespace cylinder;
    return {{"Strouhal number", peak.strouhal, strouhal, shedding_source, relative, 0.02},
            {"peak drag coefficient", peak.cd, peak_drag, shedding_source, relative, 0.02},
            {"peak lift coefficient", peak.cl, peak_lift, shedding_source, relative, 0.06}};
}

/// The box's mean of u T / κ − ∂T/∂x. The second term averages 1, as the walls differ by 1.
double nusselt_number(Session& session) {
    const FieldView u = session.view(Quantity::centred_u);
    const FieldView heat = session.view(Quantity::temperature);
    double sum = 0;
    for (int y = 0; y < u.rows; ++y)
        for (int x = 0; x < u.columns; ++x) sum += double{u(x, y)} * heat(x, y);
    return 1 + sum / u.rows / u.columns / session.scene().heat.diffusion;
}

// The case is scaled so that the free-fall velocity is 1.
template <std::size_t Index>
Comparisons heated_cavity(const Driver& driver) {
    const HeatedCavity& cavity = heated_cavities[Index];
    const double diffusivity = 1 / std::sqrt(prandtl_of_air * cavity.rayleigh);
    Session session = driver.open("check-heated-cavity",
                                  {fmt::format("heat.diffusion={}", diffusivity),
                                   fmt::format("fluid.viscosity={}", prandtl_of_air * diffusivity),
                                   "forces.gravity=[0, -1]"});
    driver.run_until(session, std::min(1 / diffusivity, 100.0));
    return {
        {"Nusselt number", nusselt_number(session), cavity.nusselt, de_vahl_davis, relative, 0.01},
        {"the same at the hot wall", session.readouts().edges[0].nusselt, cavity.nusselt,
         de_vahl_davis, relative, 0.01},
        {"maximum u", extreme(session, 0, 1) / diffusivity, cavity.peaks[0].y, de_vahl_davis,
         relative, 0.01},
        {"maximum v", extreme(session, 1, 1) / diffusivity, cavity.peaks[1].y, de_vahl_davis,
         relative, 0.01}};
}

/// The exponential growth rate of the energy of weak rolls, once the other modes have decayed.
double growth_rate(const Driver& driver, double rayleigh) {
    Session session =
        driver.open("check-onset", {fmt::format("forces.gravity=[0, {}]", -rayleigh / 1000)});
    driver.run_until(session, 40);
    const double earlier = session.readouts().energy;
    driver.run_until(session, 60);
    return std::log(session.readouts().energy / earlier) / 20;
}

Comparisons onset(const Driver& driver) {
    const double below = growth_rate(driver, 1600);
    const double above = growth_rate(driver, 1800);
    return {{"Rayleigh number of zero growth", 1600 + 200 * below / (below - above),
             critical_rayleigh, chandrasekhar, relative, 0.02}};
}

constexpr auto cases = std::to_array<Case>({
    {"taylor-green", "Taylor-Green vortex, drifting", taylor_green},
    {"poiseuille", "Poiseuille flow", poiseuille},
    {"couette", "Couette flow", couette},
    {"cavity-100", "Lid-driven cavity, Re 100", cavity<100>},
    {"cavity-1000", "Lid-driven cavity, Re 1000", cavity<1000>},
    {"cube-1000", "Lid-driven cube, Re 1000", cube},
    {"cylinder-steady", "Schäfer-Turek 2D-1, Re 20", steady_cylinder},
    {"cylinder-shedding", "Schäfer-Turek 2D-2, Re 100", shedding_cylinder},
    {"open-cylinder-40", "A cylinder in the open, Re 40", steady_open_cylinder},
    {"open-cylinder-100", "A cylinder in the open, Re 100", shedding_open_cylinder},
    {"concentric", "Flow and conduction between two cylinders", concentric_cylinders},
    {"heated-cavity-1e3", "Heated cavity, Ra 1e3", heated_cavity<0>},
    {"heated-cavity-1e4", "Heated cavity, Ra 1e4", heated_cavity<1>},
    {"heated-cavity-1e5", "Heated cavity, Ra 1e5", heated_cavity<2>},
    {"onset", "Onset of Rayleigh-Bénard convection", onset},
    {"added-mass", "A disc let go in inviscid fluid", added_mass},
    {"momentum", "A free disc in a periodic box", free_momentum},
    {"settling", "A settling disc, Re 14", settling_disc},
    {"shear", "A disc's drift in Couette flow", disc_in_shear},
    {"vibration", "Vortex-induced vibration, Re 150", vortex_induced_vibration},
    {"pool", "A pool at rest among bodies", still_pool},
    {"stirred-pool", "A pool that a paddle stirs", stirred_pool},
    {"dam-break", "A collapsing column of water", dam_break},
    {"sloshing", "Standing waves", standing_waves},
    {"floating", "A floating box", floating_box},
    {"orifice", "The jet from a hole in a tank", orifice_jet},
    {"drop", "An oscillating drop, 25 cells across", oscillating_drop},
});

} // namespace

Comparison worst_point(const std::vector<Comparison>& points, std::span<const Vec2> published) {
    const auto error = [](const Comparison& one) {
        const double difference = std::abs(one.ours - one.published);
        if (std::isnan(difference)) return std::numeric_limits<double>::infinity();
        return one.bound == Comparison::Bound::relative ? difference / std::abs(one.published)
                                                        : difference;
    };
    Comparison worst = *std::ranges::max_element(points, {}, error);
    worst.quantity += fmt::format(", the worst of {}", points.size());
    for (std::size_t k = 0; k < points.size(); ++k)
        worst.line.push_back({published[k].x, points[k].ours, points[k].published});
    return worst;
}

bool Comparison::holds() const {
    switch (bound) {
    case relative: return std::abs(ours - published) <= within * std::abs(published);
    case absolute: return std::abs(ours - published) <= within;
    case at_least: return ours >= within;
    case at_most: return ours <= within;
    case none: break;
    }
    return !std::isnan(ours);
}

std::span<const Case> validation_cases() {
    return cases;
}

} // namespace whorl::analysis
