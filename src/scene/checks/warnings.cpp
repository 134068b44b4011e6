#include "scene/checks/warnings.h"

#include "geometry/image.h"
#include "geometry/mesh.h"
#include "geometry/signed_distance.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/engine.h"
#include "scene/formulas/peaks.h"
#include "scene/method_choice.h"
#include "scene/methods.h"
#include "scene/stability.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace whorl {
namespace {

void warn_of_edges(const Scene& scene, std::vector<SettingWarning>& warnings) {
    const Vec3 stream = glm::abs(stream_of(scene));
    if (has_edge(scene, EdgeKind::far_field) && !scene.obstacles.empty() &&
        std::max({stream.x, stream.y, stream.z}) < 0.95 * glm::length(stream))
        warnings.push_back({"edges.stream",
                            "The wake of so oblique a stream may miss the outflow, which makes the "
                            "drag too high. Turn the obstacle instead.",
                            "edges.stream"});
    for (std::size_t k = 0; k < side_names.size(); ++k) {
        const Edge& edge = *all_edges(scene)[k];
        const auto key = [&](const char* name) {
            return fmt::format("edges.{}.{}", side_names[k], name);
        };
        if (edge.speed != 0 && edge.kind == EdgeKind::slip)
            warnings.push_back(
                {key("speed"),
                 fmt::format("The {} edge has a speed, but the fluid slips along it.",
                             side_names[k]),
                 key("kind")});
        if (edge.speed != 0 && edge.kind == EdgeKind::far_field && stream_of(scene) == Vec3(0))
            warnings.push_back({key("speed"),
                                fmt::format("The {} edge has a speed, but a far field moves with "
                                            "the stream, which is zero.",
                                            side_names[k]),
                                "edges.stream"});
        if (edge.speed != 0 && edge.kind == EdgeKind::no_slip && scene.fluid.viscosity == 0)
            warnings.push_back({key("speed"), "A sliding wall needs viscosity to move the fluid.",
                                "fluid.viscosity"});
    }
}

/// Edges near 290 around fluid that starts at 0 suggest a scene in kelvin with no initial heat.
void warn_of_cold_start(const Scene& scene, std::vector<SettingWarning>& warnings) {
    const auto imposed = temperature_scalar.imposed_range(scene);
    if (!imposed || imposed->second == imposed->first ||
        imposed->first < 5 * (imposed->second - imposed->first) ||
        std::ranges::any_of(scene.starts, [](const Start& start) { return start.heat != 0; }))
        return;
    warnings.push_back(
        {"heat.diffusion",
         fmt::format("The edges are at {:g} to {:g}, but the fluid starts at 0. Add a start "
                     "with a heat to set its initial temperature.",
                     imposed->first, imposed->second),
         "start"});
}

/// The speed of the far field's stream, or of the fastest inflow.
double incoming_speed(const Scene& scene) {
    double speed = has_edge(scene, EdgeKind::far_field) ? glm::length(stream_of(scene)) : 0;
    for (const Edge* edge : all_edges(scene))
        if (edge->kind == EdgeKind::inflow) speed = std::max(speed, std::abs(edge->speed));
    return speed;
}

/// A mesh keeps the units and the place of its file, which are seldom those of the box.
void warn_of_meshes(const Scene& scene, std::vector<SettingWarning>& warnings) {
    const Vec3 box = velocity_grid(scene).extent();
    for (std::size_t k = 0; k < scene.obstacles.size(); ++k) {
        const Obstacle& obstacle = scene.obstacles[k];
        if (obstacle.shape != Shape::mesh || (obstacle.at && obstacle.z.size)) continue;
        const Pose pose = pose_of(obstacle);
        const Vec3 centre(pose.at, pose.z);
        const Vec3 size = mesh_scale(obstacle) * mesh_of(obstacle)->size();
        if (all(greaterThan(centre, Vec3(0))) && all(lessThan(centre, box)) &&
            glm::length(size) < 2 * glm::length(box) && glm::length(size) > velocity_grid(scene).h)
            continue;
        const std::string key = fmt::format("obstacle.{}.{}", k, obstacle.z.size ? "at" : "size");
        warnings.push_back(
            {key,
             fmt::format("The mesh measures {:.3g} × {:.3g} × {:.3g} about [{:.3g}, {:.3g}, "
                         "{:.3g}], which does not suit the box. Give it a size and a position.",
                         size.x, size.y, size.z, centre.x, centre.y, centre.z),
             key});
    }
}

/// The split step has no substeps and diffuses before it projects, so its splitting error grows
/// with both the CFL number and the viscous time step.
void warn_of_long_steps(const Scene& scene, std::vector<SettingWarning>& warnings) {
    const double speed = incoming_speed(scene);
    const bool has_friction = !scene.obstacles.empty() || has_edge(scene, EdgeKind::no_slip);
    if (has_substeps(scene) || speed == 0 || !has_friction) return;
    const double height = scene.domain.size.y;
    const double max_step = std::min(
        0.1 * height / speed, 0.002 * height * height / std::max(scene.fluid.viscosity, 1e-30));
    if (scene.time.step > max_step)
        warnings.push_back(
            {"time.step",
             fmt::format("This method takes no substeps, so at this speed and viscosity its "
                         "forces and pressures need a time step of {:.1g} s or less.",
                         max_step),
             "time.step"});
}

/// Central fluxes have no numerical dissipation, so they oscillate at a high cell Reynolds number.
void warn_of_oscillations(const Scene& scene, std::vector<SettingWarning>& warnings) {
    double speed = scene.obstacles.empty() ? 0 : incoming_speed(scene);
    for (const Emitter& emitter : scene.emitters.list)
        if (emitter.velocity && scene.emitters.enabled)
            speed = std::max(speed, glm::length(vector_3d(*emitter.velocity, emitter.z.velocity)));
    const double min_viscosity = speed * velocity_grid(scene).h / 100;
    if (scene.advection.velocity == Advection::flux && scene.fluid.viscosity < min_viscosity)
        warnings.push_back(
            {"fluid.viscosity",
             fmt::format("Central fluxes will oscillate: at this speed and grid they "
                         "need a viscosity of {:.1g} or more.",
                         3 * min_viscosity),
             "fluid.viscosity"});
}

} // namespace

// With the diffusion number a, each half-sweep shrinks smooth error by 4a / (1 + 4a). At the end,
// the red cells are one half-sweep behind the black ones.
double diffusion_shortfall(double number, int sweeps) {
    if (sweeps == automatic) return 0;
    if (sweeps == 0) return number > 0 ? 1 : 0;
    const double factor = 4 * number / (1 + 4 * number);
    return std::pow(factor, 2 * sweeps - 1) * (1 + factor) / 2;
}

std::vector<SettingWarning> method_warnings(const Scene& given) {
    const WithPeaks peaks(given);
    const Scene& scene = *peaks;
    std::vector<SettingWarning> warnings;
    const int sweeps = scene.diffusion.sweeps;
    const auto check = [&](const std::string& key, const std::string& name, const char* symbol,
                           double number) {
        if (scene.diffusion.scheme == DiffusionScheme::runge_kutta) return;
        if (scene.diffusion.scheme == DiffusionScheme::explicit_euler) {
            if (!diffusion_is_unstable(scene, number)) return;
            warnings.push_back({key,
                                fmt::format("Explicit diffusion can blow up: {}·dt/h² = {:.3g} is "
                                            "past 1/{}.",
                                            symbol, number, 2 * axes_of(scene)),
                                "diffusion.scheme"});
        } else if (const double shortfall =
                       diffusion_shortfall(number * axes_of(scene) / 2, sweeps);
                   shortfall >= 0.01) {
            warnings.push_back(
                {key,
                 fmt::format("Only about {:.0f}% of this {} is applied: {} diffusion sweeps "
                             "fall short at {}·dt/h² = {:.3g}.",
                             100 * (1 - shortfall), name, sweeps, symbol, number),
                 "diffusion.sweeps"});
        }
    };
    check("fluid.viscosity", "viscosity", "ν", viscosity_number(scene));
    for (const CarriedScalar& scalar : carried_scalars)
        if (!scalar.supplements_ink())
            check(fmt::format("{}.diffusion", scalar.section),
                  fmt::format("{} diffusion", scalar.section), scalar.is_intensive() ? "κ" : "D",
                  diffusion_number(scene, scalar));
    const double gain = scene.fluid.vorticity * scene.time.step;
    if (gain > 2 && !has_substeps(scene))
        warnings.push_back(
            {"fluid.vorticity",
             fmt::format("The flow can blow up: confinement × dt = {:.3g} is past 2.", gain),
             "fluid.vorticity"});
    if (solves_to_tolerance(pressure_solver_of(scene)) && scene.pressure.tolerance < 1e-7)
        warnings.push_back({"pressure.tolerance",
                            fmt::format("A tolerance of {:g} is too small for float32: the solve "
                                        "stops at the velocity's rounding error.",
                                        scene.pressure.tolerance),
                            "pressure.tolerance"});
    if (has_fixed_cycles(scene) && scene.pressure.tolerance != Scene::Pressure{}.tolerance)
        warnings.push_back(
            {"pressure.tolerance",
             fmt::format("In float16 multigrid makes {} cycles, whatever the tolerance.",
                         fixed_cycles(scene)),
             "gpu.precision"});
    warn_of_edges(scene, warnings);
    warn_of_oscillations(scene, warnings);
    warn_of_cold_start(scene, warnings);
    warn_of_long_steps(scene, warnings);
    return warnings;
}

std::vector<SettingWarning> setting_warnings(const Scene& given) {
    const WithPeaks peaks(given);
    const Scene& scene = *peaks;
    std::vector<SettingWarning> found = method_warnings(scene);
    warn_of_meshes(scene, found);
    if ((has_edge(scene, EdgeKind::inflow) || has_edge(scene, EdgeKind::far_field)) &&
        !solves_to_tolerance(pressure_solver_of(scene)))
        found.push_back({"pressure.sweeps",
                         "A fixed number of sweeps leaves the Poisson equation partly solved, so "
                         "only some of the inflow reaches the outflow.",
                         "preset"});
    for (std::size_t k = 0; k < side_names.size(); ++k) {
        const Edge& edge = *all_edges(scene)[k];
        if (edge.temperature && !is_open(edge) && edge.kind != EdgeKind::periodic &&
            scene.heat.diffusion == 0)
            found.push_back(
                {fmt::format("edges.{}.temperature", side_names[k]),
                 fmt::format("The {} wall passes on its heat by diffusion, which is off.",
                             side_names[k]),
                 "heat.diffusion"});
    }
    if (temperature_scalar.is_fixed_on_obstacles(scene) && scene.heat.diffusion == 0)
        found.push_back(
            {"heat.diffusion",
             "An obstacle with a temperature passes on its heat by diffusion, which is off.",
             "heat.diffusion"});
    // Fluid that is warm all over, as it is in degrees or kelvin, would burn at once.
    if (fuel_scalar.is_used_by(scene) && scene.fire.ignition == Scene::Fire{}.ignition &&
        temperature_scalar.background(scene) >= 10)
        found.push_back({"fire.ignition",
                         "The fluid starts far above the default ignition temperature, so all the "
                         "fuel burns at once.",
                         "fire.ignition"});
    const auto is_clear = [](const Emitter& one) {
        return !one.liquid && !one.drain && one.rate > 0 &&
               std::min({one.color.red, one.color.green, one.color.blue}) == 1;
    };
    if (scene.show.style == Style::dye && std::ranges::any_of(scene.emitters.list, is_clear))
        found.push_back({"show.style",
                         "An emitter's ink is white, which as dye is clear. Give it a colour.",
                         "show.style"});
    if (gravity_of(scene) == Vec3(0) && scene.liquid.enabled && scene.liquid.surface_tension == 0)
        found.push_back(
            {"forces.gravity", "The liquid is weightless without gravity.", "forces.gravity"});
    if (gravity_of(scene) == Vec3(0) && (scene.heat.expansion != 0 || scene.ink.weight != 0))
        found.push_back(
            {"forces.gravity", "Nothing rises or sinks without gravity.", "forces.gravity"});
    return found;
}

std::vector<std::string> setting_warning_texts(const Scene& scene) {
    std::vector<std::string> warnings;
    for (const SettingWarning& warning : setting_warnings(scene))
        warnings.push_back(fmt::format(R"({} See "{}".)", warning.text, warning.cure));
    return warnings;
}

std::vector<std::string> run_warnings(const Scene& scene, const Readouts& readouts) {
    std::vector<std::string> warnings;
    if (std::string warning = engine_warning(readouts); !warning.empty())
        warnings.push_back(std::move(warning));
    if (readouts.unconverged > 0)
        warnings.push_back(
            fmt::format(R"(the pressure solve stopped short of "pressure.tolerance" )"
                        R"(({:g}) in {} of {} steps. See "pressure.max_iterations".)",
                        scene.pressure.tolerance, std::min(readouts.unconverged, readouts.step),
                        readouts.step));
    const Notices& notices = readouts.notices;
    if (notices.filled) warnings.emplace_back("the obstacles fill the box, and leave no fluid.");
    if (notices.inflow_blocked)
        warnings.emplace_back(
            "an obstacle has walled an inflow off, so that part of it is closed.");
    if (notices.squeezed)
        warnings.emplace_back(
            "an obstacle is compressing enclosed fluid, which a real liquid would not allow.");
    if (notices.liquid_fills_box)
        warnings.emplace_back("the liquid has filled the box, so the taps can add no more.");
    if (notices.lagging)
        warnings.emplace_back(
            R"(the CFL limit needs more substeps than a step may take. See "time.step".)");
    return warnings;
}

void add_preset_and_warnings(Readouts& readouts, const Scene& scene) {
    readouts.preset = preset_of(scene);
    std::vector<std::string> warnings;
    for (const UnusedKey& unused : unused_keys(scene)) warnings.push_back(unused.warning());
    warnings = with_few_unused_keys(std::move(warnings));
    std::ranges::move(setting_warning_texts(scene), std::back_inserter(warnings));
    std::ranges::move(run_warnings(scene, readouts), std::back_inserter(warnings));
    readouts.warnings = std::move(warnings);
}

} // namespace whorl
